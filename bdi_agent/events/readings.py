"""What a robot's sensors say about the objects around it, in the map frame."""

from __future__ import annotations

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Position:
    x: float
    y: float
    z: float


@dataclass(frozen=True, slots=True)
class Orientation:
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 1.0

    @classmethod
    def of_yaw(cls, yaw: float) -> Orientation:
        return cls(z=math.sin(yaw / 2), w=math.cos(yaw / 2))

    @property
    def yaw(self) -> float:
        return math.atan2(2 * (self.w * self.z + self.x * self.y), 1 - 2 * (self.y**2 + self.z**2))


@dataclass(frozen=True, slots=True)
class Pose:
    position: Position
    orientation: Orientation = Orientation()


@dataclass(frozen=True, slots=True)
class ObjectPose:
    name: str
    pose: Pose
    size: float
    seen_at: float
    """When the camera last saw it here; 0 if only the hand that put it here knows."""
    uncovered_at: float
    """When the space on top of it was last seen to be empty; 0 if not since that changed."""


@dataclass(frozen=True, slots=True)
class GripperState:
    holding: bool = False
    object: str = ""
    """What is held; empty if nothing is, or if nobody saw what the fingers closed on."""


@dataclass(frozen=True, slots=True)
class ObjectPoses:
    """Every object seen or remembered. The gripper comes with them, so the two always agree."""

    stamp: float
    objects: tuple[ObjectPose, ...]
    gripper: GripperState

    def find(self, name: str) -> ObjectPose | None:
        return next((item for item in self.objects if item.name == name), None)
