"""Durative actions as plain ones, for a robot that can only do one thing at a time."""

from dataclasses import replace
from functools import lru_cache

from bdi_agent.model.actions import Action, Operation
from bdi_agent.model.formulas import Atom, Formula, conjunction, conjuncts, negation
from bdi_agent.model.model import Model

_SWITCHES = (Operation.ADD, Operation.DELETE)


@lru_cache(maxsize=8)
def without_durations(model: Model) -> Model | None:
    """None unless some action is durative, and no two can overlap.

    Two parameters may name one object, which this ignores, so check a plan in the real model.
    """
    actions = model.actions.values()
    held = [{r for r in model.settings_of(a.name).uses if r[0] != "?"} for a in actions]
    durative = [action for action in actions if action.durative]
    if model.timed or not durative or not set.intersection(*held):
        return None
    effects = (effect for action in durative for effect in action.all_effects)
    if any(effect.scope or effect.operation not in _SWITCHES for effect in effects):
        return None
    plain = {a.name: _whole(a) if a.durative else a for a in actions}
    return replace(model, actions=plain, metric=None)


def _whole(action: Action) -> Action:
    def literal(target: Atom, operation: Operation) -> Formula:
        return target if operation is Operation.ADD else negation(target)

    provided = {literal(effect.target, effect.operation) for effect in action.start_effects}
    later = conjuncts(conjunction((action.invariant, action.end_condition)))
    needed = conjunction((action.precondition, *(part for part in later if part not in provided)))
    last = (*action.effects, *action.end_effects)
    lasting = (e for e in action.start_effects if all(e.target != end.target for end in last))
    return Action(action.name, action.parameters, needed, (*lasting, *last))
