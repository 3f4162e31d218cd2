"""Finds steps that reach a goal."""

from bdi_agent.model.evaluator import truth
from bdi_agent.model.formulas import Formula
from bdi_agent.model.state import State
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.engine import Strategy, Task, first_plan
from bdi_agent.planning.steps import Found, solved


def search(state: State, goal: Formula, budget: Budget, elapsed: float = 0.0) -> Found:
    """Leaves the state as it is. A spent budget gives TIMEOUT, and raises nothing."""
    if truth(goal, state):
        return solved(())
    return first_plan(Task(state, goal, elapsed), budget, Strategy.LANDMARKS)
