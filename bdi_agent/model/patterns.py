"""Patterns: facts with variables, and the ground facts that they stand for."""

from bdi_agent.model.evaluator import NO_BINDING, instances
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, Binding, Parameter, is_variable, unify
from bdi_agent.model.model import Model


def facts_matching(pattern: Fact, model: Model, binding: Binding = NO_BINDING) -> list[Fact]:
    free = [v for name, v in variables_of(pattern, model).items() if name not in binding]
    return [Atom(pattern).ground(case) for case in instances(free, model, binding)]


def facts_sensed_by(call: Fact, model: Model) -> list[Fact]:
    return [
        fact
        for sensed in model.sensed
        if (binding := unify(Atom(sensed.sensed_by), call)) is not None
        for fact in facts_matching(sensed.pattern, model, binding)
    ]


def covers(general: Fact, specific: Fact) -> bool:
    """Whether every fact of the second pattern is one of the first."""
    return unify(Atom(general), specific) is not None


def overlap(first: Fact, second: Fact) -> bool:
    """Whether one fact might fit both patterns."""
    pairs = zip(first, second, strict=False)
    return all(a == b or is_variable(a) or is_variable(b) for a, b in pairs)


def variables_of(pattern: Fact, model: Model) -> dict[str, Parameter]:
    signature = model.fact_signatures.get(pattern[0], ())
    return {
        term: parameter._replace(name=term)
        for term, parameter in zip(pattern[1:], signature, strict=True)
        if is_variable(term)
    }
