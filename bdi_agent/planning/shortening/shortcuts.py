"""Makes one step of two, where a route goes by way of a place that it does not need."""

from collections.abc import Sequence
from itertools import product

from bdi_agent.model.facts import Fact
from bdi_agent.model.transitions import perform
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.sequences import achieves
from bdi_agent.planning.steps import Task

_MOST_ARGUMENTS = 6


def with_shortcuts(calls: Sequence[Fact], task: Task, budget: Budget) -> list[Fact]:
    """Two calls of one action in a row become one, whose arguments are a mix of theirs."""
    left = list(calls)
    here = task._replace(state=task.state.copy())
    at = 0
    while at + 1 < len(left) and budget.remaining:
        first, second = left[at : at + 2]
        mixes: list[Fact] = []
        if first[0] == second[0] and len(first) <= _MOST_ARGUMENTS + 1 and _lead_on(first, second):
            mixes = list(product(*map(dict.fromkeys, zip(first, second, strict=True))))
        if mix := next((mix for mix in mixes if achieves([mix, *left[at + 2 :]], here)), None):
            left[at : at + 2] = [mix]
        else:
            perform(first, here.state)
            at += 1
    return left


def _lead_on(first: Fact, second: Fact) -> bool:
    """Whether an object changes its role between them, as a destination becomes an origin."""
    return any(a != b and a in second for a, b in zip(first, second, strict=True))
