"""What passes between the robot's drivers and the software that commands them."""

from __future__ import annotations

from dataclasses import dataclass

from bdi_agent.robot.geometry import Array, Stance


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
class MoveArm:
    """Targets in the terms of `ArmState`. An axis without one is left alone."""

    lift: float | None = None
    reach: float | None = None
    gap: float | None = None
