"""Where the base has lately been, for placing a reading that arrives late."""

from __future__ import annotations

from collections import deque

from bdi_agent.robot.geometry import Stance, wrap
from bdi_agent.robot.signals import BaseState

HISTORY = 200
# Across a longer gap in the base's states, a sensor's pose would be a guess.
_LONGEST_GAP = 0.2


class BaseTrack:
    def __init__(self) -> None:
        self.states: deque[BaseState] = deque(maxlen=HISTORY)

    def has_reached(self, stamp: float) -> bool:
        return bool(self.states) and self.states[-1].stamp >= stamp

    def stance_at(self, stamp: float) -> Stance | None:
        """For a time that the track has reached."""
        before = next((base for base in reversed(self.states) if base.stamp <= stamp), None)
        after = next(base for base in self.states if base.stamp >= stamp)
        if before is None or after.stamp - before.stamp > _LONGEST_GAP:
            return None
        share = (stamp - before.stamp) / (after.stamp - before.stamp or 1)
        (start, yaw), (end, final_yaw) = before.stance, after.stance
        point = start.moved(start.bearing(end), share * start.distance(end))
        return Stance(point, yaw + share * wrap(final_yaw - yaw))
