"""A plan in progress: what is past, what is running, and whether the rest still works."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bdi_agent.deliberation.monitor import Monitor
from bdi_agent.events.execution import Change, Report
from bdi_agent.model.facts import Assignment, Fact, Value
from bdi_agent.model.plans import (
    NO_PARENT,
    NO_PLAN,
    ROOT,
    Kind,
    Node,
    Plan,
    Point,
    end_of,
    node_at,
    start_of,
)
from bdi_agent.model.plans.projection import find_flaw, project
from bdi_agent.model.state import State


class Running(NamedTuple):
    node: Node
    flux: tuple[Assignment, ...]


class Course:
    def __init__(self) -> None:
        self.plan = NO_PLAN
        self.running: dict[int, Running] = {}
        """Every action under way, also one that the plan has dropped and that is still stopping."""
        self.used_ids: set[int] = set()
        """Of actions that have ever started."""
        self.steps_left = 0
        self.passed: set[Point] = set()
        self.reached = 0
        """So many points at the start of the timeline are all passed."""
        self.beyond: set[Point] = set()
        """The other points that are."""
        self._monitor = Monitor(NO_PLAN)

    @property
    def complete(self) -> bool:
        return end_of(ROOT) in self.passed

    @property
    def kept(self) -> dict[int, Fact]:
        """The running actions that the plan goes on with."""
        return {
            id: action.node.call for id, action in self.running.items() if id in self.plan.by_id
        }

    def follow(self, plan: Plan) -> None:
        self.plan, self.passed, self._monitor = plan, set(), Monitor(plan)
        self.steps_left, self.reached, self.beyond = len(plan.steps), 0, set()
        for node in self.kept:
            self._pass(start_of(node))

    def restore(self, plan: Plan, reached: int, beyond: Iterable[Point]) -> None:
        """After a restart, when any of its actions may have been tried."""
        self.follow(plan)
        for point in (*plan.timeline[:reached], *beyond):
            self._pass(point)
        self.steps_left -= sum(end_of(step.id) in self.passed for step in plan.steps)
        self.used_ids.update(action.id for action in plan.actions)

    def node(self, report: Report) -> Node | None:
        if report.call:
            return Node(report.node, NO_PARENT, Kind.ACTION, report.call)
        running = self.running.get(report.node)
        return running.node if running else self.plan.by_id.get(report.node)

    def rest(self) -> Plan:
        return self.plan.remainder(self.passed)

    def under_way(self) -> list[Node]:
        tables = (
            s for s in self.plan.steps if s.kind is Kind.TABLE and start_of(s.id) in self.passed
        )
        unfinished = (table for table in tables if end_of(table.id) not in self.passed)
        return [*unfinished, *(action.node for action in self.running.values())]

    def pending(self) -> list[Node]:
        return [step for step in self.plan.steps if start_of(step.id) not in self.passed]

    def record(self, report: Report, node: Node) -> list[Fact]:
        """Take in a report. Returns the facts that must now be checked against the plan."""
        if report.change is Change.STARTED:
            if node.kind is Kind.ACTION:
                self.running[node.id] = Running(node, report.flux)
                self.used_ids.add(node.id)
            return self._pass(start_of(node.id)) if node.id >= 0 else []
        ended = self.running.pop(node.id, None)
        settled = [fact for fact, _ in ended.flux] if ended else []
        if report.change is Change.ENDED and node.id in self.plan.by_id:
            self.steps_left -= node.is_step
            return [*settled, *self._pass(start_of(node.id)), *self._pass(end_of(node.id))]
        if node.is_step and node.id > 0:
            self.passed.discard(start_of(node.id))
            self.reached, self.beyond = 0, set(self.passed)
            self._catch_up()
        return settled

    def is_enclosed(self, node: Node) -> bool:
        """Whether an action has to end before one that is running does."""
        ends = {(end_of(node.id), end_of(other)) for other in self.running}
        return bool(ends) and any(ordering[:2] in ends for ordering in self.plan.orderings)

    def is_windfall(self, facts: Iterable[Fact], beliefs: State) -> bool:
        return self._monitor.is_windfall(facts, beliefs)

    def suspects_among(
        self, facts: Iterable[Fact], beliefs: State
    ) -> tuple[list[Fact], list[Fact]]:
        """Those that plainly break the plan, and all those that may."""
        flux, monitor = self.flux(), self._monitor
        suspects = [f for f in facts if f not in flux and monitor.relies_on(f, beliefs)]
        return [fact for fact in suspects if monitor.breaks_a_link([fact], beliefs)], suspects

    def flux(self) -> dict[Fact, Value]:
        """The facts that running actions are changing, with the values from before the first."""
        return dict(pair for action in reversed(self.running.values()) for pair in action.flux)

    def after_running(self, state: State) -> Plan | None:
        """Take the state past the running actions. Returns the plan from there, if it works."""
        points = tuple(point for point in self.plan.timeline if node_at(point) in self.running)
        rest = self.plan.remainder(self.passed.union(points))
        flaw = project(Plan(self.plan.nodes, points), state, self.running) or find_flaw(rest, state)
        return None if flaw else rest

    def is_threatened(self, facts: Sequence[Fact], beliefs: State) -> bool:
        """Whether the rest of the plan may not work, now that these facts have changed."""
        if self._monitor.breaks_a_link(facts, beliefs):
            return True
        if not self._monitor.needs_projection(facts, beliefs):
            return False
        state = beliefs.copy()
        state.restore(self.flux())
        return project(self.rest(), state, self.running) is not None

    def _pass(self, point: Point) -> list[Fact]:
        if point not in self.passed:
            self.passed.add(point)
            self.beyond.add(point)
            self._catch_up()
        return self._monitor.advance(point)

    def _catch_up(self) -> None:
        timeline = self.plan.timeline
        while self.reached < len(timeline) and timeline[self.reached] in self.beyond:
            self.beyond.remove(timeline[self.reached])
            self.reached += 1
