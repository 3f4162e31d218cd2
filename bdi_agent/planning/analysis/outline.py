"""What each call of a sequence needs and changes, as bit masks over literals.

With these, trying an edit costs a few integer operations a step. They leave out whatever is not a
plain literal, so they only propose: the evaluator has the last word.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bdi_agent.model.actions import Action, Operation
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, Formula, conjuncts
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.happenings import effects_of, happenings
from bdi_agent.planning.analysis.literals import Literal, as_literal, is_static, literals


class Footprint(NamedTuple):
    needs: int
    gives: int
    takes: int

    def interferes(self, later: "Footprint") -> bool:
        """Whether a later step may have to stay later."""
        return bool(
            (self.gives | self.takes) & later.needs | (self.needs | self.gives) & later.takes
        )


class _Template(NamedTuple):
    """For each happening of an action, its tracked conditions and then its effects."""

    instants: list[tuple[list[tuple[Atom, bool]], list[tuple[Atom, bool]]]]
    exact: bool


class Outline:
    def __init__(self, calls: Sequence[Fact], goal: Formula, model: Model) -> None:
        tracked, templates = _templates(model)
        # A fact's bit stands for its being true, and the next bit for its being false.
        self._bits: dict[Fact, int] = {}
        self.footprints = footprints = {
            call: self._footprint(call, model.actions[call[0]], templates[call[0]])
            for call in dict.fromkeys(calls)
        }
        self.steps = [footprints[call] for call in calls]
        self.goal = self._mask(each for each in literals(goal, model) if each[0][0] in tracked)
        self.exact = all(templates[call[0]].exact for call in footprints) and _is_exact(
            goal, model, tracked
        )
        """Whether the masks tell all, apart from conditions that nothing can change."""
        self._facts = list(self._bits)

    def holding(self, state: State) -> int:
        return sum(bit if state.get(fact) else bit << 1 for fact, bit in self._bits.items())

    def literals(self, mask: int) -> list[Literal]:
        found = []
        while mask:
            at = (mask & -mask).bit_length() - 1
            found.append((self._facts[at >> 1], not at & 1))
            mask &= mask - 1
        return found

    def needs(self, calls: Sequence[Fact]) -> list[int]:
        """Before each of these calls, and at the end: what the rest needs to reach the goal."""
        needed = [self.goal]
        for step in map(self.footprints.__getitem__, reversed(calls)):
            needed.append(needed[-1] & ~step.gives | step.needs)
        return needed[::-1]

    def _bit(self, fact: Fact) -> int:
        if fact not in self._bits:
            self._bits[fact] = 1 << 2 * len(self._bits)
        return self._bits[fact]

    def _mask(self, wanted: Iterable[Literal]) -> int:
        mask = 0
        for fact, value in wanted:
            mask |= self._bit(fact) << (not value)
        return mask

    def _footprint(self, call: Fact, action: Action, template: _Template) -> Footprint:
        binding = action.bind(call)
        needs = gives = takes = 0
        for conditions, effects in template.instants:
            needs |= self._mask([(a.ground(binding), value) for a, value in conditions]) & ~gives
            for atom, value in effects:
                bit = self._bit(atom.ground(binding))
                made, lost = (bit, bit << 1) if value else (bit << 1, bit)
                gives, takes = gives & ~lost | made, takes & ~made | lost
        return Footprint(needs, gives, takes)


@lru_cache(maxsize=8)
def _templates(model: Model) -> tuple[frozenset[str], dict[str, _Template]]:
    """The predicates that only unconditional effects change, and each action's use of them."""
    effects = effects_of(model)
    changed = frozenset(effect.target.name for effect in effects if effect.amount is None)
    tracked = changed - {effect.target.name for effect in effects if effect.scope}
    return tracked, {name: _template(a, model, tracked) for name, a in model.actions.items()}


def _template(action: Action, model: Model, tracked: frozenset[str]) -> _Template:
    instants = []
    for _, condition, effects in happenings(action):
        found = (as_literal(part, model) for part in conjuncts(condition))
        changes = [(e.target, e.operation is Operation.ADD) for e in effects]
        instants.append(
            (
                [each for each in found if each and each[0].name in tracked],
                sorted((c for c in changes if c[0].name in tracked), key=lambda change: change[1]),
            )
        )
    return _Template(instants, all(_is_exact(c, model, tracked) for c in action.conditions))


def _is_exact(condition: Formula, model: Model, tracked: frozenset[str]) -> bool:
    return all(
        ((found := as_literal(part, model)) and found[0].name in tracked) or is_static(part, model)
        for part in conjuncts(condition)
    )
