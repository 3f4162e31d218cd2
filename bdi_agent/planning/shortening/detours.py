"""Removes steps that a working plan can do without."""

from collections.abc import Sequence

from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact
from bdi_agent.planning.analysis.outline import Footprint, Outline
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.sequences import (
    advance,
    advance_where_possible,
    cost,
    is_editable,
    is_temporal,
    scheduled,
    slack,
)
from bdi_agent.planning.shortening.schedules import trimmed
from bdi_agent.planning.shortening.shortcuts import with_shortcuts
from bdi_agent.planning.steps import Step, Task

# A longer plan gives the robot enough to do while a thorough search runs in the background.
_LONGEST_FOR_SHORTCUTS = 30
_SECONDS_FOR_TRIMMING = 1.0


def tidied(steps: Sequence[Step], task: Task, budget: Budget) -> Sequence[Step]:
    """The steps without detours, unless that would cost more."""
    if not is_editable((step.call for step in steps), task):
        steps = trimmed(steps, task, budget.share(_SECONDS_FOR_TRIMMING, 0.5))
        if not is_editable((step.call for step in steps), task):
            return steps
    calls = [step.call for step in steps]
    fewer = without_detours(calls, task, budget)
    if len(fewer) <= _LONGEST_FOR_SHORTCUTS:
        fewer = with_shortcuts(fewer, task, budget)
    # Our own schedule leaves a gap after each end, so it survives the rounding of its times.
    if len(fewer) == len(calls) and not is_temporal(task.state.model):
        return steps
    shorter = scheduled(fewer, task)
    return shorter if cost(shorter, task) <= cost(steps, task) + slack(steps, task) else steps


def without_detours(calls: Sequence[Fact], task: Task, budget: Budget) -> list[Fact]:
    """Leaves out each step in turn, with all that then cannot run, if the goal is still reached."""
    left = list(calls)
    outline = Outline(calls, task.goal, task.state.model)
    while budget.remaining:
        before, left = len(left), _sweep(left, outline, task, budget)
        if len(left) == before:
            break
    return left


def _sweep(calls: list[Fact], outline: Outline, task: Task, budget: Budget) -> list[Fact]:
    footprints = outline.footprints
    holding = outline.holding(task.state)
    world = None if outline.exact else task.state.copy()
    steps, at = [footprints[call] for call in calls], 0
    while at < len(calls) and budget.remaining:
        rest = None
        if _still_reaches(steps[at + 1 :], holding, outline.goal):
            if world is None:
                rest = _runnable(calls[at + 1 :], footprints, holding)
            else:
                done, earlier = advance_where_possible(world, calls[at + 1 :])
                rest = done if truth(task.goal, world) else None
                world.restore(earlier)
        if rest is None:
            holding = holding & ~steps[at].takes | steps[at].gives
            if world is not None:
                advance(world, calls[at : at + 1])
            at += 1
        else:
            calls = calls[:at] + rest
            steps = [footprints[call] for call in calls]
    return calls


def _still_reaches(steps: Sequence[Footprint], holding: int, goal: int) -> bool:
    for needs, gives, takes in steps:
        if holding & needs == needs:
            holding = holding & ~takes | gives
    return holding & goal == goal


def _runnable(calls: Sequence[Fact], footprints: dict[Fact, Footprint], holding: int) -> list[Fact]:
    kept = []
    for call in calls:
        needs, gives, takes = footprints[call]
        if holding & needs == needs:
            holding = holding & ~takes | gives
            kept.append(call)
    return kept
