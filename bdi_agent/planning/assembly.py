"""Turns steps into the one plan shape."""

from collections import deque
from collections.abc import Collection, Sequence
from itertools import count

from bdi_agent.events.planning import PlanRequest
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula, conjunction, literal
from bdi_agent.model.model import Timed
from bdi_agent.model.plans import (
    ROOT,
    Kind,
    Node,
    Plan,
    Point,
    end_of,
    in_order,
    node_at,
    root_for,
    start_of,
)
from bdi_agent.model.plans.projection import find_flaw
from bdi_agent.model.state import State
from bdi_agent.planning.steps import Step, Task, are_apart, end_time


def assemble(
    steps: Sequence[Step],
    goal: Formula,
    state: State,
    elapsed: float = 0.0,
    request: PlanRequest | None = None,
) -> Plan:
    """The steps under one root, with a wait for each timed fact that falls within the plan.

    A request says how to number them: a step that its old plan has too keeps its id.
    """
    task = Task(state, goal, elapsed)
    request = request or PlanRequest(0, state.model, ())
    ids = count(request.first_id)
    nodes = [root_for(goal)]
    kept_ids = _kept_ids(steps, request.old_plan, request.running)
    nodes += [_action(step, kept or next(ids)) for step, kept in zip(steps, kept_ids, strict=True)]
    coming = task.coming
    if not coming and (not any(step.duration for step in steps) or are_apart(steps)):
        return in_order(nodes)
    end = end_time(steps)
    waits = [_wait(timed, next(ids)) for timed in coming]
    # The goal itself may have to wait for the clock.
    for until in sorted({end, *(timed.time for timed in coming if timed.time > end)}):
        plan, works = _interleaved(nodes, [wait for wait in waits if wait.start <= until], task)
        if works:
            break
    return plan


def _action(step: Step, node_id: int) -> Node:
    node = Node(node_id, ROOT, Kind.ACTION, step.call, start=step.start, duration=step.duration)
    if not step.expected:
        return node
    findings = conjunction(literal(*each) for each in step.expected)
    return node._replace(formula=findings, senses=tuple(fact for fact, _ in step.expected))


def _kept_ids(steps: Sequence[Step], old_plan: Plan, running: Collection[int]) -> list[int | None]:
    """An action under way keeps its id, and so goes on, only at the beginning of the plan."""
    under_way = {node.call: node.id for node in old_plan.actions if node.id in running}
    waiting: dict[Fact, deque[int]] = {}
    for node in old_plan.actions:
        if node.id not in running:
            waiting.setdefault(node.call, deque()).append(node.id)
    first_end = min((step.start + step.duration for step in steps), default=0.0)
    ids: list[int | None] = []
    beginning = True
    for call, start, _, _ in steps:
        if call in under_way and (beginning or start < first_end):
            ids.append(under_way.pop(call))
        else:
            beginning = False
            ids.append(waiting[call].popleft() if waiting.get(call) else None)
    return ids


def _wait(timed: Timed, node_id: int) -> Node:
    formula = literal(timed.fact, False if timed.value is None else timed.value)
    return Node(node_id, ROOT, Kind.WAIT, formula=formula, start=timed.time)


def _interleaved(nodes: Sequence[Node], waits: Sequence[Node], task: Task) -> tuple[Plan, bool]:
    """The plan in the order of its schedule, and whether it works."""
    # At one instant, what was under way ends, then the clock acts, and then the rest starts.
    instants: dict[Point, tuple[float, int]] = {}
    for node in (*waits, *nodes[1:]):
        turn = 1 if node.kind is Kind.WAIT else 2
        instants[start_of(node.id)] = round(node.start, 6), turn
        instants[end_of(node.id)] = (
            round(node.start + node.duration, 6),
            0 if node.duration else turn,
        )
    points = sorted(instants, key=instants.__getitem__)
    for _ in range(len(points) + 1):
        plan = Plan((*nodes, *waits), (start_of(ROOT), *points, end_of(ROOT)))
        flaw = find_flaw(plan, task.state)
        if flaw is None or flaw.point not in instants:
            break
        # A schedule does not say in which order simultaneous points come, so try this one last.
        instant, culprit = instants[flaw.point], node_at(flaw.point)
        reordered = sorted(
            points, key=lambda p: (instants[p], instants[p] == instant and node_at(p) == culprit)
        )
        if reordered == points:
            break
        points = reordered
    return plan, flaw is None
