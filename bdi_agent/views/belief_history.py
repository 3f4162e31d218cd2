"""How the beliefs changed over a run, and which changes the agent did not bring about."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.beliefs import Origin
from bdi_agent.model.declared.places import CAME_FROM
from bdi_agent.model.facts import Fact, Value, show, show_value
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.records.trace import event_of
from bdi_agent.views.records import Plain

SNAPSHOT = "beliefs:BeliefSnapshot"
CHANGES = "beliefs:BeliefChanges"


class BeliefChange(NamedTuple):
    time: float
    fact: Fact
    value: Value
    source: str
    """Empty if the fact is gone, with its object or in a restart."""
    was: Value = None
    surprising: bool = False
    """A known fact turned into its opposite, and no action of the agent was changing it."""

    @property
    def is_news(self) -> bool:
        """A first look finds very many facts false, which nobody wants to read."""
        return any(value is not None and value is not False for value in (self.was, self.value))

    def __str__(self) -> str:
        if not self.source:
            return f"{show(self.fact)} is gone"
        return show_value(self.fact, self.value)


class BeliefHistory:
    def __init__(self) -> None:
        self.changes: list[BeliefChange] = []
        self.events: list[tuple[float, list[Any]]] = []
        self.model: Plain | None = None
        """The latest, as plain data."""
        self.whereabouts = {CAME_FROM}
        """The predicates that say where the robot is."""
        self._values: dict[Fact, Value] = {}
        self._revision = (0, 0)
        self._looked_up: tuple[int, State | None] = 0, None

    def take(self, time: float, event: list[Any], flux: Collection[Fact]) -> None:
        tag, plain = event
        revision = plain["revision"]["epoch"], plain["revision"]["number"]
        self.events.append((time, event))
        if tag == SNAPSHOT:
            self.model = plain["model"]
        if revision < self._revision:
            return
        self._revision = revision
        if tag == SNAPSHOT:
            listed = {tuple(belief["fact"]) for belief in plain["beliefs"]}
            gone = [fact for fact in self._values if fact not in listed]
        else:
            removed = set(plain["removed"])
            gone = [f for f in self._values if not removed.isdisjoint(f[1:])] if removed else []
        for fact in gone:
            if (was := self._values.pop(fact)) is not None:
                self.changes.append(BeliefChange(time, fact, None, "", was))
        for belief in plain["beliefs"]:
            fact, value, source = tuple(belief["fact"]), belief["value"], belief["source"]
            was = self._values.get(fact, False if source == Origin.TOLD else None)
            if fact not in self._values or was != value:
                self._values[fact] = value
                flipped = isinstance(was, bool) and value is (not was)
                reported = tag == CHANGES and source in (Origin.SENSED, Origin.TOLD)
                surprising = flipped and reported and not self._is_own(fact, flux)
                self.changes.append(BeliefChange(time, fact, value, source, was, surprising))

    def recent(self, count: int) -> list[BeliefChange]:
        """Of a number only the last change, or a battery would drown all else."""
        kept: dict[object, BeliefChange] = {}
        for at, change in enumerate(reversed(self.changes)):
            if change.is_news and len(kept) < count:
                kept.setdefault(change.fact if isinstance(change.value, float) else at, change)
        return list(reversed(kept.values()))

    def between(self, start: float, end: float) -> Iterator[BeliefChange]:
        return (change for change in self.changes if start <= change.time <= end)

    def model_at(self, time: float) -> Model | None:
        state = self.state_at(time)
        return state.model if state else None

    def state_at(self, time: float) -> State | None:
        """Shared between callers, who must not change it."""
        count = sum(then <= time for then, _ in self.events)
        if self._looked_up[0] != count:
            self._looked_up = count, self.state_after(count)
        return self._looked_up[1]

    def state_after(self, count: int) -> State | None:
        """The beliefs once so many events had come. None before there were any."""
        events = [event for _, event in self.events[:count]]
        starts = [at for at, event in enumerate(events) if event[0] == SNAPSHOT]
        if not starts:
            return None
        replica = Replica()
        # Changes may have overtaken the snapshot that they follow.
        for event in events[max(starts[-1] - 100, 0) :]:
            replica.take(event_of(event))
        return replica.state

    def _is_own(self, fact: Fact, flux: Collection[Fact]) -> bool:
        """On its way, a robot also passes places that its action does not name."""
        if fact in flux:
            return True
        return fact[0] in self.whereabouts and any(each[0] in self.whereabouts for each in flux)
