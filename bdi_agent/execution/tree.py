"""A plan as a behaviour tree."""

from collections import deque
from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from operator import itemgetter

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Composite

from bdi_agent.events.execution import Change
from bdi_agent.execution.behaviours import Run, Step, has_action, subtree_for
from bdi_agent.execution.table import Table
from bdi_agent.model.plans import (
    ROOT,
    Kind,
    Node,
    Ordering,
    Plan,
    Point,
    end_of,
    is_end,
    node_at,
    start_of,
)
from bdi_agent.model.transitions import unmet


class PlanTree(Composite):
    """Ticks, side by side, each step whose predecessors are past.

    Sequences and parallels cannot express every partial order, so this one composite follows the
    plan's orderings. A tick costs as much as the steps in progress, however long the plan is.
    """

    def __init__(
        self, plan: Plan, run: Run, finished: Collection[int], earlier: "PlanTree | None" = None
    ) -> None:
        """Steps in progress in the `earlier` version go on, if they are still in this one."""
        kept = earlier.in_progress() if earlier else {}
        self._steps = {node: step for node, step in kept.items() if node in plan.by_id}
        """A step gets its subtree only when its turn has come."""
        for top, _ in self._steps.values():
            top.parent = None
        super().__init__(str(plan.nodes[0].formula), [top for top, _ in self._steps.values()])
        self._plan = plan
        self._run = run
        self._position = {point: at for at, point in enumerate(plan.timeline)}
        self._later: dict[Point, list[Ordering]] = {point: [] for point in plan.timeline}
        self._awaited = dict.fromkeys(plan.timeline, 0)
        spans = [Ordering(start_of(n.id), end_of(n.id)) for n in plan.nodes if not n.is_step]
        for ordering in (*plan.orderings, *spans):
            self._later[ordering.before].append(ordering)
            self._awaited[ordering.after] += 1
        self._passed: set[Point] = set()
        self._delayed: list[tuple[float, Point]] = []
        self._due = deque(point for point, awaited in self._awaited.items() if not awaited)
        self._active = [*self._steps]
        self._queues: dict[tuple[str, ...], list[tuple[int, int]]] = {}
        """The actions that are ready, under the resources that they wait for: heaps by position."""
        for step in plan.steps:
            if step.id in finished:
                self._pass(start_of(step.id))
                self._pass(end_of(step.id))

    @property
    def wake_at(self) -> float | None:
        return self._delayed[0][0] if self._delayed else None

    def in_progress(self) -> dict[int, tuple[Behaviour, Step]]:
        active = {node: self._steps[node] for node in self._active}
        return {n: step for n, step in active.items() if step[1].started or n in self._run.attempts}

    def update(self) -> Status:
        if end_of(ROOT) in self._passed:
            return Status.SUCCESS
        return Status.FAILURE if self.status is Status.FAILURE else Status.RUNNING

    def tick(self) -> Iterator[Behaviour]:
        while self._delayed and self._delayed[0][0] <= self._run.workshop.now:
            self._release(heappop(self._delayed)[1])
        passed_before = None
        while passed_before != len(self._passed):
            passed_before = len(self._passed)
            while self._due and self._run.may_start:
                self._arrive(self._due.popleft())
            # Of steps that want the same resource, the planner's first goes first.
            active = [((self._position[start_of(node)], node), None) for node in self._active]
            heads = [(queue[0], resources) for resources, queue in self._queues.items()]
            for (_, node), resources in sorted((*active, *heads), key=itemgetter(0)):
                yield from self._tick_step(node, resources)
        self.status = self.update()
        yield self

    def _tick_step(self, node: int, queued_for: tuple[str, ...] | None) -> Iterator[Behaviour]:
        if node not in self._steps:
            self._steps[node] = _subtree(self._plan.by_id[node], self._run)
            self.add_child(self._steps[node][0])
        self.current_child, leaf = self._steps[node]
        yield from self.current_child.tick()
        if queued_for and (node in self._run.attempts or leaf.status is not Status.RUNNING):
            heappop(self._queues[queued_for])
            self._active.append(node)
            if not self._queues[queued_for]:
                del self._queues[queued_for]
        if leaf.started:
            self._pass(start_of(node))
        if leaf.status is not Status.RUNNING:
            self._active.remove(node)
        if leaf.status is Status.SUCCESS:
            self._pass(end_of(node))
        elif leaf.status is Status.FAILURE:
            self.status = Status.FAILURE

    def _arrive(self, point: Point) -> None:
        node = self._plan.by_id[node_at(point)]
        if node.is_step:
            if not (is_end(point) or point in self._passed or node.id in self._steps):
                self._line_up(node)
            return
        needed = node.formula if is_end(point) else node.context
        if reason := unmet(needed, self._run.workshop.beliefs.state, {}):
            self._run.report(Change.FAILED, node, reason)
            self.status = Status.FAILURE
            return
        self._run.report(Change.ENDED if is_end(point) else Change.STARTED, node)
        self._run.held |= point == end_of(ROOT)
        self._pass(point)

    def _line_up(self, step: Node) -> None:
        model = self._run.workshop.beliefs.state.model
        is_action = step.kind is Kind.ACTION and has_action(model, step.call)
        if resources := is_action and model.resources(step.call):
            entry = self._position[start_of(step.id)], step.id
            heappush(self._queues.setdefault(resources, []), entry)
        else:
            self._active.append(step.id)

    def _pass(self, point: Point) -> None:
        if point in self._passed:
            return
        self._passed.add(point)
        for _, after, delay in self._later[point]:
            if delay:
                heappush(self._delayed, (self._run.workshop.now + delay, after))
            else:
                self._release(after)

    def _release(self, point: Point) -> None:
        self._awaited[point] -= 1
        if not self._awaited[point]:
            self._due.append(point)


def _subtree(node: Node, run: Run) -> tuple[Behaviour, Step]:
    if node.kind is Kind.TABLE:
        table = Table(node, run)
        return table, table
    return subtree_for(node, run)
