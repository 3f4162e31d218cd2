"""Durative actions as plain ones, for a robot that can only do one thing at a time."""

from dataclasses import replace
from functools import lru_cache

from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.formulas import Atom, Formula, Number, conjunction, conjuncts, negation
from bdi_agent.model.model import TOTAL_COST, TOTAL_TIME, Model
from bdi_agent.planning.steps import Task

_SWITCHES = (Operation.ADD, Operation.DELETE)


@lru_cache(maxsize=8)
def is_serial(model: Model) -> bool:
    """Whether all actions hold one resource, so that no two can overlap."""
    held = [{r for r in model.settings_of(name).uses if r[0] != "?"} for name in model.actions]
    return bool(held and set.intersection(*held))


def without_durations(task: Task, priced: bool = False) -> Task | None:
    """None unless some action is durative, and no two can overlap.

    If `priced`, the cheapest plan is the quickest; None if the model's metric is another.
    Two parameters may name one object, which this ignores, so check a plan in the real model.
    """
    model = (_priced if priced else _plain)(task.state.model)
    return None if model is None else task.within(model)


@lru_cache(maxsize=8)
def _plain(model: Model) -> Model | None:
    actions = model.actions.values()
    durative = [action for action in actions if action.durative]
    if model.timed or not durative or not is_serial(model):
        return None
    effects = (effect for action in durative for effect in action.all_effects)
    if any(effect.scope or effect.operation not in _SWITCHES for effect in effects):
        return None
    plain = {a.name: _whole(a) if a.durative else a for a in actions}
    return replace(model, actions=plain, metric=None)


@lru_cache(maxsize=8)
def _priced(model: Model) -> Model | None:
    plain, bounds = _plain(model), {name: a.duration or () for name, a in model.actions.items()}
    if (
        not plain
        or model.metric not in (None, Atom(TOTAL_TIME))
        or TOTAL_COST[0] in model.functions
    ):
        return None
    if any(bound.operator != "=" for each in bounds.values() for bound in each):
        return None
    prices = {name: each[0].right if each else Number(0.0) for name, each in bounds.items()}
    if len(set(prices.values())) == 1 and all(isinstance(p, Number) for p in prices.values()):
        return plain
    total = Atom(TOTAL_COST)
    actions = {
        name: replace(a, effects=(*a.effects, Effect(Operation.INCREASE, total, prices[name])))
        for name, a in plain.actions.items()
    }
    functions = {**model.functions, total.name: ()}
    return replace(plain, actions=actions, functions=functions, metric=total)


def _whole(action: Action) -> Action:
    def literal(target: Atom, operation: Operation) -> Formula:
        return target if operation is Operation.ADD else negation(target)

    provided = {literal(effect.target, effect.operation) for effect in action.start_effects}
    later = conjuncts(conjunction((action.invariant, action.end_condition)))
    needed = conjunction((action.precondition, *(part for part in later if part not in provided)))
    last = (*action.effects, *action.end_effects)
    lasting = (e for e in action.start_effects if all(e.target != end.target for end in last))
    return Action(action.name, action.parameters, needed, (*lasting, *last))
