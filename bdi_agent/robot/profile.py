"""The robot profile: the measures and limits of one robot, and of the markers that it reads."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PositiveFloat,
    create_model,
    model_validator,
)

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.errors import Fault, InputError, unknown
from bdi_agent.model.yaml_file import read_yaml


def _ascending(limits: tuple[float, float]) -> tuple[float, float]:
    if limits[0] >= limits[1]:
        raise ValueError("the lower limit must come first")
    return limits


Limits = Annotated[tuple[float, float], AfterValidator(_ascending)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Rectangle(_Section):
    x: Limits
    y: Limits

    @property
    def centre(self) -> tuple[float, float]:
        return sum(self.x) / 2, sum(self.y) / 2

    @property
    def size(self) -> tuple[float, float]:
        return self.x[1] - self.x[0], self.y[1] - self.y[0]

    def contains(self, x: float, y: float, inset: float = 0.0) -> bool:
        return (
            self.x[0] + inset <= x <= self.x[1] - inset
            and self.y[0] + inset <= y <= self.y[1] - inset
        )


class Arena(Rectangle):
    obstacles: dict[str, Rectangle] = {}


class Place(_Section):
    at: tuple[float, float]
    facing: float = 0.0


class Places(_Section):
    predicate: str
    radius: PositiveFloat
    between: str
    start: str
    named: dict[str, Place]

    @model_validator(mode="after")
    def _starts_at_a_place(self) -> Self:
        if self.start not in self.named:
            raise ValueError(unknown("starting place", self.start, self.named))
        return self


class Base(_Section):
    radius: PositiveFloat
    margin: PositiveFloat
    speed: PositiveFloat
    turn_rate: PositiveFloat
    braking: PositiveFloat


class Axis(_Section):
    """Sliding joints whose travels add up, and which all take the same command."""

    joints: tuple[str, ...] = Field(min_length=1)
    limits: Limits
    zero: float = 0.0

    def measure(self, positions: Mapping[str, float]) -> float:
        return self.zero + sum(positions[joint] for joint in self.joints)

    def command(self, target: float) -> float:
        low, high = self.limits
        return (min(max(target, low), high) - self.zero) / len(self.joints)


class Arm(_Section):
    lift: Axis
    reach: Axis
    fingers: Axis
    carry_height: PositiveFloat
    working_reach: PositiveFloat


class CameraMount(_Section):
    position: tuple[float, float, float]
    pitch: float
    sure_range: PositiveFloat


class LidarMount(_Section):
    position: tuple[float, float, float]
    sure_range: PositiveFloat


class Markers(_Section):
    type: str
    dictionary: str = Field(pattern=r"^DICT_[4-7]X[4-7]_(50|100|250|1000)$")
    size: PositiveFloat
    cube: PositiveFloat


class Profile(_Section):
    arena: Arena
    base: Base
    arm: Arm
    camera: CameraMount
    markers: Markers
    lidar: LidarMount | None = None
    places: Places | None = None


class _Heading(BaseModel):
    extends: str = ""


def profile_of(agent: AgentSpec) -> Profile:
    if agent.robot is None:
        raise InputError(Fault(str(agent.path), 0, 0, "names no robot profile; add 'robot: FILE'"))
    return _read_profile(agent.robot, ())


def _read_profile(path: Path, extending: tuple[Path, ...]) -> Profile:
    """A profile that extends another takes from it each section that it does not give."""
    extends = read_yaml(path, _Heading).extends
    if not extends:
        return read_yaml(path, Profile)
    if path in extending:
        raise InputError(Fault(str(path), 0, 0, "extends itself"))
    basis = _read_profile((path.parent / extends).resolve(), (*extending, path))
    sections: dict[str, Any] = {
        name: (field.annotation, getattr(basis, name))
        for name, field in Profile.model_fields.items()
    }
    return read_yaml(
        path, create_model("Extension", __base__=Profile, extends=(str, ""), **sections)
    )


def marked_objects(agent: AgentSpec, profile: Profile) -> tuple[str, ...]:
    """The objects that carry markers. An object's place in this list is its marker's id."""
    markers = profile.markers
    names = tuple(agent.model.objects_of(markers.type))
    if not 0 < len(names) <= (most := int(markers.dictionary.rpartition("_")[2])):
        message = f"the robot's markers serve 1 to {most} objects of type '{markers.type}'"
        raise InputError(Fault(str(agent.path), 0, 0, f"{message}, not {len(names)}"))
    return names
