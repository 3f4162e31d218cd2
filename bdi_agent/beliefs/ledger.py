"""The value of every stored fact, with what it rests on, and what has changed lately."""

from collections import OrderedDict
from typing import NamedTuple

from bdi_agent.events.beliefs import Belief, Origin
from bdi_agent.model.declared.knowledge import Constraint, Demon
from bdi_agent.model.evaluator import NO_BINDING
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Binding
from bdi_agent.model.model import Model
from bdi_agent.model.state import State

FIRST_HAND = (Origin.SENSED, Origin.ACTED, Origin.TIMED)
REPORTED = frozenset((*FIRST_HAND, Origin.TOLD, Origin.GIVEN))
DOUBTFUL = frozenset((Origin.LIKELY, Origin.ASSUMED))

_WEAKEST_FIRST = (Origin.ASSUMED, Origin.LIKELY, Origin.INFERRED, Origin.GIVEN, Origin.TOLD)
_RANKS = {source: rank for rank, source in enumerate(_WEAKEST_FIRST)}
_LOSSES_REMEMBERED = 10_000


class Held(NamedTuple):
    """A report, or a conclusion with one well-founded justification."""

    value: Value
    source: Origin
    time: float
    strength: float = 0.0
    """Decides between equal sources: how late its newest report came, or its probability."""
    rule: Demon | Constraint | None = None
    binding: Binding = NO_BINDING
    grounds: tuple[Fact, ...] = ()
    level: int = 0
    """The stratum of the demon that concluded it."""

    @property
    def standing(self) -> tuple[int, float]:
        return _RANKS.get(self.source, len(_RANKS)), self.strength

    def belief(self, fact: Fact) -> Belief:
        return Belief(fact, self.value, self.source, self.time)


class Loss(NamedTuple):
    held: Held
    time: float
    reason: str
    cause: Fact = ()
    """The ground whose change took it away."""


class Change(NamedTuple):
    fact: Fact
    level: int
    gained: bool


class Ledger:
    def __init__(self, model: Model) -> None:
        self.state = State(model)
        self.now = 0.0
        self.held: dict[Fact, Held] = {}
        self.blanks: dict[Fact, Held] = {}
        """Reports that a closed fact is unknown, which any conclusion overrides."""
        self.dependents: dict[Fact, dict[Fact, None]] = {}
        self.unspread: list[Change] = []
        """Changes whose consequences are still to be drawn."""
        self.before: dict[Fact, tuple[Value, Held | None]] = {}
        """Each fact touched in this revision, as it was."""
        self.losses: OrderedDict[Fact, Loss] = OrderedDict()
        self._pending_losses: dict[Fact, Loss] = {}

    def hold(self, fact: Fact, held: Held) -> None:
        earlier = self.held.get(fact)
        if earlier:
            self._unlink(fact, earlier)
            if earlier.value != held.value:
                reason = f"a new value, {held.source}, replaced it"
                self._pending_losses[fact] = Loss(earlier, self.now, reason)
        self.held[fact] = held
        for ground in held.grounds:
            self.dependents.setdefault(ground, {})[fact] = None
        self._set(fact, held.value, earlier, held)

    def release(self, fact: Fact, reason: str, cause: Fact = ()) -> None:
        """Put the fact back at its default, or at unknown if it has a blank."""
        earlier = self.held.pop(fact, None)
        if earlier:
            self._unlink(fact, earlier)
            self._pending_losses[fact] = Loss(earlier, self.now, reason, cause)
        self._set(fact, None if fact in self.blanks else self.state.default(fact), earlier, None)

    def forget_if_default(self, fact: Fact) -> None:
        """Drop a report that says nothing, lest every fact that was ever true be kept."""
        if fact not in self.state.values:
            self.held.pop(fact, None)

    def is_reported(self, fact: Fact) -> bool:
        return fact in self.held and self.held[fact].source in REPORTED

    def belief(self, fact: Fact) -> Belief:
        held = self.held.get(fact) or self.blanks.get(fact)
        if held:
            return held.belief(fact)
        return Belief(fact, self.state.get(fact), Origin.WITHDRAWN, self.now)

    def remodel(self, model: Model, removed: set[str]) -> None:
        """Keep only the reports, less those that name a removed object."""
        for fact in [*self.held, *self.blanks]:
            if not removed.isdisjoint(fact[1:]):
                self.blanks.pop(fact, None)
                self.release(fact, "its object was removed")
            elif not self.is_reported(fact):
                self.release(fact, "the objects changed")
        self.state = self.state.copy(model)
        self.unspread.clear()

    def close_revision(self) -> list[Fact]:
        """Returns the facts whose values differ from those before it."""
        changed = []
        for fact, (value, earlier) in self.before.items():
            held = self.held.get(fact)
            if self.state.get(fact) != value:
                changed.append(fact)
            elif held and earlier and held.source is earlier.source and held.source not in REPORTED:
                self.held[fact] = held._replace(time=earlier.time)
        for fact, loss in self._pending_losses.items():
            lasted = loss.held.source in REPORTED or self.before[fact][1] is not None
            if lasted and self.state.get(fact) != loss.held.value:
                self.losses[fact] = loss
                self.losses.move_to_end(fact)
        while len(self.losses) > _LOSSES_REMEMBERED:
            self.losses.popitem(last=False)
        self.before, self._pending_losses = {}, {}
        return changed

    def _set(self, fact: Fact, value: Value, earlier: Held | None, held: Held | None) -> None:
        previous = self.state.set(fact, value)
        if fact not in self.before:
            self.before[fact] = previous, earlier
        # As evidence, a doubtful belief weighs less than a certain one of the same value.
        doubtful = (earlier and earlier.source in DOUBTFUL) or (held and held.source in DOUBTFUL)
        if previous != value or doubtful:
            level = held.level if held else earlier.level if earlier else 0
            self.unspread.append(Change(fact, level, held is not None))

    def _unlink(self, fact: Fact, held: Held) -> None:
        for ground in held.grounds:
            resting = self.dependents[ground]
            del resting[fact]
            if not resting:
                del self.dependents[ground]
