"""Searches the whole of a task for ever cheaper plans. In a tiny world that soon ends."""

import math
from collections.abc import Iterator
from functools import lru_cache

from bdi_agent.events.planning import Verdict
from bdi_agent.model.model import TOTAL_COST, Model
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.engine import Strategy, better_plans
from bdi_agent.planning.sequences import achieves, is_temporal, scheduled
from bdi_agent.planning.serial import without_durations
from bdi_agent.planning.steps import NO_PROOF, Found, Task, solved

_MOST_FACTS_THAT_CHANGE = 40
_SECONDS_FOR_A_PROOF = 0.02


def cheaper_plans(task: Task, budget: Budget) -> Iterator[Found]:
    """As `better_plans`, but spares the engine the timing of actions that cannot overlap."""
    plain = without_durations(task, priced=True)
    for found in better_plans(plain or task, budget, Strategy.PORTFOLIO):
        yield _timed(found, task) if plain else found


def proved_cheapest(task: Task, budget: Budget) -> Found | None:
    """None unless the world is so small that the proof is quicker than any other search."""
    if not _is_tiny((without_durations(task, priced=True) or task).state.model):
        return None
    best, proved = cheapest_in_time(task, budget.share(_SECONDS_FOR_A_PROOF, 0.1))
    return best if best.solved and proved else None


def cheapest_in_time(task: Task, budget: Budget) -> tuple[Found, bool]:
    """The last plan of a search that repeats exactly, and whether there is none cheaper."""
    plain = without_durations(task, priced=True)
    *plans, ending = better_plans(plain or task, budget, Strategy.LANDMARKS)
    best = plans[-1] if plans else ending
    return _timed(best, task) if plain else best, ending.verdict is Verdict.UNSOLVABLE


def _timed(found: Found, task: Task) -> Found:
    if not found.solved:
        return found
    return solved(scheduled(found.calls, task)) if achieves(found.calls, task) else NO_PROOF


@lru_cache(maxsize=8)
def _is_tiny(model: Model) -> bool:
    changing = model.changeable - model.derived.keys() - {TOTAL_COST[0]}
    if is_temporal(model) or not changing.isdisjoint(model.functions):
        return False
    facts = sum(
        math.prod(len(model.objects_of(*parameter.types)) for parameter in model.predicates[name])
        for name in changing
    )
    return facts <= _MOST_FACTS_THAT_CHANGE
