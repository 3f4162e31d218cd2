"""What a plan costs and how likely it is to work, so that two can be compared."""

import math
from collections.abc import Iterable, Mapping

from bdi_agent.model.evaluator import number
from bdi_agent.model.facts import Fact
from bdi_agent.model.model import TOTAL_TIME
from bdi_agent.model.plans import Plan
from bdi_agent.model.plans.projection import expectations, project
from bdi_agent.model.state import State

ABOUT_EQUAL = 1.1
"""Between two plans whose chances are within this factor, cost decides."""


def chance_of(assumed: Iterable[tuple[Fact, bool]], likelihoods: Mapping[Fact, float]) -> float:
    """Takes the facts to be independent, and one without a probability to be an even bet."""
    odds = ((likelihoods.get(fact, 0.5), value) for fact, value in assumed)
    return math.prod(true if value else 1 - true for true, value in odds)


def is_better(plan: Plan, other: Plan, state: State, likelihoods: Mapping[Fact, float]) -> bool:
    """Whether it is clearly likelier to work, or about as likely and cheaper."""
    ours, theirs = (
        chance_of((e for node in each.actions for e in expectations(node, state)), likelihoods)
        for each in (plan, other)
    )
    if max(ours, theirs) > ABOUT_EQUAL * min(ours, theirs):
        return ours > theirs
    return plan_cost(plan, state) < plan_cost(other, state)


def plan_cost(plan: Plan, state: State) -> float:
    """The model's metric after the plan, or else its makespan, or else how many actions it has.

    Where the metric cannot be worked out, as for a flawed plan, the cost is infinite.
    """
    model = state.model
    if model.metric is None:
        return _time_taken(plan, state)
    final = state.copy()
    if project(plan, final):
        return math.inf
    final.set(TOTAL_TIME, _time_taken(plan, state))
    value = number(model.metric, final)
    return math.inf if value is None else value


def _time_taken(plan: Plan, state: State) -> float:
    """The plan may be the rest of a longer one, so time counts from its first step."""
    if not any(action.durative for action in state.model.actions.values()):
        return float(len(plan.actions))
    start = min((step.start for step in plan.steps), default=0.0)
    return max((step.start + step.duration for step in plan.steps), default=0.0) - start
