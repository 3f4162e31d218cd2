"""The part that owns the beliefs and the model."""

import math
from collections import deque
from collections.abc import Iterable, Mapping
from typing import Protocol

from bdi_agent.beliefs.store import BeliefStore
from bdi_agent.events.beliefs import (
    BeliefChanges,
    BeliefSnapshot,
    Effects,
    Origin,
    Percept,
    Reply,
    Revision,
    SnapshotWanted,
    Tell,
)
from bdi_agent.events.part import Begin, Wake
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Fact, Update, Value
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.problem_reader import read_facts
from bdi_agent.model.pddl.syntax import Source

_KEYS_REMEMBERED = 4096


class Interpreter(Protocol):
    """Turns a robot's readings into facts. The agent file names a class that takes the agent."""

    def interpret(self, reading: object, now: float) -> Mapping[Fact, Value]: ...


class Perception:
    def __init__(
        self, model: Model, facts: Mapping[Fact, Value], interpreter: Interpreter | None = None
    ) -> None:
        self._model = model
        self._given = facts
        self._interpreter = interpreter
        self._store = BeliefStore(model)
        self._revision = Revision()
        self._started = 0.0
        self._timed = deque(model.timed)
        self._applied: dict[str, None] = {}

    @property
    def wake_at(self) -> float | None:
        return self._started + self._timed[0].time if self._timed else None

    def handle(self, event: object, now: float) -> list[object]:
        match event:
            case Begin(epoch):
                self._revision, self._started = Revision(epoch, 0), now
                self._store.revise(_updates(self._given.items()), Origin.GIVEN, now)
                # An empty revision of the new epoch tells replicas of an older one to catch up.
                return self._publish([], Origin.GIVEN, now, always=True)
            case SnapshotWanted():
                beliefs = self._store.beliefs()
                return [BeliefSnapshot(self._revision, self._model, beliefs, self._started)]
            case Percept(values):
                return self._sense(values, now)
            case Effects(key, updates):
                return self._apply_once(key, updates, now)
            case Tell(text):
                return self._tell(text, now)
            case Wake():
                due = []
                while self._timed and self._started + self._timed[0].time <= now:
                    due.append(self._timed.popleft()[1:])
                return self._publish(_updates(due), Origin.TIMED, now)
        if self._interpreter is None:
            return []
        return self._sense(self._interpreter.interpret(event, now).items(), now)

    def _sense(self, values: Iterable[tuple[Fact, Value]], now: float) -> list[object]:
        state = self._store.state
        news = [(f, v) for f, v in values if f and state.get(f) != v and self._fits(f, v)]
        return self._publish(_updates(news), Origin.SENSED, now)

    def _fits(self, fact: Fact, value: Value) -> bool:
        """A sensor may speak of things that this agent's model has no words for."""
        model = self._model
        numeric = fact[0] in model.functions
        signature = (model.functions if numeric else model.predicates).get(fact[0])
        if signature is None or len(signature) != len(fact) - 1 or fact[0] in model.derived:
            return False
        if value is not None and (isinstance(value, bool) == numeric or not math.isfinite(value)):
            return False
        return all(name in model.objects for name in fact[1:])

    def _apply_once(self, key: str, updates: Iterable[Update], now: float) -> list[object]:
        if key in self._applied:
            updates = ()
        self._applied[key] = None
        if len(self._applied) > _KEYS_REMEMBERED:
            del self._applied[next(iter(self._applied))]
        return self._publish(updates, Origin.ACTED, now, key, always=True)

    def _tell(self, text: str, now: float) -> list[object]:
        try:
            told = read_facts(Source("facts", text), self._model)
        except InputError as error:
            return [Reply(False, str(error))]
        if not told:
            return [Reply(False, "facts: there is nothing here; write facts such as (on a b)")]
        return [*self._publish(_updates(told.items()), Origin.TOLD, now), Reply(True)]

    def _publish(
        self,
        updates: Iterable[Update],
        source: Origin,
        now: float,
        key: str = "",
        always: bool = False,
    ) -> list[object]:
        changed = self._store.revise(updates, source, now)
        if not changed and not always:
            return []
        self._revision = Revision(self._revision.epoch, self._revision.number + 1)
        return [BeliefChanges(self._revision, changed, key)]


def _updates(values: Iterable[tuple[Fact, Value]]) -> list[Update]:
    return [Update(fact, value) for fact, value in values]
