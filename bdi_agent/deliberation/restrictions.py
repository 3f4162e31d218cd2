"""Narrows the model that a plan is made and checked in, so that no planner needs to know why."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bdi_agent.deliberation.recovery.precautions import Restraint
from bdi_agent.model.actions import Action
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    TRUE,
    And,
    Equal,
    Formula,
    conjunction,
    is_variable,
    literal,
    negation,
)
from bdi_agent.model.methods import Method
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Kind


class Ban(NamedTuple):
    """A method that has failed for this task or fact."""

    method: str
    subject: Fact


@lru_cache(maxsize=16)
def restricted(
    model: Model, keep: Formula, bans: tuple[Ban, ...], restraints: tuple[Restraint, ...] = ()
) -> Model:
    """With `keep` in the goal as well, it holds in every state of a plan."""
    if keep != TRUE:
        model = replace(model, actions={n: _keeping(a, keep) for n, a in model.actions.items()})
    if bans:
        model = replace(model, methods=tuple(_barred(method, bans) for method in model.methods))
    if restraints:
        deepened = {restraint.deepened for restraint in restraints}
        model = replace(
            model,
            actions={name: _restrained(a, restraints) for name, a in model.actions.items()},
            methods=tuple(_in_full(m) if m.name in deepened else m for m in model.methods),
        )
    return model


def _restrained(action: Action, restraints: tuple[Restraint, ...]) -> Action:
    needs = [literal(f, bool(v)) for r in restraints if r.action == action.name for f, v in r.needs]
    for pattern in (p for r in restraints for p in r.barred if p[0] == action.name):
        pairs = zip(action.variables, pattern[1:], strict=True)
        needs.append(negation(And(tuple(Equal(v, t) for v, t in pairs if not is_variable(t)))))
    if not needs:
        return action
    return replace(action, precondition=conjunction((action.precondition, *needs)))


def _in_full(method: Method) -> Method:
    """A call of its own task stays postponed, since that is how a loop goes round."""
    steps = tuple(
        replace(step, postponed=False)
        if step.kind is Kind.SUBGOAL and not (step.call and step.call.name == method.head.name)
        else step
        for step in method.body.subtasks
    )
    return replace(method, body=replace(method.body, subtasks=steps))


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
