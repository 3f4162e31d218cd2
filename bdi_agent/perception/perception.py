"""The part that owns the beliefs and the model."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bdi_agent.beliefs.store import BeliefStore
from bdi_agent.events.beliefs import (
    LOOKING_TIME,
    Answer,
    Ask,
    BeliefChanges,
    BeliefSnapshot,
    ChangeObjects,
    Effects,
    GivenUp,
    Latest,
    LookAgain,
    Origin,
    Percept,
    Reload,
    Reply,
    Revision,
    SnapshotWanted,
    Teach,
    Tell,
    Why,
)
from bdi_agent.events.goals import Adopted
from bdi_agent.events.part import Begin, Misfit, Resync, Wake, earliest
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Fact, Update, Value, show_value
from bdi_agent.model.fitting import has_fact
from bdi_agent.model.model import Model, Timed
from bdi_agent.perception import requests
from bdi_agent.perception.given import newly_given, written
from bdi_agent.perception.lapses import Lapses
from bdi_agent.perception.memory import Memory, wording
from bdi_agent.perception.percepts import fits, perceive
from bdi_agent.perception.raising import Raised
from bdi_agent.perception.receipts import Receipts
from bdi_agent.perception.schooling import Schooling
from bdi_agent.records.notebook import Notebook


class _Clock(NamedTuple):
    started: float
    timed_until: float
    """The timed facts up to so many seconds from the start have come."""


class Perception:
    """Its answer to a request is the last of its outputs."""

    def __init__(self, model: Model, facts: Mapping[Fact, Value]) -> None:
        self.store = BeliefStore(model)
        self._notebook = notebook = Notebook()
        self._memory = Memory(notebook, facts)
        self._schooling = Schooling(notebook, self._memory)
        self._receipts = Receipts(notebook)
        self._raised = Raised(notebook)
        self._lapses = Lapses(notebook)
        self._revision = Revision()
        self._clock = _Clock(0.0, -1.0)
        self._timed: deque[Timed] = deque()
        self._unchecked: dict[Fact, None] = {}
        """Sensed before a restart, and not since. The sensors are asked until they answer."""
        self._checking_until: float | None = None

    @property
    def wake_at(self) -> float | None:
        timed = self._clock.started + self._timed[0].time if self._timed else None
        waits = self._checking_until, self._receipts.wake_at, self._lapses.wake_at
        return earliest((timed, self.store.stale_at, *waits))

    def handle(self, event: object, now: float) -> list[object]:
        if isinstance(event, Resync):
            unchecked = any(has_fact(self.store.state.model, fact) for fact in self._unchecked)
            looking = [LookAgain()] * (unchecked or bool(self._receipts.rechecks))
            return [Latest(*self._revision), *self._raised.unadopted.values(), *looking]
        return self._notebook.before(self._take(event, now))

    def _take(self, event: object, now: float) -> list[object]:
        match event:
            case Percept():
                return self._perceive(event, now)
            case Effects():
                return self._apply_once(event, now)
            case Begin():
                return self._begin(event, now)
            case SnapshotWanted():
                store, checking = self.store, self._checking_until is not None
                believed = self._revision, store.state.model, store.beliefs(), self._clock.started
                return [BeliefSnapshot(*believed, store.likelihoods(), now, checking)]
            case Tell() | ChangeObjects() | Ask() | Why() | Reload() | Teach():
                try:
                    return self._answer(event, now)
                except InputError as error:
                    return [(Answer if isinstance(event, Ask) else Reply)(False, str(error))]
            case Adopted():
                self._raised.take(event)
            case Wake():
                return self._pass_time(now)
        return []

    def _begin(self, begin: Begin, now: float) -> list[object]:
        notebook = self._notebook
        misfits: list[str] = []
        notebook.open(begin)
        self._revision = Revision(begin.epoch, 0)
        clock = notebook.recall("clock", _Clock).get("")
        if clock is None or notebook.relaunched:
            clock = _Clock(now, -1.0)
        self._set_clock(clock._replace(started=min(clock.started, now)))
        self._receipts.recall()
        self._raised.recall()
        self._lapses.recall(now)
        self._memory.recall(now)
        self._schooling.recall()
        model = self._schooling.grown(self.store.state.model, misfits)
        self._unchecked = dict.fromkeys(self._memory.distrust(model))
        self._checking_until = now + LOOKING_TIME if self._unchecked else None
        notebook.enter_launch()
        outputs = self._rebuild(model, now, misfits)
        return [*outputs, LookAgain()] if begin.kept else outputs

    def _answer(
        self, request: Tell | ChangeObjects | Ask | Why | Reload | Teach, now: float
    ) -> list[object]:
        remarks = []
        match request:
            case Ask():
                return [requests.ask(request, self.store)]
            case Why():
                return [Reply(True, requests.why(request, self.store, now))]
            case Reload() | Teach():
                return self._remodel(request, now)
            case Tell():
                remarks = requests.tell(request, self.store, now)
                self._lapses.cancel(self.store.touched)
            case ChangeObjects():
                requests.change_objects(request, self.store, now)
        outputs = self._publish(now)
        for lost in (output for output in outputs if isinstance(output, GivenUp)):
            remarks.append(f"gave up {show_value(*lost.belief[:2])}: {lost.reason}")
        return [*outputs, Reply(True, "\n".join(remarks))]

    def _remodel(self, request: Reload | Teach, now: float) -> list[object]:
        earlier = self.store.state.model
        misfits: list[str] = []
        if isinstance(request, Teach):
            model = self._schooling.teach(earlier, request.lesson)
        else:
            model = self._schooling.grown(request.model, misfits)
        self._memory.gather(self.store)
        news = ""
        if isinstance(request, Reload):
            given = dict(request.facts)
            news = newly_given(model, given, written(self._memory.given))
            self._memory.given = given
        outputs = self._rebuild(replace(model, version=earlier.version + 1), now, misfits)
        return [*outputs, Reply(True, "\n".join(filter(None, (wording(misfits), news))))]

    def _rebuild(self, model: Model, now: float, misfits: list[str]) -> list[object]:
        """The revision that is left out makes every replica fetch a snapshot."""
        self.store = self._memory.build(model, now, misfits)
        self._timed = deque(each for each in model.timed if each.time > self._clock.timed_until)
        self._revision = self._revision._replace(number=self._revision.number + 1)
        self.store.expire(now)
        announcement, *outputs = self._publish(now, always=True)
        assert isinstance(announcement, BeliefChanges)
        if self._checking_until is None:
            self._memory.rearm(self.store)
        empty = BeliefChanges(announcement.revision, (), checking=announcement.checking)
        return [empty, *outputs, *[Misfit(wording(misfits))] * bool(misfits)]

    def _perceive(self, percept: Percept, now: float) -> list[object]:
        store = self.store
        if brief := 0 < percept.lasts < math.inf:
            for fact, _ in percept.values:
                if has_fact(store.state.model, fact):
                    self._lapses.begin(fact, percept.lasts, store, now)
        perceive(percept, store, now)
        if brief:
            # It lasts for its own time, even where a sensor's report would go stale sooner.
            for fact, _ in percept.values:
                store.keep_fresh(fact)
        else:
            self._lapses.cancel(store.touched)
        return self._publish(now)

    def _apply_once(self, effects: Effects, now: float) -> list[object]:
        receipts, key = self._receipts, effects.key
        if key not in receipts:
            if effects.recheck:
                is_new = key not in receipts.rechecks
                receipts.await_reports(effects, now)
                return [LookAgain()] * is_new
            # An object may have been removed, or the model changed, while the action ran.
            model = self.store.state.model
            lasting = (update for update in effects.updates if fits(*update[:2], model))
            self.store.report(lasting, Origin.ACTED, now)
            self._lapses.cancel(self.store.touched)
            receipts.add(key)
        return self._publish(now, key, always=True, news=False)

    def _pass_time(self, now: float) -> list[object]:
        self.store.expire(now)
        self._lapses.expire(self.store, now)
        due = []
        while self._timed and self._clock.started + self._timed[0].time <= now:
            self._set_clock(self._clock._replace(timed_until=self._timed[0].time))
            due.append(Update(*self._timed.popleft()[1:]))
        self.store.report(due, Origin.TIMED, now)
        return self._publish(now, news=False)

    def _set_clock(self, clock: _Clock) -> None:
        self._clock = clock
        self._notebook.write("clock", "", clock)

    def _publish(
        self, now: float, key: str = "", always: bool = False, news: bool = True
    ) -> list[object]:
        """`news` says that what is staged comes from a sensor or a person."""
        store = self.store
        reported = (
            dict(store.touched) if news and (self._unchecked or self._receipts.rechecks) else {}
        )
        checked = self._finish_checking(reported, now)
        revised = store.settle(now)
        self._memory.follow(revised, store.touched, store)
        store.touched.clear()
        if checked:
            self._memory.rearm(store)
        beliefs, likelihoods, added, removed, given_up, fired = revised
        outputs: list[object] = []
        checking = self._checking_until is not None
        if always or checked or beliefs or likelihoods or added or removed or fired:
            changes = beliefs, key, likelihoods, added, removed, checking
            outputs.append(BeliefChanges(self._next_revision(), *changes))
        for answered in self._receipts.answered(reported, now) if self._receipts.rechecks else ():
            outputs.append(BeliefChanges(self._next_revision(), (), answered, checking=checking))
        return [*outputs, *given_up, *self._raised.goals_of(fired, self._revision)]

    def _finish_checking(self, reported: Mapping[Fact, None], now: float) -> bool:
        """Returns whether the wait for the sensors has just ended."""
        for fact in reported:
            self._unchecked.pop(fact, None)
        if self._checking_until is None or (self._unchecked and now < self._checking_until):
            return False
        self._checking_until = None
        return True

    def _next_revision(self) -> Revision:
        self._revision = Revision(self._revision.epoch, self._revision.number + 1)
        return self._revision
