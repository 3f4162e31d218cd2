"""The robot profile: the measures, limits and ROS names of one robot. Every section is optional."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, create_model

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.places import MARKERS, Places
from bdi_agent.model.errors import Fault, InputError, unknown
from bdi_agent.model.readers.profiles import profile_chain
from bdi_agent.model.readers.yaml_file import read_yaml
from bdi_agent.robot.sections import (
    Arena,
    Arm,
    Base,
    CameraMount,
    Markers,
    OrNone,
    PoseSource,
    Sections,
)

Section = TypeVar("Section")


@dataclass(frozen=True)
class Profile:
    """A section that may be absent is in `given`. Its property here raises InputError if it is."""

    path: Path
    given: Sections
    places: Places

    @property
    def pose(self) -> PoseSource:
        return self.given.pose

    @property
    def markers(self) -> Markers:
        return self.given.markers

    @property
    def base(self) -> Base:
        return self._needed(self.given.base, "base")

    @property
    def arena(self) -> Arena:
        return self._needed(self.given.arena, "arena")

    @property
    def arm(self) -> Arm:
        return self._needed(self.given.arm, "arm")

    @property
    def camera(self) -> CameraMount:
        return self._needed(self.given.camera, "camera")

    @property
    def cubes(self) -> bool:
        """Whether the camera keeps track of marked cubes on the floor, which are in the way."""
        return bool(self.given.camera and self.markers.cube)

    def fault(self, message: str) -> Fault:
        return Fault(str(self.path), 0, 0, message)

    def _needed(self, section: Section | None, name: str) -> Section:
        if section is None:
            message = f"this needs a robot profile with a section '{name}'; add one"
            raise InputError(self.fault(message))
        return section


def profile_of(agent: AgentSpec) -> Profile:
    return Profile(
        agent.robot or agent.path, read_sections(agent.robot), agent.places or Places({})
    )


def read_sections(path: Path | None) -> Sections:
    """A profile takes each key that it does not give from the one that it extends."""
    sections = Sections()
    for file in profile_chain(path) if path else ():
        sections = read_yaml(file, _extending(sections))
    return sections


def _extending(basis: Sections) -> type[Sections]:
    fields: dict[str, Any] = {}
    for name, section in basis:
        if isinstance(section, BaseModel):
            kind: Any = _with_defaults(section)
            optional = Sections.model_fields[name].default is None
            fields[name] = Annotated[kind | None, OrNone] if optional else kind, section
    return create_model("Extension", __base__=Sections, **fields)


def _with_defaults(section: BaseModel) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (field.rebuild_annotation(), getattr(section, name))
        for name, field in type(section).model_fields.items()
    }
    return create_model(type(section).__name__, __base__=type(section), **fields)


def marked_objects(agent: AgentSpec, profile: Profile) -> dict[int, str]:
    """The objects that carry markers, by id. Those without `ids` take the free ones, in order."""
    markers, model = profile.markers, agent.model

    def refusal(message: str) -> InputError:
        return InputError(profile.fault(f"under 'markers': {message}"))

    kinds = [markers.type.lower()] if markers.type else []
    kinds += [each.type for each in agent.detections if each.source == MARKERS]
    if kinds and kinds[0] not in (*model.types, "object"):
        raise refusal(unknown("type", kinds[0], model.types))
    marked = {number: name.lower() for name, number in markers.ids.items()}
    for name in marked.values():
        if name not in model.objects:
            raise refusal(unknown("object", name, model.objects))
    rest = [name for name in model.objects_of(*kinds) if name not in marked.values()]
    free = [number for number in range(markers.count) if number not in marked]
    if len(rest) > len(free):
        raise refusal(f"{markers.dictionary} is too small for {len(marked) + len(rest)} objects")
    return dict(sorted({**marked, **dict(zip(free, rest, strict=False))}.items()))
