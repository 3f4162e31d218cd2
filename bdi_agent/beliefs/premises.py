"""The parts of a formula that decide its value, and the proofs of derived facts."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from bdi_agent.model.evaluator import cases, instances, truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    And,
    Atom,
    Binding,
    Compare,
    Equal,
    Formula,
    Not,
    Or,
    Quantified,
    atoms,
    substitute,
)
from bdi_agent.model.state import State

Premise: TypeAlias = Fact | str
"""A fact, or words for what no one fact shows."""

Usable: TypeAlias = Callable[[Fact], bool]

_MOST_CASES_SHOWN = 8


def premises(
    formula: Formula, state: State, binding: Binding, usable: Usable = lambda _: True
) -> list[Premise] | None:
    """None if it could be shown only with a true fact that is not usable."""
    value = truth(formula, state, binding)
    match formula:
        case Atom():
            fact = formula.ground(binding)
            return [fact] if not value or usable(fact) else None
        case Not(part):
            return premises(part, state, binding)
        case Equal():
            return [] if value else [f"{substitute(formula, binding)} is false"]
        case Compare():
            return [fluent.ground(binding) for fluent in atoms(formula)]
        case And(parts) | Or(parts):
            deciding = [(part, binding) for part in parts if truth(part, state, binding) is value]
            one_decides = value is isinstance(formula, Or)
            return (_first if one_decides else _every)(deciding, state, usable)
    return _quantified(formula, value, state, binding, usable)


def _quantified(
    formula: Quantified, value: bool | None, state: State, binding: Binding, usable: Usable
) -> list[Premise] | None:
    if value is not formula.universal:
        found = (
            case for case, certain in cases(formula, state, binding) if certain or value is None
        )
        return _first(((formula.body, case) for case in found), state, usable)
    every = ((formula.body, case) for case in instances(formula.variables, state.model, binding))
    words = f"{substitute(formula, binding)} holds in {'every' if value else 'no'} case"
    if not value:
        return [words]
    shown = _every(every, state, usable)
    return shown and [words, *shown[:_MOST_CASES_SHOWN]]


def _first(
    parts: Iterable[tuple[Formula, Binding]], state: State, usable: Usable
) -> list[Premise] | None:
    found = (premises(part, state, binding, usable) for part, binding in parts)
    return next((each for each in found if each is not None), None)


def _every(
    parts: Iterable[tuple[Formula, Binding]], state: State, usable: Usable
) -> list[Premise] | None:
    needed: list[Premise] = []
    for part, binding in parts:
        if (found := premises(part, state, binding, usable)) is None:
            return None
        needed += found
    return [*dict.fromkeys(needed)]


class Derivations:
    """For each true derived fact, a rule and its premises, none of which rests on that fact."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._proofs: dict[Fact, tuple[Formula, list[Premise]]] = {}

    def of(self, fact: Fact) -> tuple[Formula, list[Premise]]:
        circle = self._state.model.circle_of(fact[0])
        pending = [other for name in circle for other in self._state.true_facts(name)] or [fact]

        def usable(other: Fact) -> bool:
            return other[0] not in circle or other in self._proofs

        while fact not in self._proofs:
            pending = [other for other in pending if not self._prove(other, usable)]
        return self._proofs[fact]

    def _prove(self, fact: Fact, usable: Usable) -> bool:
        state = self._state
        for body, binding in state.model.ways_to_derive(fact):
            if fact not in self._proofs and truth(body, state, binding):
                found = premises(body, state, binding, usable)
                if found is not None:
                    self._proofs[fact] = substitute(body, binding), found
        return fact in self._proofs
