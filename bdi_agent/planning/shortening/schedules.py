"""Trims a plan that needs overlaps or the clock, and so cannot be edited as a sequence."""

from collections.abc import Sequence
from itertools import combinations

from bdi_agent.model.plans import ROOT, Kind, Plan, Point, is_end, node_at
from bdi_agent.model.plans.causality import link
from bdi_agent.model.plans.projection import find_flaw
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.sequences import cost, slack
from bdi_agent.planning.steps import SEPARATION, Step, Task

_ROUNDING = 1e-6


def trimmed(steps: Sequence[Step], task: Task, budget: Budget) -> Sequence[Step]:
    """Leaves out each step in turn, with all that then cannot run, and closes the gaps."""
    left, price = list(steps), cost(steps, task)
    shrinking = True
    while shrinking:
        shrinking = False
        for step in reversed(left):
            if budget.remaining and step in left:
                rest = _survivors([other for other in left if other is not step], task, budget)
                if rest is not None and (less := cost(rest, task)) <= price + slack(rest, task):
                    left, price, shrinking = rest, less, True
    return steps if len(left) == len(steps) else _closed_up(left, task, budget)


def _plan(steps: Sequence[Step], task: Task) -> Plan:
    return assemble(steps, task.goal, task.state, task.elapsed)


def _survivors(steps: list[Step], task: Task, budget: Budget) -> list[Step] | None:
    """The steps that can still run at their times, if they reach the goal."""
    while budget.remaining:
        plan = _plan(steps, task)
        if (flaw := find_flaw(plan, task.state)) is None:
            return steps
        node = plan.by_id[node_at(flaw.point)]
        if node.kind is not Kind.ACTION:
            break
        steps.remove(Step(node.call, node.start, node.duration))
    return None


def _closed_up(steps: list[Step], task: Task, budget: Budget) -> list[Step]:
    """Each step as early as the orderings allow. None gets later, so deadlines are still met."""
    plan = link(_plan(steps, task), task.state)
    if not isinstance(plan, Plan):
        return steps
    points = [point for point in plan.timeline if node_at(point) != ROOT]
    starts = {node.id: node.start if node.kind is Kind.WAIT else 0.0 for node in plan.steps}

    def time(point: Point) -> float:
        return starts[node_at(point)] + (plan.by_id[node_at(point)].duration * is_end(point))

    nodes = {point: plan.by_id[node_at(point)] for point in points}
    old = {point: node.start + node.duration * is_end(point) for point, node in nodes.items()}
    ordered = {(before, after) for before, after, _ in plan.orderings}
    moving = True
    while moving:
        if not budget.remaining:
            return steps
        moving = False
        for before, after in combinations(points, 2):
            # No gap is wider than it was, so the old schedule bounds this search.
            gap, apart = min(SEPARATION, old[after] - old[before]), time(after) - time(before)
            # PDDL forbids more to happen at one instant than our orderings do.
            bound = (before, after) in ordered or abs(apart) < gap - _ROUNDING
            if bound and apart < gap - _ROUNDING:
                starts[node_at(after)] += gap - apart
                moving = True
    earlier = [Step(node.call, starts[node.id], node.duration) for node in plan.actions]
    earlier.sort(key=lambda step: step.start)
    return steps if find_flaw(_plan(earlier, task), task.state) else earlier
