"""What passes between the robot's drivers and the software that commands them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from bdi_agent.events.readings import Pose
from bdi_agent.robot.geometry import Array, Point, Stance


@dataclass(frozen=True, slots=True)
class BaseState:
    stamp: float
    stance: Stance
    speed: float = 0.0
    turn_rate: float = 0.0


@dataclass(frozen=True, slots=True)
class ArmState:
    """The height of the grip's centre, its distance ahead of the axle, and the fingers' gap."""

    stamp: float
    lift: float
    reach: float
    gap: float


@dataclass(frozen=True, slots=True)
class Scan:
    """One sweep of the lidar, anticlockwise. A range is infinite if clear, and NaN if unknown."""

    stamp: float
    first_angle: float
    angle_step: float
    ranges: Array
    origin: Point
    """Like the angles, in the base's frame."""


class Seen(NamedTuple):
    name: str
    pose: Pose | None
    """On the map; None if the detector gives none."""
    size: float = 0.0


@dataclass(frozen=True, slots=True)
class Glimpse:
    """All that one detector has found in one image."""

    source: str
    stamp: float
    objects: tuple[Seen, ...]


@dataclass(frozen=True, slots=True)
class Request:
    """Asks the game master to grant an action. It is answered by a Ruling of the same number."""

    number: int
    call: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Ruling:
    number: int
    granted: bool
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Drive:
    speed: float = 0.0
    turn_rate: float = 0.0


@dataclass(frozen=True, slots=True)
class Route:
    """The corners of the way that the driver means to take; none once it is done."""

    corners: tuple[Point, ...] = ()


@dataclass(frozen=True, slots=True)
class MoveArm:
    """Targets in the terms of `ArmState`. An axis without one is left alone."""

    lift: float | None = None
    reach: float | None = None
    gap: float | None = None
