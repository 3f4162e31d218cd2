"""A goal's state as its clients know it, and the notices that tell them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bdi_agent.deliberation.mind import Mind
from bdi_agent.events.goals import Conclusion, GoalState, GoalSummary, Happening, Notice, Outcome
from bdi_agent.model.declared.wishes import GoalKind
from bdi_agent.model.methods import Subtask
from bdi_agent.model.model import Model

if TYPE_CHECKING:
    from bdi_agent.deliberation.goal import Goal

_STATES = {
    Happening.WAITING: GoalState.WAITING,
    Happening.PLANNING: GoalState.PLANNING,
    Happening.REPLANNING: GoalState.PLANNING,
    Happening.SUSPENDED: GoalState.SUSPENDED,
    Happening.STARTED: GoalState.ACTIVE,
}
_RESTATED = {
    GoalState.WAITING: Happening.WAITING,
    GoalState.PLANNING: Happening.PLANNING,
    GoalState.SUSPENDED: Happening.SUSPENDED,
}


def _task_in_words(step: Subtask, model: Model) -> str:
    """A contingency plan is a task whose name the user never wrote."""
    for warning in model.diagnosis.forewarnings:
        if step.call and any(plan.task[0] == step.call.name for plan in warning.contingencies):
            return f"by the contingency plan of {warning.method or warning.call[0]}"
    return str(step.call or step.goal)


class Herald:
    def __init__(self, goal: Goal, mind: Mind) -> None:
        self.state, self.reason = GoalState.WAITING, ""
        self._goal, self._id = goal, goal.id
        self._mind = mind

    def enter(self, state: GoalState) -> None:
        """Without a notice."""
        self.state, self.reason = state, ""

    def summary(self) -> GoalSummary:
        goal, wish = self._goal, self._goal.wish
        course = goal.current.course if goal.current else None
        running = tuple(map(str, course.under_way())) if course else ()
        steps = tuple(map(str, course.pending())) if course and not goal.blocked else ()
        kind = GoalKind.PERFORM if goal.aim.tasks.subtasks else wish.kind
        identity = goal.id, " ".join(wish.goal.split()), kind, wish.priority, goal.request.origin
        return GoalSummary(*identity, self.state, self.reason, running, steps)

    def wait_for(self, other: Goal) -> None:
        if self.state is not GoalState.SUSPENDED:
            self.tell(Happening.WAITING, f"for goal {other.id}")

    def tell(self, happening: Happening, text: str, steps: tuple[str, ...] = ()) -> None:
        if not text and happening in (Happening.PLANNING, Happening.CLEANING_UP):
            text = self._subject()
        if happening in _STATES:
            news = _STATES[happening], "" if happening is Happening.STARTED else text
            if happening is Happening.WAITING and news == (self.state, self.reason):
                return
            self.state, self.reason = news
        self._mind.outbox.append(Notice(self._id, self.state, happening, text, steps))

    def restate(self) -> None:
        """For a client that has attached again."""
        summary = self.summary()
        steps = summary.running + summary.steps
        happening = _RESTATED.get(self.state, Happening.PLANNED)
        reason = self.reason or ("for its turn" if happening is Happening.WAITING else "")
        self._mind.outbox.append(Notice(self._id, self.state, happening, reason, steps))

    def conclude(self, outcome: Outcome, reason: str) -> None:
        self.state, self.reason = outcome.state, reason
        self._mind.outbox.append(Conclusion(self._id, outcome, reason))

    def _subject(self) -> str:
        assert self._goal.current
        means, model = self._goal.current.means, self._mind.model
        return " ".join(_task_in_words(s, model) for s in means.tasks.subtasks) or str(means.goal)
