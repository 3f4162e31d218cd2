"""The one evaluator of formulas, in three-valued logic: None is unknown, and satisfies nothing."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from itertools import product
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    DURATION,
    And,
    Atom,
    Binding,
    Compare,
    Duration,
    Equal,
    Expression,
    Formula,
    Not,
    Number,
    Or,
    Parameter,
    Quantified,
    atoms,
    conjuncts,
    free_variables,
    is_variable,
    negation,
)
from bdi_agent.model.model import Model

if TYPE_CHECKING:
    from bdi_agent.model.state import State

NO_BINDING: Binding = {}
ABSOLUTE_TOLERANCE = 1e-9
RELATIVE_TOLERANCE = 1e-12

_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_SIGNS = {"<": (-1,), "<=": (-1, 0), "=": (0,), ">=": (0, 1), ">": (1,)}


def truth(formula: Formula, state: State, binding: Binding = NO_BINDING) -> bool | None:
    if isinstance(formula, Atom):
        terms = formula.terms
        return state.get(tuple(map(binding.get, terms, terms)))  # type: ignore[return-value]
    if isinstance(formula, Not):
        inner = truth(formula.part, state, binding)
        return None if inner is None else not inner
    if isinstance(formula, (And, Or)):
        decisive = isinstance(formula, Or)
        result: bool | None = not decisive
        for part in formula.parts:
            value = truth(part, state, binding)
            if value is decisive:
                return decisive
            if value is None:
                result = None
        return result
    if isinstance(formula, Equal):
        return binding.get(formula.left, formula.left) == binding.get(formula.right, formula.right)
    if isinstance(formula, Compare):
        left, right = number(formula.left, state, binding), number(formula.right, state, binding)
        if left is None or right is None:
            return None
        # Sums made in another order must not flip a comparison.
        close = math.isclose(left, right, rel_tol=RELATIVE_TOLERANCE, abs_tol=ABSOLUTE_TOLERANCE)
        return (0 if close else -1 if left < right else 1) in _SIGNS[formula.operator]
    for _, certain in cases(formula, state, binding):
        return not formula.universal if certain else None
    return formula.universal


def number(expression: Expression, state: State, binding: Binding = NO_BINDING) -> float | None:
    """The value, or None if it is unknown or undefined."""
    if isinstance(expression, Number):
        return expression.value
    if isinstance(expression, Atom):
        return state.get(expression.ground(binding))
    if isinstance(expression, Duration):
        return float(binding[DURATION])
    operands = []
    for operand in expression.operands:
        if (value := number(operand, state, binding)) is None:
            return None
        operands.append(value)
    if expression.operator == "-" and len(operands) == 1:
        return -operands[0]
    if expression.operator == "/" and 0 in operands[1:]:
        return None
    result = reduce(_ARITHMETIC[expression.operator], operands)
    return result if math.isfinite(result) else None


def cases(
    formula: Quantified, state: State, binding: Binding = NO_BINDING
) -> Iterator[tuple[Binding, bool]]:
    """The witnesses of an `exists`, or counterexamples of a `forall`, and whether each is certain.

    The certain ones come first.
    """
    if "query" not in formula.memo:
        wanted = negation(formula.body) if formula.universal else formula.body
        formula.memo["query"] = Query(formula.variables, wanted)
    query: Query = formula.memo["query"]
    for solution in query.solutions(state, binding):
        yield solution, True
    model = state.model
    if any(not state.uncertain.isdisjoint(model.base_names(name)) for name in query.names):
        for instance in instances(formula.variables, model, binding):
            if truth(formula.body, state, instance) is None:
                yield instance, False


def instances(
    variables: Sequence[Parameter], model: Model, binding: Binding = NO_BINDING
) -> Iterator[dict[str, str]]:
    """The binding, extended in every way that the variables' types allow."""
    names = [variable.name for variable in variables]
    for values in product(*(model.objects_of(*variable.types) for variable in variables)):
        yield {**binding, **dict(zip(names, values, strict=True))}


@cache
def picker(positions: tuple[int, ...]) -> Callable[[Fact], Any]:
    """Makes the key under which a state indexes a fact by some of its arguments."""
    return itemgetter(*positions) if positions else itemgetter(0)


class _Source(NamedTuple):
    """An atom whose true facts can supply values for variables."""

    atom: Atom
    known: tuple[int, ...]
    key: Callable[[Fact], Any]
    supplies: tuple[tuple[int, Parameter], ...]
    still_free: frozenset[str]


class _Stage(NamedTuple):
    tests: list[Formula]
    sources: list[_Source]


class Query:
    """Finds the values of some variables that make a formula true, by joining indexed facts."""

    def __init__(self, variables: Sequence[Parameter], formula: Formula) -> None:
        self.names = {atom.name for atom in atoms(formula)}
        self._variables = {variable.name: variable for variable in variables}
        self._free = frozenset(self._variables)
        self._parts = [(part, free_variables(part) & self._free) for part in conjuncts(formula)]
        self._stages: dict[tuple[frozenset[str] | None, frozenset[str]], _Stage] = {}

    def solutions(self, state: State, binding: Binding = NO_BINDING) -> Iterator[dict[str, str]]:
        """Each extension of the binding. The state may change if it is restored before the next."""
        return self._extend(state, dict(binding), None, self._free)

    def _extend(
        self,
        state: State,
        binding: dict[str, str],
        free_before: frozenset[str] | None,
        free: frozenset[str],
    ) -> Iterator[dict[str, str]]:
        tests, sources = self._stages.get((free_before, free)) or self._stage(free_before, free)
        for test in tests:
            if not truth(test, state, binding):
                return
        if not free:
            yield dict(binding)
            return
        objects_of = state.model.objects_of
        if not sources:
            name = next(name for name in self._variables if name in free)
            rest = free - {name}
            for value in objects_of(*self._variables[name].types):
                binding[name] = value
                yield from self._extend(state, binding, free, rest)
            return
        options = [
            (state.matching(s.atom.name, s.known, s.key(s.atom.ground(binding))), s)
            for s in sources
        ]
        facts, source = min(options, key=lambda option: len(option[0]))
        supplies = [(at, v.name, objects_of(*v.types)) for at, v in source.supplies]
        for fact in tuple(facts):
            for at, name, allowed in supplies:
                if fact[at] not in allowed:
                    break
                binding[name] = fact[at]
            else:
                # A variable may stand twice in the atom.
                if len(supplies) == 1 or source.atom.ground(binding) == fact:
                    yield from self._extend(state, binding, free, source.still_free)

    def _stage(self, free_before: frozenset[str] | None, free: frozenset[str]) -> _Stage:
        stage = self._stages[free_before, free] = _Stage([], [])
        for part, needs in self._parts:
            if not needs & free:
                if free_before is None or needs & free_before:
                    stage.tests.append(part)
            elif isinstance(part, Atom):
                places = list(enumerate(part.terms))[1:]
                known = tuple(at for at, term in places if term not in free)
                supplies = tuple((at, self._variables[term]) for at, term in places if term in free)
                stage.sources.append(_Source(part, known, picker(known), supplies, free - needs))
        stage.tests.sort(key=lambda test: isinstance(test, Quantified))
        return stage


class Probe:
    """Puts a fact in the place of a pattern, and solves a formula for the other variables."""

    def __init__(self, pattern: Fact, variables: Sequence[Parameter], formula: Formula) -> None:
        types = {variable.name: variable.types for variable in variables}
        places = list(enumerate(pattern))[1:]
        self._constants = [(at, term) for at, term in places if not is_variable(term)]
        self._variables = [(at, term, types[term]) for at, term in places if term in types]
        self._query = Query([v for v in variables if v.name not in pattern], formula)

    def bindings(self, fact: Fact, state: State) -> Iterator[Binding]:
        for at, constant in self._constants:
            if fact[at] != constant:
                return iter(())
        binding: dict[str, str] = {}
        for at, name, types in self._variables:
            allowed = state.model.objects_of(*types)
            if fact[at] not in allowed or binding.setdefault(name, fact[at]) != fact[at]:
                return iter(())
        return self._query.solutions(state, binding)
