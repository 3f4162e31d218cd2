"""A plan in progress: what is past, what is running, and whether the rest still works."""

from collections.abc import Iterable
from typing import NamedTuple

from bdi_agent.deliberation.monitor import Monitor
from bdi_agent.events.execution import Change, Report
from bdi_agent.model.facts import Assignment, Fact, Value
from bdi_agent.model.plans import NO_PLAN, ROOT, Kind, Node, Plan, Point, end_of, node_at, start_of
from bdi_agent.model.projection import find_flaw, project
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
        self._passed: set[Point] = set()
        self._monitor = Monitor(NO_PLAN)

    @property
    def complete(self) -> bool:
        return end_of(ROOT) in self._passed

    @property
    def kept(self) -> dict[int, Fact]:
        """The running actions that the plan goes on with."""
        return {
            id: action.node.call for id, action in self.running.items() if id in self.plan.by_id
        }

    def follow(self, plan: Plan) -> None:
        self.plan, self._passed, self._monitor = plan, set(), Monitor(plan)
        self.steps_left = len(plan.steps)
        for node in self.kept:
            self._pass(start_of(node))

    def node(self, id: int) -> Node | None:
        return self.running[id].node if id in self.running else self.plan.by_id.get(id)

    def rest(self) -> Plan:
        return self.plan.remainder(self._passed)

    def pending(self) -> list[Node]:
        return [step for step in self.plan.steps if start_of(step.id) not in self._passed]

    def record(self, report: Report, node: Node) -> list[Fact]:
        """Take in a report. Returns the facts that must now be checked against the plan."""
        if report.change is Change.STARTED:
            if node.kind is Kind.ACTION:
                self.running[node.id] = Running(node, report.flux)
                self.used_ids.add(node.id)
            return self._pass(start_of(node.id))
        ended = self.running.pop(node.id, None)
        settled = [fact for fact, _ in ended.flux] if ended else []
        if report.change is Change.ENDED and node.id in self.plan.by_id:
            self.steps_left -= node.is_step
            return [*settled, *self._pass(start_of(node.id)), *self._pass(end_of(node.id))]
        if node.is_step:
            self._passed.discard(start_of(node.id))
        return settled

    def flux(self) -> dict[Fact, Value]:
        """The facts that running actions are changing, with the values from before the first."""
        return dict(pair for action in reversed(self.running.values()) for pair in action.flux)

    def before_running(self, beliefs: State) -> State:
        """A copy of the beliefs, as if the running actions had not begun."""
        state = beliefs.copy()
        state.restore(self.flux())
        return state

    def after_running(self, beliefs: State) -> tuple[State, Plan] | None:
        """The state expected once the running actions end, and the plan from there, if it works."""
        state = self.before_running(beliefs)
        points = tuple(point for point in self.plan.timeline if node_at(point) in self.running)
        rest = self.plan.remainder(self._passed.union(points))
        if project(Plan(self.plan.nodes, points), state, self.running) or find_flaw(rest, state):
            return None
        return state, rest

    def threat(self, facts: Iterable[Fact], beliefs: State) -> str | None:
        """Why the rest of the plan may not work, now that these facts have changed."""
        flux = self.flux()
        steady = [fact for fact in facts if fact not in flux]
        if broken := self._monitor.broken_link(steady, beliefs):
            return broken
        if self._monitor.needs_projection(steady, beliefs):
            flaw = project(self.rest(), self.before_running(beliefs), self.running)
            return flaw.reason if flaw else None
        return None

    def _pass(self, point: Point) -> list[Fact]:
        self._passed.add(point)
        return self._monitor.advance(point)
