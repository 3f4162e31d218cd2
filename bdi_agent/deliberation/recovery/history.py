"""The recent past, as evidence: how beliefs changed, what was tried, and what others did.

Recording is a few appends. All the searching waits until something has failed.
"""

import math
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.actors import Appraisal, Observed
from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, Origin
from bdi_agent.events.diagnosis import Symptom
from bdi_agent.model.facts import Assignment, Fact, Value

SAME_MOMENT = 0.3
"""Seconds within which two reports of one happening arrive."""

_SHIFTS_OF_A_FACT = 16
_MOST_FACTS = 4096
_MOST_TRIALS = 256
_MOST_SIGHTINGS = 64


class Shift(NamedTuple):
    """One change of a belief."""

    serial: int
    """Shared by the changes of one revision."""
    time: float
    before: Value
    value: Value
    source: Origin


@dataclass(slots=True)
class Trial:
    """One try at an action."""

    call: Fact
    flux: tuple[Assignment, ...]
    started: float
    first_serial: int
    ended: float = math.inf
    last_serial: float = math.inf
    succeeded: bool = False
    symptom: Symptom = Symptom.NONE
    excused: bool = False
    """A precondition turned out to be false, so the failure says nothing about the action."""
    missed: tuple[Assignment, ...] = ()
    """The effects that it claimed in vain."""


class Sighting(NamedTuple):
    time: float
    act: Observed | Appraisal


class History:
    def __init__(self) -> None:
        self.serial = 0
        self.trials: deque[Trial] = deque(maxlen=_MOST_TRIALS)
        self.sightings: deque[Sighting] = deque(maxlen=_MOST_SIGHTINGS)
        self._shifts: OrderedDict[Fact, tuple[Shift, ...]] = OrderedDict()
        """The fact that changed last is last."""

    def take(self, event: object, beliefs: Replica, now: float) -> None:
        """Before the replica takes it."""
        if not isinstance(event, BeliefChanges | BeliefSnapshot):
            return
        premature = beliefs.behind and isinstance(event, BeliefChanges)
        if premature or event.revision <= beliefs.revision:
            return
        self.serial += 1
        shifts, state = self._shifts, beliefs.state
        changes = event.beliefs
        if isinstance(event, BeliefSnapshot):
            # Whatever has no history is taken to be given, so those need no room.
            news = (belief for belief in changes if belief.source is not Origin.GIVEN)
            changes = tuple(b for b in news if b.value != state.get(b.fact))
        for fact, value, source, _ in changes:
            earlier = shifts.pop(fact, ())[1 - _SHIFTS_OF_A_FACT :]
            shifts[fact] = (*earlier, Shift(self.serial, now, state.get(fact), value, source))
        while len(shifts) > _MOST_FACTS:
            shifts.popitem(last=False)

    def hear(self, news: object, now: float) -> None:
        if isinstance(news, Observed | Appraisal):
            self.sightings.append(Sighting(now, news))

    def begin(self, call: Fact, flux: tuple[Assignment, ...], now: float) -> Trial:
        self.trials.append(Trial(call, flux, now, self.serial))
        return self.trials[-1]

    def end(self, trial: Trial, succeeded: bool, symptom: Symptom, now: float) -> None:
        trial.ended, trial.last_serial = now, self.serial
        trial.succeeded, trial.symptom = succeeded, symptom

    def shifts_of(self, fact: Fact) -> tuple[Shift, ...]:
        """Oldest first."""
        return self._shifts.get(fact, ())

    def changed_since(self, serial: int) -> Iterator[Fact]:
        """The latest first."""
        for fact, shifts in reversed(self._shifts.items()):
            if shifts[-1].serial <= serial:
                return
            yield fact

    def value_at(self, fact: Fact, serial: int, present: Value) -> Value:
        later = (shift for shift in self.shifts_of(fact) if shift.serial > serial)
        return next((shift.before for shift in later), present)

    def maker_of(self, fact: Fact, shift: Shift) -> Trial | None:
        """The action of ours that made this change, as it was meant to."""
        serial, asserted = shift.serial, shift.source is Origin.ACTED
        previous = max((s.serial for s in self.shifts_of(fact) if s.serial < serial), default=0)
        for trial in reversed(self.trials):
            if trial.first_serial < previous and not asserted:
                break  # Only the first change counts: somebody may undo it before the action ends.
            during = trial.first_serial < serial + asserted and serial <= trial.last_serial
            if during and not trial.symptom and any(fact == f for f, _ in trial.flux):
                return trial
        return None

    def outside(self, facts: Iterable[Fact]) -> list[Fact]:
        """Those whose last change was none of ours."""
        return [fact for fact in facts if self.is_outside(fact, self.shifts_of(fact)[-1])]

    def is_outside(self, fact: Fact, shift: Shift) -> bool:
        """Whether a known value became another, by no doing of ours."""
        if None in (shift.before, shift.value) or shift.before == shift.value:
            return False
        return shift.source is not Origin.ACTED and not self.maker_of(fact, shift)

    def undoings(self, fact: Fact, within: float, since: float) -> int:
        """How often a value that we gave the fact has been taken back within these seconds."""
        shifts = self.shifts_of(fact)
        return sum(
            since <= undone.time <= made.time + within
            and self.is_outside(fact, undone)
            and self.maker_of(fact, made) is not None
            for made, undone in pairwise(shifts)
        )
