"""Which facts a formula's truth rests on."""

from math import prod

from bdi_agent.model.evaluator import cases, instances, truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    And,
    Atom,
    Binding,
    Equal,
    Expression,
    Formula,
    Not,
    Or,
    Quantified,
    atoms,
    is_variable,
)
from bdi_agent.model.plans import ANY
from bdi_agent.model.state import State

# Past this, watching a whole predicate is cheaper than listing its facts.
_MOST_INSTANCES = 256


def support(formula: Formula, state: State, binding: Binding) -> list[Fact]:
    """Stored facts such that, while they keep their values, the formula keeps its own."""
    if isinstance(formula, Atom) and formula.terms[0] not in state.model.derived:
        return [formula.ground(binding)]
    if isinstance(formula, Equal):
        return []
    if isinstance(formula, Not):
        return support(formula.part, state, binding)
    if isinstance(formula, (And, Or)):
        decisive = isinstance(formula, Or)
        facts: list[Fact] = []
        for part in formula.parts:
            if truth(part, state, binding) is decisive:
                return support(part, state, binding)
            facts += support(part, state, binding)
        return facts
    if isinstance(formula, Quantified):
        case, certain = next(cases(formula, state, binding), (binding, False))
        if certain:
            return support(formula.body, state, case)
        return support_of_all(formula, state, binding)
    return mentions(formula, state, binding)


def support_of_all(formula: Quantified, state: State, binding: Binding) -> list[Fact]:
    """The support of the body, for every value of the variables."""
    model = state.model
    if prod(len(model.objects_of(*v.types)) for v in formula.variables) > _MOST_INSTANCES:
        return mentions(formula, state, {})
    return [
        fact
        for instance in instances(formula.variables, model, binding)
        for fact in support(formula.body, state, instance)
    ]


def mentions(item: Formula | Expression, state: State, binding: Binding) -> list[Fact]:
    """Every stored fact that could bear on it, in any state."""
    facts: list[Fact] = []
    for atom in atoms(item):
        fact = atom.ground(binding)
        if atom.name in state.model.derived or any(map(is_variable, fact)):
            facts += [(name, ANY) for name in state.model.base_names(atom.name)]
        else:
            facts.append(fact)
    return facts
