"""One intention's open request to the planner."""

from dataclasses import dataclass, field

from bdi_agent.deliberation.mind import Mind
from bdi_agent.events.planning import CancelPlanning, PlanAnswer, PlanRequest, Purpose
from bdi_agent.model.facts import Fact

# Seconds past its own time limit after which a planner is taken to be gone.
_PLANNER_GRACE = 5.0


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
