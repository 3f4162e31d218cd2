"""Plans as bare sequences of calls, each action whole and alone: the form that is easy to edit."""

import math
from bisect import bisect, insort
from collections.abc import Iterable, Sequence

from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.model import Model
from bdi_agent.model.plans import ROOT, Plan, node_at
from bdi_agent.model.plans.causality import link
from bdi_agent.model.plans.cost import plan_cost
from bdi_agent.model.plans.projection import find_flaw
from bdi_agent.model.state import State
from bdi_agent.model.transitions import perform, shortest_duration
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.serial import is_serial
from bdi_agent.planning.steps import SEPARATION, Step, Task, are_apart, end_time


def is_temporal(model: Model) -> bool:
    return bool(model.timed) or any(action.durative for action in model.actions.values())


def advance(state: State, calls: Iterable[Fact]) -> dict[Fact, Value] | None:
    """Perform all the calls, or none. `State.restore` of the result undoes them."""
    earlier: dict[Fact, Value] = {}
    for call in calls:
        if (changed := perform(call, state)) is None:
            state.restore(earlier)
            return None
        for fact, value in changed.items():
            earlier.setdefault(fact, value)
    return earlier


def after_running(running: Sequence[Fact], task: Task) -> Task | None:
    """The task once these calls have ended; None if they cannot be performed."""
    later = task._replace(state=task.state.copy())
    return None if advance(later.state, running) is None else later


def without(calls: Iterable[Fact], unwanted: Iterable[Fact]) -> list[Fact]:
    """Only the first of each unwanted call goes."""
    rest = list(calls)
    for call in unwanted:
        rest.remove(call)
    return rest


def advance_where_possible(
    state: State, calls: Iterable[Fact]
) -> tuple[list[Fact], dict[Fact, Value]]:
    """Perform the calls that can be performed. Returns those, and what undoes them."""
    done = []
    earlier: dict[Fact, Value] = {}
    for call in calls:
        if (changed := perform(call, state)) is not None:
            done.append(call)
            for fact, value in changed.items():
                earlier.setdefault(fact, value)
    return done, earlier


def achieves(calls: Iterable[Fact], task: Task) -> bool:
    earlier = advance(task.state, calls)
    if earlier is None:
        return False
    reached = truth(task.goal, task.state)
    task.state.restore(earlier)
    return bool(reached)


def is_editable(calls: Iterable[Fact], task: Task) -> bool:
    """Whether a working plan also works as a sequence: it needs neither overlaps nor the clock."""
    model = task.state.model
    return not is_temporal(model) or (not task.coming and achieves(calls, task))


def scheduled(calls: Sequence[Fact], task: Task) -> list[Step]:
    """A working sequence as steps, each durative one as early as the others allow."""
    state = task.state
    if not is_temporal(state.model):
        return [Step(call) for call in calls]
    one_by_one: list[Step] = []
    world, clock = state.copy(), 0.0
    for call in calls:
        action = state.model.actions[call[0]]
        one_by_one.append(Step(call, clock, shortest_duration(action, world, action.bind(call))))
        clock += one_by_one[-1].duration + SEPARATION
        perform(call, world)
    if is_serial(state.model):
        return one_by_one
    linked = link(assemble(one_by_one, task.goal, state), state)
    return _earliest(linked) if isinstance(linked, Plan) else one_by_one


def _earliest(plan: Plan) -> list[Step]:
    awaited: dict[int, list[int]] = {node.id: [] for node in plan.nodes}
    for before, after, _ in plan.orderings:
        if node_at(before) != ROOT:
            awaited[node_at(after)].append(node_at(before))
    ends: dict[int, float] = {}
    instants: list[float] = []
    steps = []
    for node in plan.actions:
        start = max((ends[other] + SEPARATION for other in awaited[node.id]), default=0.0)
        # PDDL forbids more to happen at one instant than our orderings do.
        while _is_taken(start, instants) or _is_taken(start + node.duration, instants):
            start += SEPARATION
        ends[node.id] = start + node.duration
        insort(instants, start)
        insort(instants, ends[node.id])
        steps.append(Step(node.call, start, node.duration))
    return sorted(steps, key=lambda step: step.start)


def _is_taken(instant: float, taken: Sequence[float]) -> bool:
    near = 0.99 * SEPARATION
    return bisect(taken, instant - near) != bisect(taken, instant + near)


def cost(steps: Sequence[Step], task: Task) -> float:
    """What steps that work as a sequence, or came from the engine, cost as a plan."""
    model = task.state.model
    if model.metric is None and not model.functions and not model.timed:
        if not is_temporal(model):
            return len(steps)
        if are_apart(steps):
            return end_time(steps) - steps[0].start if steps else 0.0
    plan = assemble(steps, task.goal, task.state, task.elapsed)
    # With a metric, working out the cost finds any flaw.
    flawed = model.metric is None and find_flaw(plan, task.state)
    return math.inf if flawed else plan_cost(plan, task.state)


def slack(steps: Sequence[Step], task: Task) -> float:
    """Differences in cost up to this come from rounding, or from the gaps in a schedule."""
    return 1e-6 + (SEPARATION * len(steps) if is_temporal(task.state.model) else 0.0)


def is_cheaper(steps: Sequence[Step], than: Sequence[Step], task: Task) -> bool:
    return cost(steps, task) < cost(than, task) - slack(than, task)
