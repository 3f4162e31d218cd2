"""Finds the goals that a change, or the time, concerns, without looking at any other."""

from collections.abc import Iterable
from heapq import heappop, heappush

from bdi_agent.model.facts import Fact
from bdi_agent.model.plans import ANY


class Attention:
    def __init__(self) -> None:
        self._listeners: dict[Fact, dict[str, None]] = {}
        self._concerns: dict[str, list[Fact]] = {}
        self._alarms: dict[str, float] = {}
        self._heap: list[tuple[float, str]] = []

    @property
    def wake_at(self) -> float | None:
        while self._heap and self._alarms.get(self._heap[0][1]) != self._heap[0][0]:
            heappop(self._heap)
        return self._heap[0][0] if self._heap else None

    def watch(self, goal: str, facts: list[Fact], wake_at: float | None) -> None:
        """Replaces what the goal watched before."""
        if facts != self._concerns.get(goal):
            for fact in set(self._concerns.pop(goal, ())):
                del self._listeners[fact][goal]
                if not self._listeners[fact]:
                    del self._listeners[fact]
            for fact in facts:
                self._listeners.setdefault(fact, {})[goal] = None
            if facts:
                self._concerns[goal] = facts
        if wake_at is None:
            self._alarms.pop(goal, None)
        elif wake_at != self._alarms.get(goal):
            self._alarms[goal] = wake_at
            heappush(self._heap, (wake_at, goal))

    def concerned(self, facts: Iterable[Fact]) -> dict[str, None]:
        keys = (key for fact in facts for key in (fact, (fact[0], ANY)))
        return {goal: None for key in keys for goal in self._listeners.get(key, ())}

    def due(self, now: float) -> list[str]:
        goals = []
        while (time := self.wake_at) is not None and time <= now:
            goals.append(heappop(self._heap)[1])
            del self._alarms[goals[-1]]
        return goals
