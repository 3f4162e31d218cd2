"""The leaves of a plan's tree. They never block: a tick only looks at what has happened."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.decorators import Decorator

from bdi_agent.events.execution import Change, Report
from bdi_agent.execution.attempt import Attempt
from bdi_agent.execution.workshop import Workshop
from bdi_agent.model.evaluator import truth
from bdi_agent.model.plans import Kind, Node
from bdi_agent.model.transitions import unmet


@dataclass
class Run:
    """What the behaviours of one intention share, across the versions of its plan."""

    workshop: Workshop
    held: bool = True
    ready: bool = False
    """The beliefs are current, and no dropped action is still stopping."""
    attempts: dict[int, Attempt] = field(default_factory=dict)
    reports: list[Report] = field(default_factory=list)

    @property
    def may_start(self) -> bool:
        return self.ready and not self.held

    def report(self, change: Change, node: Node, reason: str = "") -> None:
        self.reports.append(Report(change, node.id, reason))
        if change in (Change.FAILED, Change.REACHED):
            self.held = True


class Step(Behaviour):
    def __init__(self, node: Node, run: Run) -> None:
        super().__init__(str(node))
        self.node = node
        self.run = run
        self.started = False
        """Steps that only need this one to have started may go."""


class Act(Step):
    """Starts its action when the resources are free, and follows the attempt to its end."""

    def __init__(self, node: Node, run: Run) -> None:
        super().__init__(node, run)
        self.attempt = run.attempts.get(node.id)

    def update(self) -> Status:
        if self.attempt is None:
            if not self.run.may_start:
                return Status.RUNNING
            holder = self.run.workshop.holder(self.node)
            if holder and not holder.stuck:
                return Status.RUNNING
            if obstacle := self._obstacle(holder):
                self.run.report(Change.FAILED, self.node, obstacle)
                return Status.FAILURE
            self.attempt = self.run.attempts[self.node.id] = self.run.workshop.begin(self.node)
            self.run.reports.append(Report(Change.STARTED, self.node.id, flux=self.attempt.flux))
        self.started = self.attempt.under_way
        if self.attempt.result is None:
            return Status.RUNNING
        return Status.SUCCESS if self.attempt.result is Change.ENDED else Status.FAILURE

    def _obstacle(self, stuck: Attempt | None) -> str | None:
        if stuck:
            return f"{stuck.node} never confirmed its stop, and still holds what this needs"
        state = self.run.workshop.beliefs.state
        action = state.model.actions[self.node.call[0]]
        return unmet(action.precondition, state, action.bind(self.node.call, self.node.duration))


class Guarded(Decorator):
    """Stops a running action as soon as a condition that it relies on breaks."""

    def __init__(self, act: Act) -> None:
        super().__init__(f"guard {act.name}", act)
        self._act = act

    def tick(self) -> Iterator[Behaviour]:
        attempt = self._act.attempt
        if attempt and (broken := attempt.broken_guard()):
            attempt.stop(Change.FAILED, broken, self._act.run.workshop.now)
        yield from super().tick()

    def update(self) -> Status:
        return self._act.status


class Await(Step):
    """Succeeds when the world makes its formula true."""

    def update(self) -> Status:
        self.started = True
        if not self.run.may_start or not truth(self.node.formula, self.run.workshop.beliefs.state):
            return Status.RUNNING
        self.run.report(Change.ENDED, self.node)
        return Status.SUCCESS


class Refer(Step):
    """Hands an open subgoal back to deliberation, which answers with a new version of the plan."""

    def update(self) -> Status:
        if self.run.may_start:
            self.run.report(Change.REACHED, self.node)
        return Status.RUNNING


def behaviour_for(node: Node, run: Run) -> tuple[Behaviour, Step]:
    """The subtree that runs a step, and its leaf."""
    if node.kind is Kind.ACTION:
        act = Act(node, run)
        return Guarded(act), act
    leaf = Await(node, run) if node.kind is Kind.WAIT else Refer(node, run)
    return leaf, leaf
