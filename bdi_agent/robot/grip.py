"""Tells from the fingers alone whether they hold something."""

from __future__ import annotations

from bdi_agent.robot.signals import ArmState

# In widths of the object. Fingers can stall on a cube that is a little askew.
_HOLDING_GAPS = (0.9, 1.15)
_STALL_TRAVEL = 0.003
_STALL_SECONDS = 0.15


class GripSensor:
    """Fingers are only sent fully open or shut, so any that stall between have met something."""

    def __init__(self, width: float) -> None:
        self.holding = False
        self._width = width
        self._still_since: ArmState | None = None

    def update(self, arm: ArmState) -> bool:
        since = self._still_since
        if since is None or abs(arm.gap - since.gap) > _STALL_TRAVEL or arm.stamp < since.stamp:
            since = self._still_since = arm
        narrowest, widest = _HOLDING_GAPS
        if not narrowest < arm.gap / self._width < widest:
            self.holding = False
        elif arm.stamp - since.stamp >= _STALL_SECONDS:
            self.holding = True
        return self.holding
