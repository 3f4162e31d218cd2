"""Where the base has lately been, for placing a reading that arrives before or after its pose."""

from __future__ import annotations

import math
from collections import deque
from typing import Generic, Protocol, TypeVar

from bdi_agent.robot.geometry import Stance, wrap
from bdi_agent.robot.signals import BaseState

HISTORY = 200
CLOCK_RESET = 1.0
"""A stamp this many seconds before the last one is not late: its clock has been set back."""

# Across a longer gap in the base's states, a sensor's pose would be a guess.
_LONGEST_GAP = 0.25
_MOST_HELD = 10


class _Stamped(Protocol):
    @property
    def stamp(self) -> float: ...


Reading = TypeVar("Reading", bound=_Stamped)


class BaseTrack(Generic[Reading]):
    def __init__(self) -> None:
        self.states: deque[BaseState] = deque(maxlen=HISTORY)
        self._held: deque[Reading] = deque(maxlen=_MOST_HELD)
        self._placed_at = -math.inf

    def add(self, base: BaseState) -> bool:
        """Returns whether the clock has been set back, which voids all that came before."""
        reset = bool(self.states) and base.stamp < self.states[-1].stamp
        if reset:
            self.states.clear()
            self._held.clear()
            self._placed_at = -math.inf
        self.states.append(base)
        return reset

    def hold(self, reading: Reading) -> None:
        self._held.append(reading)

    def place(self) -> tuple[Reading, Stance] | None:
        """The newest reading whose time the track has reached. One that is repeated is no news."""
        reached = self.states[-1].stamp if self.states else -math.inf
        ripe = [each for each in self._held if self._placed_at < each.stamp <= reached]
        if not ripe:
            return None
        reading = max(ripe, key=lambda each: each.stamp)
        self._placed_at = reading.stamp
        stance = self._stance_at(reading.stamp)
        return stance and (reading, stance)

    def _stance_at(self, stamp: float) -> Stance | None:
        before = next((base for base in reversed(self.states) if base.stamp <= stamp), None)
        after = next(base for base in self.states if base.stamp >= stamp)
        if before is None or after.stamp - before.stamp > _LONGEST_GAP:
            return None
        share = (stamp - before.stamp) / (after.stamp - before.stamp or 1)
        (start, yaw), (end, final_yaw) = before.stance, after.stance
        point = start.moved(start.bearing(end), share * start.distance(end))
        return Stance(point, yaw + share * wrap(final_yaw - yaw))
