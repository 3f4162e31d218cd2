"""The part that owns the beliefs and the model."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Protocol

from bdi_agent.beliefs.demons import Firing
from bdi_agent.beliefs.store import BeliefStore
from bdi_agent.events.beliefs import (
    Answer,
    Ask,
    BeliefChanges,
    BeliefSnapshot,
    ChangeObjects,
    Effects,
    GivenUp,
    Origin,
    Percept,
    Reply,
    Revision,
    SnapshotWanted,
    Tell,
    Why,
)
from bdi_agent.events.goals import Submit
from bdi_agent.events.part import Begin, Wake, earliest
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Assignment, Fact, Update, Value, show, show_value
from bdi_agent.model.formulas import TRUE, Atom, free_variables, substitute
from bdi_agent.model.model import Model
from bdi_agent.model.wishes import Wish
from bdi_agent.perception import requests
from bdi_agent.perception.percepts import perceive

_KEYS_REMEMBERED = 4096


class Interpreter(Protocol):
    """Turns a robot's readings into facts. The agent file names a class that takes the agent."""

    def interpret(self, reading: object, now: float) -> Mapping[Fact, Value] | Percept:
        """A Percept can also introduce objects, and give probabilities."""


class Perception:
    """Its answer to a request is the last of its outputs."""

    def __init__(
        self, model: Model, facts: Mapping[Fact, Value], interpreter: Interpreter | None = None
    ) -> None:
        self.store = BeliefStore(model)
        self._given = facts
        self._interpreter = interpreter
        self._revision = Revision()
        self._started = 0.0
        self._timed = deque(model.timed)
        self._applied: dict[str, None] = {}

    @property
    def wake_at(self) -> float | None:
        timed = self._started + self._timed[0].time if self._timed else None
        return earliest((timed, self.store.stale_at))

    def handle(self, event: object, now: float) -> list[object]:
        store = self.store
        match event:
            case Percept():
                perceive(event, store, now)
            case Effects(key, updates):
                return self._apply_once(key, updates, now)
            case Begin(epoch):
                self._revision, self._started = Revision(epoch, 0), now
                store.report((Update(*given) for given in self._given.items()), Origin.GIVEN, now)
                outputs = self._publish(now, always=True)
                # An empty revision of the new epoch tells replicas of an older one to catch up.
                return [BeliefChanges(self._revision, ()), *outputs[1:]]
            case SnapshotWanted():
                believed = self._revision, store.state.model, store.beliefs()
                return [BeliefSnapshot(*believed, self._started, store.likelihoods(), now)]
            case Tell() | ChangeObjects() | Ask() | Why():
                try:
                    return self._answer(event, now)
                except InputError as error:
                    return [(Answer if isinstance(event, Ask) else Reply)(False, str(error))]
            case Wake():
                store.expire(now)
                due = []
                while self._timed and self._started + self._timed[0].time <= now:
                    due.append(Update(*self._timed.popleft()[1:]))
                store.report(due, Origin.TIMED, now)
            case _ if self._interpreter:
                seen = self._interpreter.interpret(event, now)
                if not isinstance(seen, Percept):
                    seen = Percept(tuple(map(Assignment._make, seen.items())))
                perceive(seen, store, now)
        return self._publish(now)

    def _answer(self, request: Tell | ChangeObjects | Ask | Why, now: float) -> list[object]:
        remarks = []
        match request:
            case Ask():
                return [requests.ask(request, self.store)]
            case Why():
                return [Reply(True, requests.why(request, self.store, now))]
            case Tell():
                remarks = requests.tell(request, self.store, now)
            case ChangeObjects():
                requests.change_objects(request, self.store, now)
        outputs = self._publish(now)
        for lost in (output for output in outputs if isinstance(output, GivenUp)):
            remarks.append(f"gave up {show_value(*lost.belief[:2])}: {lost.reason}")
        return [*outputs, Reply(True, "\n".join(remarks))]

    def _apply_once(self, key: str, updates: Iterable[Update], now: float) -> list[object]:
        if key not in self._applied:
            # An object may have been removed while the action ran.
            model = self.store.state.model
            lasting = (update for update in updates if model.has_objects_of(update.fact))
            self.store.report(lasting, Origin.ACTED, now)
        self._applied[key] = None
        if len(self._applied) > _KEYS_REMEMBERED:
            del self._applied[next(iter(self._applied))]
        return self._publish(now, key, always=True)

    def _publish(self, now: float, key: str = "", always: bool = False) -> list[object]:
        beliefs, likelihoods, added, removed, given_up, fired = self.store.settle(now)
        outputs: list[object] = []
        if always or beliefs or likelihoods or added or removed:
            self._revision = Revision(self._revision.epoch, self._revision.number + 1)
            outputs.append(BeliefChanges(self._revision, beliefs, key, likelihoods, added, removed))
        goals = (self._goal_of(firing) for firing in fired if firing.demon.raises_goal)
        return [*outputs, *given_up, *dict.fromkeys(goals)]

    def _goal_of(self, firing: Firing) -> Submit:
        demon, binding = firing
        parts = [show(Atom(task).ground(binding)) for task in demon.tasks]
        parts += [str(substitute(demon.goal, binding))] * (demon.goal != TRUE)
        named = free_variables(demon.goal).union(*demon.tasks)
        id = "/".join((demon.name, *(binding[name] for name in binding if name in named)))
        wish = Wish(" ".join(parts), priority=demon.priority)
        return Submit(id, wish, f"demon {demon.name}", self._revision)
