"""The simulated grip. Contact alone lets a load creep out, so what the fingers hold is latched."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import numpy as np

from bdi_agent.events.readings import Pose
from bdi_agent.robot.geometry import Stance, about_z
from bdi_agent.robot.grip import GripSensor
from bdi_agent.robot.signals import ArmState


class Latch:
    def __init__(self, size: float, slippery: Iterable[tuple[str, float]] = ()) -> None:
        """A `slippery` object is left to friction, for so many grips."""
        self._slips_left = dict(slippery)
        self._slipping = False
        self.held = ""
        self._size = size
        self._grip = GripSensor(size)

    def update(self, arm: ArmState, stance: Stance, poses: Mapping[str, Pose]) -> bool:
        """Returns whether `held` has changed."""
        before = self.held
        if not self._grip.update(arm):
            self.held, self._slipping = "", False
        elif not (self.held or self._slipping):
            between = (name for name in poses if self._is_between_fingers(poses[name], arm, stance))
            self.held = next(between, "")
            if self._slips_left.get(self.held):
                self._slips_left[self.held] -= 1
                self.held, self._slipping = "", True
        return self.held != before

    def _is_between_fingers(self, pose: Pose, arm: ArmState, stance: Stance) -> bool:
        centre = np.array([pose.position.x, pose.position.y, pose.position.z])
        offset = (centre - (*stance.ahead(arm.reach), arm.lift)) @ about_z(stance.yaw)
        return bool(np.all(np.abs(offset) < self._size / 2))
