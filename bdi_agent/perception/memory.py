"""The beliefs that outlive the store that holds them, through a restart or a new model."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bdi_agent.beliefs.ledger import REPORTED
from bdi_agent.beliefs.store import BeliefStore, Revised
from bdi_agent.events.beliefs import Origin
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Fact, Update, Value, show, show_value
from bdi_agent.model.fitting import can_hold, has_fact, is_watched, is_well_typed
from bdi_agent.model.model import Model
from bdi_agent.model.objects import read_removable
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.perception.given import named
from bdi_agent.records.notebook import Notebook


class Trace(NamedTuple):
    """A report. With WITHDRAWN as its source, it says that a fact given in the file is gone."""

    fact: Fact
    value: Value
    source: Origin
    time: float
    continuous: bool = False


class _Word(NamedTuple):
    witness: str
    probability: float
    time: float


class _Testimony(NamedTuple):
    fact: Fact
    words: tuple[_Word, ...]


class _Object(NamedTuple):
    types: tuple[str, ...]
    """Empty if it was removed."""
    declared: bool
    """It is one of the model's own, so its removal must be remembered."""


class _Flag(NamedTuple):
    fact: Fact


class Memory:
    """What does not fit the model is set aside, and comes back if a later model has room for it."""

    def __init__(self, notebook: Notebook, given: Mapping[Fact, Value]) -> None:
        self.given = given
        self._notebook = notebook
        self._traces: dict[Fact, Trace] = {}
        """As stored; or, of those set aside, as they were."""
        self._testimony: dict[Fact, _Testimony] = {}
        self._objects: dict[str, _Object] = {}
        self._flags: dict[Fact, None] = {}
        """The demons that have fired, and must not fire again while their conditions hold."""

    def recall(self, now: float) -> None:
        notebook = self._notebook
        self._objects = notebook.recall("object", _Object)
        self._testimony = {t.fact: t for t in notebook.recall("odds", _Testimony).values()}
        self._flags = {flag.fact: None for flag in notebook.recall("fired", _Flag).values()}
        for trace in notebook.recall("belief", Trace).values():
            # The clock may have been set back.
            self._traces[trace.fact] = trace._replace(time=min(trace.time, now))

    def distrust(self, model: Model) -> list[Fact]:
        """Drop what is of no use after a restart. Returns what sensors should report again."""
        unchecked = []
        for fact, trace in list(self._traces.items()):
            sensed = trace.source is Origin.SENSED and _fits(trace, model)
            # Since the last launch anything may have happened, and an action can find it out.
            outdated = trace.source is Origin.TIMED or (sensed and model.sensing_calls(fact))
            if self._notebook.relaunched and outdated:
                del self._traces[fact]
                self._notebook.erase("belief", show(fact))
            elif sensed and is_watched(model, fact):
                unchecked.append(fact)
        return unchecked

    def welcome(self, names: Iterable[str]) -> None:
        """These objects are back, even if they were once removed."""
        for name in names:
            if self._objects.pop(name, None):
                self._notebook.erase("object", name)

    def with_objects(self, model: Model, misfits: list[str], removing: bool = True) -> Model:
        """With those that have come and gone while the agent ran."""
        objects = dict(model.objects)
        for name, (types, _) in self._objects.items():
            if lacking := [kind for kind in types if kind != "object" and kind not in model.types]:
                misfits.append(f"the object {name}, since there is no type {lacking[0]}")
            elif types:
                objects.setdefault(name, types)
            elif removing and _is_removable(name, model):
                objects.pop(name, None)
        return replace(model, objects=objects) if self._objects else model

    def gather(self, store: BeliefStore) -> None:
        """Take in all of a store that is about to be replaced."""
        ledger, model = store.ledger, store.state.model
        self._traces = {f: t for f, t in self._traces.items() if not _fits(t, model)}
        for fact in (*self.given, *ledger.blanks, *ledger.held):
            if trace := self.trace_of(fact, store):
                self._traces[fact] = trace
        self._testimony = {f: t for f, t in self._testimony.items() if not _has_odds(f, model)}
        self._testimony |= {fact: _testimony_of(fact, store) for fact in store.net.testimony}

    def build(self, model: Model, now: float, misfits: list[str]) -> BeliefStore:
        store = BeliefStore(model)
        store.spent = set(self._flags)
        given = (Update(*each) for each in self.given.items() if model.has_objects_of(each[0]))
        store.report(given, Origin.GIVEN, now)
        for trace in sorted(self._traces.values(), key=lambda trace: trace.time):
            if _fits(trace, model):
                reinstate(trace, store)
            elif trace.value is not None:
                misfits.append(f"the {trace.source} belief {show_value(*trace[:2])}")
        for fact, words in self._testimony.values():
            for word in words if _has_odds(fact, model) else ():
                store.testify(fact, *word)
            misfits += [f"the odds on {show(fact)}"] * (not _has_odds(fact, model))
        store.touched.clear()
        return store

    def follow(self, revised: Revised, touched: Iterable[Fact], store: BeliefStore) -> None:
        """Have what a revision has changed stored."""
        model = store.state.model
        changes = [(name, (kind,)) for name, kind in revised.added]
        for name, types in (*changes, *((name, ()) for name in revised.removed)):
            earlier = self._objects.pop(name, None)
            declared = earlier.declared if earlier else not types
            if types or declared:
                self._objects[name] = _Object(types, declared)
                self._notebook.write("object", name, self._objects[name])
            else:
                self._notebook.erase("object", name)
        if gone := set(revised.removed):
            known = (*self._traces, *self._testimony, *self.given)
            lost = [fact for fact in known if not gone.isdisjoint(fact[1:])]
            for fact in lost:
                self._follow_report(fact, store, model)
                if fact in self._testimony:
                    self._follow_testimony(fact, store)
        for fact in touched:
            if fact[0] in store.inference.demons.private:
                self._follow_flag(fact, store)
            elif self._notebook.is_kept:
                self._follow_report(fact, store, model)
                if fact in self._testimony or fact in store.net.testimony:
                    self._follow_testimony(fact, store)

    def rearm(self, store: BeliefStore) -> None:
        """The beliefs are whole again, so a demon whose condition has lapsed may fire anew."""
        store.spent = set()
        for flag in list(self._flags):
            self._follow_flag(flag, store)

    def trace_of(self, fact: Fact, store: BeliefStore) -> Trace | None:
        held = store.ledger.held.get(fact)
        if held is None or held.source not in REPORTED:
            held = store.ledger.blanks.get(fact)
        if held is None:
            default = store.state.default(fact)
            gone = self.given.get(fact, default) != default
            return Trace(fact, None, Origin.WITHDRAWN, store.ledger.now) if gone else None
        if held.source is Origin.GIVEN:
            return None
        return Trace(fact, held.value, held.source, held.time, not store.goes_stale(fact))

    def _follow_report(self, fact: Fact, store: BeliefStore, model: Model) -> None:
        trace, stored = self.trace_of(fact, store), self._traces.get(fact)
        if trace is None:
            if self._traces.pop(fact, None):
                self._notebook.erase("belief", show(fact))
            return
        if (
            trace.source is Origin.SENSED
            and is_watched(model, fact)
            and not is_guessed(model, fact)
        ):
            # It will be sensed afresh, so its changes cost no writing.
            trace = trace._replace(value=None)
        if stored is None or stored[1:3] != trace[1:3] or trace.source is Origin.TOLD:
            self._traces[fact] = trace
            self._notebook.write("belief", show(fact), trace)

    def _follow_testimony(self, fact: Fact, store: BeliefStore) -> None:
        testimony, stored = _testimony_of(fact, store), self._testimony.get(fact)
        if not testimony.words:
            del self._testimony[fact]
            self._notebook.erase("odds", show(fact))
        elif stored is None or [w[:2] for w in stored.words] != [w[:2] for w in testimony.words]:
            self._testimony[fact] = testimony
            self._notebook.write("odds", show(fact), testimony)

    def _follow_flag(self, flag: Fact, store: BeliefStore) -> None:
        if flag in store.ledger.held and flag not in self._flags:
            self._flags[flag] = None
            self._notebook.write("fired", show(flag), _Flag(flag))
        elif flag not in store.ledger.held and flag in self._flags and flag not in store.spent:
            del self._flags[flag]
            self._notebook.erase("fired", show(flag))


def reinstate(trace: Trace, store: BeliefStore) -> None:
    if trace.source is Origin.WITHDRAWN:
        store.retract(trace.fact, trace.time)
    else:
        store.report([Update(*trace[:2])], trace.source, trace.time, trace.continuous)


def is_guessed(model: Model, fact: Fact) -> bool:
    """Whether it gets a value without a report. The last reading is then the better guess."""
    settings = model.knowledge.settings_of(fact)
    return settings.assume is not None or bool(settings.prior)


def wording(misfits: list[str]) -> str:
    return f"set aside, since the model has no place for them:{named(misfits)}" if misfits else ""


def _fits(trace: Trace, model: Model) -> bool:
    return can_hold(model, trace.fact, trace.value) and is_well_typed(model, trace.fact)


def _has_odds(fact: Fact, model: Model) -> bool:
    return has_fact(model, fact) and bool(model.knowledge.settings_of(fact).prior)


def _testimony_of(fact: Fact, store: BeliefStore) -> _Testimony:
    heard = store.net.testimony.get(fact, {})
    return _Testimony(fact, tuple(_Word(witness, *word) for witness, word in heard.items()))


def _is_removable(name: str, model: Model) -> bool:
    with suppress(InputError):
        return name in model.objects and bool(read_removable(Source("", name), model))
    return False
