"""When the agent file's standing desires become goals."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from bdi_agent.events.part import earliest
from bdi_agent.model.wishes import Desire


class Desires:
    def __init__(self) -> None:
        self.wake_at: float | None = None
        self._next: dict[Desire, float | None] = {}

    def hold(self, desires: Iterable[Desire], now: float) -> None:
        """Those already held keep their schedule."""
        self._next = {
            desire: self._next.get(desire, _next_time(desire, now) if desire.times else now)
            for desire in desires
        }
        self.wake_at = earliest(self._next.values())

    def due(self, now: float) -> list[Desire]:
        if self.wake_at is None or now < self.wake_at:
            return []
        due = [desire for desire, time in self._next.items() if time is not None and time <= now]
        for desire in due:
            self._next[desire] = _next_time(desire, now)
        self.wake_at = earliest(self._next.values())
        return due


def _next_time(desire: Desire, now: float) -> float | None:
    if desire.period:
        return now + desire.period
    today = datetime.fromtimestamp(now).replace(hour=0, minute=0, second=0, microsecond=0)
    monday = today - timedelta(days=today.weekday())
    # Local times are added as such, so that a change to summer time does not shift them.
    moments = (monday + timedelta(weeks=w, seconds=time) for w in (0, 1) for time in desire.times)
    return earliest(time for time in map(datetime.timestamp, moments) if time > now)
