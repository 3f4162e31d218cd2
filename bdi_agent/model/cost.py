"""What a plan costs, so that two can be compared."""

import math

from bdi_agent.model.evaluator import number
from bdi_agent.model.model import TOTAL_TIME
from bdi_agent.model.plans import Plan
from bdi_agent.model.projection import project
from bdi_agent.model.state import State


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
