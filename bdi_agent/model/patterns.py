"""The ground facts that a pattern with variables stands for."""

from bdi_agent.model.evaluator import NO_BINDING, instances
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, Binding, is_variable
from bdi_agent.model.model import Model


def facts_matching(pattern: Fact, model: Model, binding: Binding = NO_BINDING) -> list[Fact]:
    signature = model.predicates.get(pattern[0]) or model.functions.get(pattern[0], ())
    free = {
        term: parameter._replace(name=term)
        for term, parameter in zip(pattern[1:], signature, strict=True)
        if is_variable(term) and term not in binding
    }
    return [Atom(pattern).ground(case) for case in instances([*free.values()], model, binding)]
