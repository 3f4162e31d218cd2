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
from bdi_agent.model.model import Model
from bdi_agent.model.plans import ANY
from bdi_agent.model.state import State

# Past this, watching a whole predicate is cheaper than listing its facts.
_MOST_INSTANCES = 256
_MOST_RULES_DEEP = 8


def support(
    formula: Formula, state: State, binding: Binding, through_rules: bool = False
) -> list[Fact]:
    """Stored facts such that, while they keep their values, the formula keeps its own.

    A derived fact rests on every fact of the names that its rules read, unless `through_rules`.
    """
    model = state.model
    if isinstance(formula, Atom):
        if formula.terms[0] not in model.derived:
            return [formula.ground(binding)]
        if through_rules and is_shallow(formula.name, model):
            return _support_by_rules(formula.ground(binding), state)
    if isinstance(formula, Equal):
        return []
    if isinstance(formula, Not):
        return support(formula.part, state, binding, through_rules)
    if isinstance(formula, (And, Or)):
        decisive = isinstance(formula, Or)
        facts: list[Fact] = []
        for part in formula.parts:
            if truth(part, state, binding) is decisive:
                return support(part, state, binding, through_rules)
            facts += support(part, state, binding, through_rules)
        return facts
    if isinstance(formula, Quantified):
        case, certain = next(cases(formula, state, binding), (binding, False))
        if certain:
            return support(formula.body, state, case, through_rules)
        return support_of_all(formula, state, binding)
    return mentions(formula, state, binding)


def is_shallow(name: str, model: Model) -> bool:
    """Whether a derived predicate's rules are few enough to be written out in its place."""
    below = model.derived[name] & model.derived.keys()
    return name not in below and len(below) <= _MOST_RULES_DEEP


def _support_by_rules(fact: Fact, state: State) -> list[Fact]:
    ways = list(state.model.ways_to_derive(fact))
    for body, binding in ways:
        if truth(body, state, binding):
            return support(body, state, binding, through_rules=True)
    return [ground for body, binding in ways for ground in support(body, state, binding)]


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
