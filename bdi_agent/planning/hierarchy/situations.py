"""The states that a search has reached, as a tree of changes over one `State`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Formula, as_assignment, atoms, conjuncts
from bdi_agent.model.model import Model
from bdi_agent.model.state import State

_UNFORESEEN = 1 << 128


@dataclass(slots=True, eq=False)
class Situation:
    parent: Situation | None
    depth: int
    changes: Mapping[Fact, Value]
    """The values that lead from here to the parent if this is on the way to the present
    situation, and from the parent to here if not."""
    fingerprint: int
    """128 random bits that are equal for equal states, and one more once nothing is foreseen."""
    unmet: int
    """A bit for each watched literal that does not hold."""
    clock: float

    @property
    def is_foreseen(self) -> bool:
        return self.fingerprint < _UNFORESEEN


def literals_of(goal: Formula, model: Model) -> list[tuple[Fact, bool]]:
    """The conjuncts that give a stored fact a truth value."""
    assignments = filter(None, map(as_assignment, conjuncts(goal)))
    literals = {f: v for f, v in assignments if isinstance(v, bool) and f[0] not in model.derived}
    return list(literals.items())


class Situations:
    """Moves one state among the situations by undoing and redoing, so that none is a copy."""

    def __init__(self, state: State, goal: Formula, watched: Sequence[tuple[Fact, bool]]) -> None:
        self.state = state
        self._watched = {fact: (value, 1 << at) for at, (fact, value) in enumerate(watched)}
        self._ignored = _never_read(state.model, goal)
        self._keys: dict[tuple[Fact, Value], int] = {}
        self._random = Random(0)
        unmet = sum(bit for fact, (value, bit) in self._watched.items() if state.get(fact) != value)
        self.first = self.present = Situation(None, 0, {}, 0, unmet, 0.0)

    def go_to(self, target: Situation) -> None:
        here, there, restore = self.present, target, self.state.restore
        if here is there:
            return
        way_down = []
        while here is not there:
            if here.depth >= there.depth:
                here.changes = restore(here.changes)
                assert here.parent is not None
                here = here.parent
            else:
                way_down.append(there)
                assert there.parent is not None
                there = there.parent
        for situation in reversed(way_down):
            situation.changes = restore(situation.changes)
        self.present = target

    def record(self, earlier: Mapping[Fact, Value], duration: float = 0.0) -> Situation:
        """The situation that the state is in, now that it has changed from these values."""
        parent, get, keys = self.present, self.state.get, self._keys
        fingerprint, unmet = parent.fingerprint, parent.unmet
        changes = {}
        for fact, old in earlier.items():
            new = get(fact)
            if new == old:
                continue
            changes[fact] = old
            if fact[0] not in self._ignored:
                fingerprint ^= keys.get((fact, old)) or self._new_key(fact, old)
                fingerprint ^= keys.get((fact, new)) or self._new_key(fact, new)
            if fact in self._watched:
                wanted, bit = self._watched[fact]
                unmet = unmet & ~bit if new == wanted else unmet | bit
        if changes or duration:
            clock = parent.clock + duration
            self.present = Situation(parent, parent.depth + 1, changes, fingerprint, unmet, clock)
        return self.present

    def lose_sight(self) -> Situation:
        """The situation after a step whose result cannot be foreseen."""
        parent = self.present
        fingerprint = parent.fingerprint | _UNFORESEEN
        self.present = Situation(parent, parent.depth + 1, {}, fingerprint, 0, parent.clock)
        return self.present

    def _new_key(self, fact: Fact, value: Value) -> int:
        key = self._keys[fact, value] = self._random.getrandbits(128)
        return key


def _never_read(model: Model, goal: Formula) -> set[str]:
    """Counters such as the total cost, which would make every state look new."""
    if not model.functions:
        return set()
    read = [goal, *(rule.body for rule in model.rules)]
    for method in model.methods:
        read += [method.context, method.body.constraints, *(s.goal for s in method.body.subtasks)]
    names = set()
    for action in model.actions.values():
        read += [*action.conditions, *(effect.condition for effect in action.all_effects)]
        amounts = (effect.amount for effect in action.all_effects if effect.amount)
        names |= {atom.name for amount in amounts for atom in atoms(amount)}
    return model.functions.keys() - names - {atom.name for part in read for atom in atoms(part)}
