"""Chooses between mending an old plan and planning afresh."""

from collections.abc import Sequence
from contextlib import suppress

from bdi_agent.model.facts import Fact
from bdi_agent.planning.budget import Budget, OutOfTimeError
from bdi_agent.planning.mending import mended
from bdi_agent.planning.search import search_closed
from bdi_agent.planning.sequences import achieves, after_running, is_cheaper, scheduled, without
from bdi_agent.planning.serial import without_durations
from bdi_agent.planning.shortening.detours import without_detours
from bdi_agent.planning.shortening.optimum import proved_cheapest
from bdi_agent.planning.steps import Found, Task, solved

_SECONDS_FOR_MENDING = 0.5
_SECONDS_FOR_A_SECOND_OPINION = 0.5
# With no more objects than this, planning afresh is as quick as mending.
_SMALL_WORLD = 12
_SHORT_PLAN = 12
# The work of showing that no plan is cheaper grows steeply with the number of steps.
_QUICK_TO_PROVE = 8


def repair(old: Sequence[Fact], running: Sequence[Fact], task: Task, budget: Budget) -> Found:
    """Steps to the goal, which begin with the running calls where that costs nothing."""
    found = _cheapest(old, task, budget)
    if not found.solved or task.coming or sorted(found.calls[: len(running)]) == sorted(running):
        return found
    if (later := after_running(running, task)) is None:
        return found
    brief = budget.share(_SECONDS_FOR_A_SECOND_OPINION, 0.5)
    onward = _cheapest(without(old, running), later, brief)
    if not onward.solved or not achieves(onward.calls, later):
        return found
    unbroken = solved(scheduled([*running, *onward.calls], task))
    return found if is_cheaper(found.steps, unbroken.steps, task) else unbroken


def _cheapest(old: Sequence[Fact], task: Task, budget: Budget) -> Found:
    if not old or task.coming:
        return search_closed(task, budget)
    best = proved_cheapest(task, budget) if len(old) <= _QUICK_TO_PROVE else None
    if best and _keeps(best.calls, old):
        return best
    patched = _patched(old, task, budget)
    if patched is None:
        return best or search_closed(task, budget)
    grown = len(patched.steps) > len(old) + max(2, len(old) // 10)
    # A bridge to the old plan's next step may be a long way round, which only its cost shows.
    brief = task.state.model.metric is not None and len(old) <= _SHORT_PLAN
    if best or grown or brief or len(task.state.model.objects) <= _SMALL_WORLD:
        fresh = best or search_closed(task, budget.share(_SECONDS_FOR_A_SECOND_OPINION, 0.5))
        if fresh.solved and is_cheaper(fresh.steps, patched.steps, task):
            return fresh
    return patched


def _keeps(calls: Sequence[Fact], old: Sequence[Fact]) -> bool:
    """Whether they have all the old calls, in the old order."""
    ahead = iter(calls)
    return all(call in ahead for call in old)


def _patched(old: Sequence[Fact], task: Task, budget: Budget) -> Found | None:
    plain = without_durations(task)
    with suppress(OutOfTimeError):
        calls = mended(old, plain or task, budget.share(_SECONDS_FOR_MENDING, 0.3))
        if calls is not None and (plain is None or achieves(calls, task)):
            return solved(scheduled(without_detours(calls, task, budget), task))
    return None
