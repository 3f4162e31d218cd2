"""Whether a model has words for what was made with an earlier one."""

from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.model import Model


def has_fact(model: Model, fact: Fact) -> bool:
    """Whether it is a fact that can be stored."""
    if not fact or fact[0] in model.derived:
        return False
    signature = model.fact_signatures.get(fact[0])
    return signature is not None and len(signature) == len(fact) - 1 and model.has_objects_of(fact)


def can_hold(model: Model, fact: Fact, value: Value) -> bool:
    return has_fact(model, fact) and (
        value is None or isinstance(value, bool) != (fact[0] in model.functions)
    )


def is_well_typed(model: Model, fact: Fact) -> bool:
    """For a fact that the model has."""
    signature = model.fact_signatures.get(fact[0], ())
    return all(
        name in model.objects_of(*p.types) for p, name in zip(signature, fact[1:], strict=True)
    )


def has_call(model: Model, call: Fact) -> bool:
    """Of an action or a task."""
    signature = model.callables.get(call[0])
    return signature is not None and len(signature) == len(call) - 1 and model.has_objects_of(call)


def is_watched(model: Model, fact: Fact) -> bool:
    """Whether a sensor reports it without the agent's doing anything."""
    return model.is_sensed(fact) and not model.sensing_calls(fact)


def redefined(earlier: Model, model: Model) -> frozenset[str]:
    """The actions and methods that the later model has changed or dropped."""
    if model.actions is earlier.actions and model.methods is earlier.methods:
        return frozenset()
    methods = {method.name: method for method in model.methods}
    names = [name for name, old in earlier.actions.items() if model.actions.get(name) != old]
    return frozenset((*names, *(m.name for m in earlier.methods if methods.get(m.name) != m)))
