"""When the rigged events, faults and drifts of a world fall due.

Each draws from a generator of its own, so a seed gives the same day to agents that act differently.
"""

import math
from collections import deque
from collections.abc import Iterator
from random import Random

from bdi_agent.events.part import earliest
from bdi_agent.model.declared.rigging import Drift, Schedule, SkillFault, WorldEvent
from bdi_agent.model.evaluator import Query, truth
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Atom, Binding, unify
from bdi_agent.model.state import State

_SHORTEST_TICK = 0.25
_LONGEST_TICK = 60.0


class _Alarm:
    def __init__(self, schedule: Schedule, random: Random) -> None:
        self._schedule = schedule
        self._random = random
        self.next = self._gap() if schedule.first is None else schedule.first

    def advance(self) -> None:
        self.next += self._gap()

    def _gap(self) -> float:
        period = self._schedule.period
        if not period:
            return math.inf
        return self._random.expovariate(1 / period) if self._schedule.irregular else period


class Recurrence:
    """One event's occasions. Times are from the world's start."""

    def __init__(self, event: WorldEvent, seed: str) -> None:
        self.event = event
        self.random = Random(seed)
        self._alarm = event.schedule and _Alarm(event.schedule, Random(f"times of {seed}"))
        self._query = Query(event.bound, event.condition)
        self._holding: dict[frozenset[tuple[str, str]], Binding] = {}
        self._delayed: deque[tuple[float, Binding]] = deque()
        self._left = event.times or math.inf

    @property
    def due_at(self) -> float | None:
        alarm = self._alarm.next if self._alarm and self._alarm.next < math.inf else None
        return earliest((alarm, *(time for time, _ in self._delayed))) if self._left else None

    def happened(self) -> None:
        self._left -= 1

    def due(self, state: State, time: float) -> Iterator[Binding]:
        for binding in self._occasions(state, time) if self._left else ():
            if self.random.random() < self.event.chance:
                self._delayed.append((time + self.event.delay, binding))
        while self._left and self._delayed and self._delayed[0][0] <= time:
            yield self._delayed.popleft()[1]

    def _occasions(self, state: State, time: float) -> Iterator[Binding]:
        if self._alarm is None:
            earlier = self._holding
            self._holding = {frozenset(each.items()): each for each in self._solutions(state)}
            yield from (binding for key, binding in self._holding.items() if key not in earlier)
        while self._alarm and self._alarm.next <= time:
            self._alarm.advance()
            if solutions := self._solutions(state):
                yield self.random.choice(solutions)

    def _solutions(self, state: State) -> list[dict[str, str]]:
        return sorted(self._query.solutions(state), key=lambda binding: sorted(binding.items()))


class Outage:
    """One fault's spells."""

    def __init__(self, fault: SkillFault, seed: str) -> None:
        self.fault = fault
        self._random = Random(seed)
        self._alarm = _Alarm(fault.schedule, Random(f"times of {seed}"))
        self._until = -math.inf
        self._left = fault.times or math.inf

    def strikes(self, call: Fact, state: State, time: float) -> bool:
        fault = self.fault
        while self._alarm.next <= time:
            self._until = self._alarm.next + (fault.lasts or math.inf)
            self._alarm.advance()
        if time >= self._until or not self._left:
            return False
        bindings = (unify(Atom(pattern), call) for pattern in fault.patterns)
        if not any(b is not None and truth(fault.condition, state, b) for b in bindings):
            return False
        struck = self._random.random() < fault.chance
        self._left -= struck
        return struck


class Drifting:
    """Moves a number by about one unit at a time."""

    def __init__(self, drift: Drift) -> None:
        self._drift = drift
        one_unit = 1 / abs(drift.rate) if drift.rate else math.inf
        self._tick = self.due_at = min(max(one_unit, _SHORTEST_TICK), _LONGEST_TICK)

    def changes(self, state: State, time: float) -> dict[Fact, Value]:
        drift, seconds = self._drift, 0.0
        while self.due_at <= time:
            self.due_at, seconds = self.due_at + self._tick, seconds + self._tick
        value = state.get(drift.fluent)
        if not seconds or value is None or not truth(drift.condition, state):
            return {}
        moved = round(value + drift.rate * seconds, 9)
        if drift.limit is not None:
            lowest, highest = sorted((value, drift.limit))
            moved = max(moved, lowest) if drift.rate < 0 else min(moved, highest)
        return {drift.fluent: moved}
