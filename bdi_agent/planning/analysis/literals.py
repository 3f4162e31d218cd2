"""The parts of conditions that are plain facts or their negations."""

from collections.abc import Iterator
from typing import TypeAlias

from bdi_agent.model.evaluator import NO_BINDING, instances
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    And,
    Atom,
    Binding,
    Formula,
    Not,
    Parameter,
    Quantified,
    atoms,
    is_variable,
    unify,
)
from bdi_agent.model.model import Model

Literal: TypeAlias = tuple[Fact, bool]
"""A stored fact, perhaps with variables, and the value that it is to have."""


def literals(formula: Formula, model: Model, binding: Binding = NO_BINDING) -> Iterator[Literal]:
    """Literals that must hold for the formula to. Those of derived predicates are left out."""
    if found := as_literal(formula, model):
        yield found[0].ground(binding), found[1]
    elif isinstance(formula, And):
        for part in formula.parts:
            yield from literals(part, model, binding)
    elif isinstance(formula, Quantified) and formula.universal:
        for instance in instances(formula.variables, model, binding):
            yield from literals(formula.body, model, instance)


def as_literal(formula: Formula, model: Model) -> tuple[Atom, bool] | None:
    atom = formula.part if isinstance(formula, Not) else formula
    if isinstance(atom, Atom) and atom.name not in model.derived:
        return atom, atom is formula
    return None


def is_static(formula: Formula, model: Model) -> bool:
    return model.changeable.isdisjoint(atom.name for atom in atoms(formula))


def match(
    pattern: Atom, fact: Fact, variables: tuple[Parameter, ...], model: Model
) -> dict[str, str] | None:
    """As `unify`, minding types. Of two variables with one name, the later counts."""
    binding = unify(pattern, fact)
    if binding is None:
        return None
    types = {variable.name: variable.types for variable in variables}
    settled = {name: value for name, value in binding.items() if not is_variable(value)}
    fits = all(value in model.objects_of(*types[name]) for name, value in settled.items())
    return settled if fits else None


def could_equal(first: Fact, second: Fact) -> bool:
    """Whether two facts might be one, were their variables filled in."""
    if first[0] != second[0]:
        return False
    for one, other in zip(first, second, strict=True):
        if one != other and not is_variable(one) and not is_variable(other):
            return False
    return True
