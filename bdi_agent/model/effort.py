"""Refuses a goal or a question whose evaluation would hold up a node for minutes, or for ever."""

from math import prod

from bdi_agent.model.bounds import MOST_COMBINATIONS, MOST_VARIABLES, too_many
from bdi_agent.model.errors import InputError
from bdi_agent.model.formulas import And, Atom, Formula, Or, Quantified, conjuncts, negation
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.syntax import Source


def check_effort(formula: Formula, model: Model, source: Source) -> None:
    def visit(part: Formula, variables: int, combinations: int) -> None:
        if isinstance(part, And | Or):
            for inner in part.parts:
                visit(inner, variables, combinations)
        elif isinstance(part, Quantified):
            if (variables := variables + len(part.variables)) > MOST_VARIABLES:
                raise refusal(too_many("variables", MOST_VARIABLES))
            if (combinations := combinations * _combinations(part, model)) > MOST_COMBINATIONS:
                raise refusal(too_many("combinations of objects", MOST_COMBINATIONS))
            visit(part.body, variables, combinations)

    def refusal(excess: str) -> InputError:
        return InputError(source.fault(0, f"this is {excess}; use fewer variables, or name types"))

    visit(formula, 0, 1)


def _combinations(formula: Quantified, model: Model) -> int:
    """An estimate. Variables that the wanted facts join together count as the widest of them."""
    sizes = {each.name: len(model.objects_of(*each.types)) for each in formula.variables}
    joined = {name: frozenset([name]) for name in sizes}
    for part in conjuncts(negation(formula.body) if formula.universal else formula.body):
        if isinstance(part, Atom):
            names = frozenset().union(*(joined[term] for term in part.terms if term in joined))
            joined |= dict.fromkeys(names, names)
    return prod(max(1, *(sizes[name] for name in names)) for names in set(joined.values()))
