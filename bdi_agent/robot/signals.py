"""What passes between the robot's drivers and the software that commands them."""

from __future__ import annotations

from dataclasses import dataclass

from bdi_agent.robot.geometry import Stance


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
class Drive:
    speed: float = 0.0
    turn_rate: float = 0.0


@dataclass(frozen=True, slots=True)
class MoveArm:
    """Targets in the terms of `ArmState`. An axis without one is left alone."""

    lift: float | None = None
    reach: float | None = None
    gap: float | None = None
