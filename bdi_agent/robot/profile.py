"""The robot profile: the measures and limits of one robot, and of the markers that it reads."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PositiveFloat

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.model.yaml_file import read_yaml


def _ascending(limits: tuple[float, float]) -> tuple[float, float]:
    if limits[0] >= limits[1]:
        raise ValueError("the lower limit must come first")
    return limits


Limits = Annotated[tuple[float, float], AfterValidator(_ascending)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Arena(_Section):
    x: Limits
    y: Limits

    def contains(self, x: float, y: float, inset: float = 0.0) -> bool:
        return (
            self.x[0] + inset <= x <= self.x[1] - inset
            and self.y[0] + inset <= y <= self.y[1] - inset
        )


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


def profile_of(agent: AgentSpec) -> Profile:
    if agent.robot is None:
        raise InputError(Fault(str(agent.path), 0, 0, "names no robot profile; add 'robot: FILE'"))
    return read_yaml(agent.robot, Profile)


def marked_objects(agent: AgentSpec, profile: Profile) -> tuple[str, ...]:
    """The objects that carry markers. An object's place in this list is its marker's id."""
    markers = profile.markers
    names = tuple(agent.model.objects_of(markers.type))
    if not 0 < len(names) <= (most := int(markers.dictionary.rpartition("_")[2])):
        message = f"the robot's markers serve 1 to {most} objects of type '{markers.type}'"
        raise InputError(Fault(str(agent.path), 0, 0, f"{message}, not {len(names)}"))
    return names
