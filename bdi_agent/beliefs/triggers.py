"""Finds the rules, and their few bindings, that a changed fact can bear on."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from bdi_agent.model.evaluator import Probe
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    And,
    Atom,
    Binding,
    Formula,
    Not,
    Or,
    Parameter,
    Quantified,
    atoms,
)
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.model.support import is_shallow

Owner = TypeVar("Owner")

_ANYTHING = "?"


class Triggers(Generic[Owner]):
    """Says which rules a changed fact may have made true."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.by_name: dict[str, list[tuple[bool | None, Probe, Owner]]] = {}

    def add(
        self,
        owner: Owner,
        variables: Sequence[Parameter],
        condition: Formula,
        watched: Formula | None = None,
    ) -> None:
        """`watched` is the part of the condition whose changes count; by default, all of it."""
        for pattern, helpful in dict.fromkeys(stored_patterns(watched or condition, self._model)):
            probe = Probe(pattern, variables, condition)
            self.by_name.setdefault(pattern[0], []).append((helpful, probe, owner))

    def fired_by(self, fact: Fact, state: State) -> Iterator[tuple[Owner, Binding]]:
        value = state.get(fact)
        for helpful, probe, owner in self.by_name.get(fact[0], ()):
            if helpful is None or helpful is value:
                for binding in probe.bindings(fact, state):
                    yield owner, binding


def stored_patterns(
    formula: Formula, model: Model, positive: bool = True
) -> Iterator[tuple[Fact, bool | None]]:
    """Each pattern that it reads, and the value that helps it to hold; None if any may."""
    match formula:
        case Atom(terms) if terms[0] in model.derived and is_shallow(terms[0], model):
            for _, parameters, body in model.rules_for[terms[0]]:
                given = {each.name: term for each, term in zip(parameters, terms[1:], strict=True)}
                for pattern, helpful in dict.fromkeys(stored_patterns(body, model, positive)):
                    yield Atom(pattern).ground(given), helpful
        case Atom(terms) if terms[0] in model.derived:
            yield from (((name,), None) for name in model.base_names(terms[0]))
        case Atom(terms):
            yield terms, positive
        case Not(part):
            yield from stored_patterns(part, model, not positive)
        case And(parts) | Or(parts):
            for part in parts:
                yield from stored_patterns(part, model, positive)
        case Quantified(_, variables, body):
            hidden = {variable.name: _ANYTHING for variable in variables}
            for pattern, helpful in stored_patterns(body, model, positive):
                yield Atom(pattern).ground(hidden), helpful
        case _:
            yield from ((fluent.terms, None) for fluent in atoms(formula))
