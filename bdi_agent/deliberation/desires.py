"""When the agent file's standing desires become goals."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from bdi_agent.events.part import earliest
from bdi_agent.model.declared.wishes import Desire
from bdi_agent.records.notebook import Notebook


class _Schedule(NamedTuple):
    desire: Desire
    next: tuple[float, ...]
    """Empty if it is not to be raised again."""


class Desires:
    def __init__(self, notebook: Notebook) -> None:
        self.wake_at: float | None = None
        self._notebook = notebook
        self._next: dict[Desire, float | None] = {}

    def recall(self, now: float) -> None:
        """A restart raises nothing a second time, but a new launch starts every schedule anew."""
        for name, (desire, times) in self._notebook.recall("desire", _Schedule).items():
            if self._notebook.relaunched:
                self._notebook.erase("desire", name)
            else:
                # The clock may have been set back.
                self._next[desire] = earliest((*times, _next_time(desire, now))) if times else None

    def hold(self, desires: Iterable[Desire], now: float) -> None:
        """Those already held keep their schedule."""
        earlier = self._next
        self._next = {
            desire: earlier.get(desire, _next_time(desire, now) if desire.times else now)
            for desire in desires
        }
        for desire in earlier:
            if desire not in self._next:
                self._notebook.erase("desire", desire.name)
        for desire in self._next:
            if desire not in earlier:
                self._note(desire)
        self.wake_at = earliest(self._next.values())

    def next_after(self, now: float) -> float | None:
        if self.wake_at is None or self.wake_at > now:
            return self.wake_at
        return earliest(time for time in self._next.values() if time is not None and time > now)

    def due(self, now: float) -> list[Desire]:
        if self.wake_at is None or now < self.wake_at:
            return []
        return [desire for desire, time in self._next.items() if time is not None and time <= now]

    def raised(self, desire: Desire, now: float) -> None:
        self._next[desire] = _next_time(desire, now)
        self._note(desire)
        self.wake_at = earliest(self._next.values())

    def _note(self, desire: Desire) -> None:
        time = self._next[desire]
        self._notebook.write(
            "desire", desire.name, _Schedule(desire, () if time is None else (time,))
        )


def _next_time(desire: Desire, now: float) -> float | None:
    if desire.period:
        return now + desire.period
    today = datetime.fromtimestamp(now).replace(hour=0, minute=0, second=0, microsecond=0)
    monday = today - timedelta(days=today.weekday())
    # Local times are added as such, so that a change to summer time does not shift them.
    moments = (monday + timedelta(weeks=w, seconds=time) for w in (0, 1) for time in desire.times)
    return earliest(time for time in map(datetime.timestamp, moments) if time > now)
