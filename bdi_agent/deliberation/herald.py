"""A goal's state as its clients know it, and the notices that tell them."""

from bdi_agent.deliberation.mind import Mind
from bdi_agent.events.goals import Conclusion, GoalState, Happening, Notice, Outcome
from bdi_agent.model.methods import Subtask
from bdi_agent.model.model import Model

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


def task_in_words(step: Subtask, model: Model) -> str:
    """A contingency plan is a task whose name the user never wrote."""
    for warning in model.diagnosis.forewarnings:
        if step.call and any(plan.task[0] == step.call.name for plan in warning.contingencies):
            return f"by the contingency plan of {warning.method or warning.call[0]}"
    return str(step.call or step.goal)


class Herald:
    def __init__(self, id: str, mind: Mind) -> None:
        self.state, self.reason = GoalState.WAITING, ""
        self._id = id
        self._mind = mind

    def enter(self, state: GoalState) -> None:
        """Without a notice."""
        self.state, self.reason = state, ""

    def tell(self, happening: Happening, text: str, steps: tuple[str, ...]) -> None:
        if happening in _STATES:
            news = _STATES[happening], "" if happening is Happening.STARTED else text
            if happening is Happening.WAITING and news == (self.state, self.reason):
                return
            self.state, self.reason = news
        self._mind.outbox.append(Notice(self._id, self.state, happening, text, steps))

    def restate(self, steps: tuple[str, ...]) -> None:
        happening = _RESTATED.get(self.state, Happening.PLANNED)
        reason = self.reason or ("for its turn" if happening is Happening.WAITING else "")
        self._mind.outbox.append(Notice(self._id, self.state, happening, reason, steps))

    def conclude(self, outcome: Outcome, reason: str) -> None:
        self.state, self.reason = outcome.state, reason
        self._mind.outbox.append(Conclusion(self._id, outcome, reason))
