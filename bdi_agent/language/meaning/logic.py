"""Formulas in the shapes that sentences have: "if this, then that"."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bdi_agent.model.amendments import as_membership, falls_under
from bdi_agent.model.declared.knowledge import Constraint
from bdi_agent.model.formulas import (
    And,
    Atom,
    Equal,
    Formula,
    Not,
    Or,
    Parameter,
    Quantified,
    conjunction,
    conjuncts,
    free_variables,
    is_variable,
    negation,
)
from bdi_agent.model.model import Model


class Case(NamedTuple):
    """For all values of the variables that meet the conditions, `then` holds."""

    variables: tuple[Parameter, ...]
    conditions: tuple[Formula, ...]
    then: Formula

    @property
    def formula(self) -> Formula:
        return for_all(self.variables, disjunction((*map(negation, self.conditions), self.then)))


def disjunction(formulas: Iterable[Formula]) -> Formula:
    parts = tuple(p for each in formulas for p in (each.parts if isinstance(each, Or) else (each,)))
    return parts[0] if len(parts) == 1 else Or(parts)


def for_all(variables: Sequence[Parameter], body: Formula) -> Formula:
    used = used_in(variables, body)
    return Quantified(True, used, body) if used else body


def for_some(variables: Sequence[Parameter], body: Formula) -> Formula:
    return Quantified(False, tuple(variables), body) if variables else body


def used_in(variables: Iterable[Parameter], *formulas: Formula) -> tuple[Parameter, ...]:
    free = free_variables(And(formulas))
    return tuple(variable for variable in variables if variable.name in free)


def apart(first: str, second: str) -> Formula:
    return Not(Equal(*sorted((first, second))))


def is_inequality(formula: Formula) -> bool:
    return isinstance(formula, Not) and isinstance(formula.part, Equal)


def cases(
    formula: Formula, variables: tuple[Parameter, ...] = (), conditions: tuple[Formula, ...] = ()
) -> Iterator[Case]:
    """Splits a formula at its "and"s, its "every"s and its "if"s."""
    if isinstance(formula, And):
        for part in formula.parts:
            yield from cases(part, variables, conditions)
    elif isinstance(formula, Quantified) and formula.universal and not _is_type_test(formula):
        yield from cases(formula.body, variables + formula.variables, conditions)
    elif isinstance(formula, Or) and len(formula.parts) > 1 and any(map(_denies, formula.parts)):
        claims = [part for part in formula.parts if not _denies(part)]
        facts = tuple(part for part in formula.parts if isinstance(part, Not))
        claims = claims or [(facts or formula.parts)[-1]]
        more = conjuncts(conjunction(negation(p) for p in formula.parts if p not in claims))
        yield from cases(disjunction(claims), variables, conditions + more)
    else:
        yield Case(used_in(variables, formula, *conditions), conditions, formula)


def _denies(formula: Formula) -> bool:
    return isinstance(formula, Not | Equal) or _is_type_test(formula)


def _is_type_test(formula: Formula) -> bool:
    return as_membership(negation(formula)) is not None


def narrowed(case: Case, model: Model) -> Case:
    """With each test of a variable's type moved into its declaration."""
    types, conditions = dict(case.variables), []
    for condition in case.conditions:
        test = as_membership(condition)
        if test and test.name in types and falls_under(test.types, types[test.name], model):
            types[test.name] = test.types
        else:
            conditions.append(condition)
    return Case(tuple(map(Parameter._make, types.items())), tuple(conditions), case.then)


def with_rivals_apart(constraint: Constraint) -> Constraint:
    """A constraint is about different facts, which English says with "another"."""
    needed = list(conjuncts(constraint.guard))
    denied = constraint.facts[-1]
    for fact in constraint.facts[:-1]:
        differing = [pair for pair in zip(fact, denied, strict=False) if pair[0] != pair[1]]
        if fact[0] == denied[0] and len(differing) == 1 and any(map(is_variable, differing[0])):
            needed.append(apart(*differing[0]))
    return replace(constraint, guard=conjunction(dict.fromkeys(needed)))


def as_case(constraint: Constraint) -> Case:
    *facts, denied = map(Atom, constraint.facts)
    guard = with_rivals_apart(constraint).guard
    return Case(constraint.variables, (*facts, *conjuncts(guard)), Not(denied))


def ordered(inequality: Formula) -> Formula:
    assert isinstance(inequality, Not)
    assert isinstance(inequality.part, Equal)
    return apart(inequality.part.left, inequality.part.right)


def denials_last(parts: Sequence[Formula]) -> list[Formula]:
    """Only a clause that affirms can bring a variable in."""
    affirmed = free_variables(And(tuple(part for part in parts if isinstance(part, Atom))))
    late = [p for p in parts if not isinstance(p, Atom) and free_variables(p) & affirmed]
    return [*(part for part in parts if part not in late), *late]
