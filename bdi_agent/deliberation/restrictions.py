"""Narrows the model that a plan is made and checked in, so that no planner needs to know why."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bdi_agent.model.actions import Action
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import TRUE, And, Equal, Formula, conjunction, negation
from bdi_agent.model.methods import Method
from bdi_agent.model.model import Model


class Ban(NamedTuple):
    """A method that has failed for this task or fact."""

    method: str
    subject: Fact


@lru_cache(maxsize=16)
def restricted(model: Model, keep: Formula, bans: tuple[Ban, ...]) -> Model:
    """With `keep` in the goal as well, it holds in every state of a plan."""
    if keep != TRUE:
        model = replace(model, actions={n: _keeping(a, keep) for n, a in model.actions.items()})
    if bans:
        model = replace(model, methods=tuple(_barred(method, bans) for method in model.methods))
    return model


def _keeping(action: Action, keep: Formula) -> Action:
    invariant = conjunction((action.invariant, keep)) if action.durative else TRUE
    return replace(
        action, precondition=conjunction((action.precondition, keep)), invariant=invariant
    )


def _barred(method: Method, bans: tuple[Ban, ...]) -> Method:
    exceptions = [
        negation(And(tuple(map(Equal, method.head.terms[1:], ban.subject[1:]))))
        for ban in bans
        if ban.method == method.name
    ]
    return replace(method, context=conjunction((method.context, *exceptions)))
