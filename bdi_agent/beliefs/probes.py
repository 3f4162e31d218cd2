"""Finds the few bindings of a rule that one fact can bear on."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from bdi_agent.model.evaluator import Query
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
    is_variable,
)
from bdi_agent.model.model import Model
from bdi_agent.model.state import State

Owner = TypeVar("Owner")

_ANYTHING = "?"


class Probe:
    """Puts a fact in the place of a pattern, and solves a formula for the other variables."""

    def __init__(
        self, pattern: Fact, variables: Sequence[Parameter], formula: Formula, model: Model
    ) -> None:
        types = {variable.name: variable.types for variable in variables}
        places = list(enumerate(pattern))[1:]
        self._constants = [(at, term) for at, term in places if not is_variable(term)]
        self._variables = [(at, t, model.objects_of(*types[t])) for at, t in places if t in types]
        self._query = Query([v for v in variables if v.name not in pattern], formula)

    def bindings(self, fact: Fact, state: State) -> Iterator[Binding]:
        for at, constant in self._constants:
            if fact[at] != constant:
                return iter(())
        binding: dict[str, str] = {}
        for at, name, allowed in self._variables:
            if fact[at] not in allowed or binding.setdefault(name, fact[at]) != fact[at]:
                return iter(())
        return self._query.solutions(state, binding)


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
            probe = Probe(pattern, variables, condition, self._model)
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
