"""One intention's conversations with the executor and with the planner."""

from dataclasses import dataclass, field, replace

from bdi_agent.deliberation.mind import Mind
from bdi_agent.events.execution import Command, Order, Progress
from bdi_agent.events.planning import CancelPlanning, PlanAnswer, PlanRequest, Purpose
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import TRUE, Formula
from bdi_agent.model.plans import NO_PLAN, Plan

# Seconds past its own time limit after which a planner is taken to be gone.
_PLANNER_GRACE = 5.0


class ExecutorLine:
    def __init__(self, intention: str, mind: Mind) -> None:
        self.held = True
        """The executor will start nothing, and has reported all that it did start."""
        self._intention = intention
        self._mind = mind
        self._sent = 0
        self._last_run = 0
        self._order = Order.STOP

    @property
    def stopped(self) -> bool:
        return self._order is Order.STOP

    def run(self, plan: Plan, keep: Formula) -> None:
        self._send(Order.RUN, replace(plan, links=()), keep)
        self.held, self._last_run = False, self._sent

    def hold(self) -> None:
        if self._order is Order.RUN:
            self._send(Order.HOLD)

    def stop(self) -> None:
        if self._order is not Order.STOP:
            self._send(Order.STOP)

    def take(self, progress: Progress) -> None:
        self.held = progress.held and progress.command >= self._last_run

    def _send(self, order: Order, plan: Plan = NO_PLAN, keep: Formula = TRUE) -> None:
        self._sent, self._order = self._sent + 1, order
        revision = self._mind.beliefs.revision
        self._mind.outbox.append(Command(self._intention, self._sent, order, revision, plan, keep))


@dataclass
class Question:
    """A request to the planner, and what has happened since it was sent."""

    request: PlanRequest
    asked_at: float
    optional: bool = False
    """The present plan works, and is replaced only by a cheaper one."""
    unrestricted: bool = False
    """There is no plan that respects the other goals, and this asks only whether they are why."""
    assumed_done: frozenset[int] = frozenset()
    finished: list[Fact] = field(default_factory=list)
    answer: PlanAnswer | None = None

    @property
    def in_background(self) -> bool:
        return self.request.purpose is Purpose.IMPROVE

    @property
    def overdue_at(self) -> float | None:
        if self.answer or self.in_background:
            return None
        return self.asked_at + self.request.timeout + _PLANNER_GRACE

    def withdraw(self, mind: Mind) -> None:
        if self.answer is None:
            mind.outbox.append(CancelPlanning(self.request.id))
