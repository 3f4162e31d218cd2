"""The sections of a robot profile, in metres, radians and seconds."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    model_validator,
)

from bdi_agent.model.readers.binding_text import ros_name_fault


def _topic(name: str) -> str:
    if fault := ros_name_fault(name):
        raise ValueError(fault)
    return name


def _ascending(limits: tuple[float, float]) -> tuple[float, float]:
    if limits[0] >= limits[1]:
        raise ValueError("the lower limit must come first")
    return limits


Limits = Annotated[tuple[float, float], AfterValidator(_ascending)]
Name = Annotated[str, AfterValidator(_topic)]
Frame = Annotated[str, AfterValidator(lambda name: name.removeprefix("/"))]
OrNone = BeforeValidator(lambda written: None if written == "none" else written)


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


class PoseSource(_Section):
    frame: Frame = "map"
    base_frame: Frame = "base_link"
    tf: Name = "tf"
    odometry: Annotated[Name | None, OrNone] = None
    """Takes the place of TF, for a robot whose odometry is given on the map."""


class Base(_Section):
    radius: PositiveFloat
    margin: PositiveFloat = 0.1
    speed: PositiveFloat = 0.2
    turn_rate: PositiveFloat = 1.0
    braking: PositiveFloat = 0.5
    tolerance: PositiveFloat = 0.05
    topic: Name = "cmd_vel"
    stamped: bool = False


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
    joint_states: Name = "joint_states"
    trajectory: Annotated[Name | None, OrNone] = None
    speed: PositiveFloat = 0.1
    gripper: Annotated[Name | None, OrNone] = None
    effort: float = Field(default=0.0, ge=0)
    gripper_type: Literal["GripperCommand", "ParallelGripperCommand"] = "ParallelGripperCommand"


class _Mount(_Section):
    position: Annotated[tuple[float, float, float] | None, OrNone] = None
    """Without one, TF says where the sensor is."""
    yaw: float = 0.0


class CameraMount(_Mount):
    pitch: float = 0.0
    sure_range: PositiveFloat = 1.0
    image: Name = "camera/image"
    info: Name = "camera/camera_info"
    rectified: bool = False


class LidarMount(_Mount):
    sure_range: PositiveFloat = 3.0
    topic: Name = "scan"


class Markers(_Section):
    type: str = ""
    ids: dict[str, NonNegativeInt] = {}
    dictionary: str = Field(default="DICT_4X4_50", pattern=r"^DICT_[4-7]X[4-7]_(50|100|250|1000)$")
    size: PositiveFloat = 0.15
    cube: float = Field(default=0.0, ge=0)

    @property
    def count(self) -> int:
        return int(self.dictionary.rpartition("_")[2])

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if 0 < self.cube <= self.size:
            raise ValueError("a marker must be smaller than its cube")
        if len(set(self.ids.values())) < len(self.ids):
            raise ValueError("two objects have the same id")
        if any(number >= self.count for number in self.ids.values()):
            raise ValueError(f"the ids of {self.dictionary} end at {self.count - 1}")
        return self


class Detections(_Section):
    type: Literal["Detection3DArray", "Detection2DArray"] = "Detection3DArray"
    least_score: float = 0.0
    reach: PositiveFloat = 2.0


class Sections(_Section):
    extends: str = ""
    pose: PoseSource = PoseSource()
    base: Annotated[Base | None, OrNone] = None
    arena: Annotated[Arena | None, OrNone] = None
    arm: Annotated[Arm | None, OrNone] = None
    camera: Annotated[CameraMount | None, OrNone] = None
    lidar: Annotated[LidarMount | None, OrNone] = None
    markers: Markers = Markers()
    detections: Detections = Detections()
    # These two are read with the agent file.
    actions: dict[str, Any] = {}
    beliefs: dict[str, Any] = {}
