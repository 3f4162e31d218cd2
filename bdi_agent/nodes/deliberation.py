"""The `deliberation` node."""

from typing import Any, NamedTuple

from bdi_agent.action import Achieve, Plan
from bdi_agent.deliberation.deliberation import Deliberation
from bdi_agent.events.beliefs import Reply
from bdi_agent.events.goals import (
    Cancel,
    Conclusion,
    GoalState,
    GoalSummary,
    Notice,
    Outcome,
    Submit,
)
from bdi_agent.events.planning import CancelPlanning, PlanAnswer, PlanRequest, Verdict
from bdi_agent.model.errors import unknown
from bdi_agent.model.wishes import Wish
from bdi_agent.nodes import topics
from bdi_agent.nodes.actions import Client, Server
from bdi_agent.nodes.shell import Shell, run
from bdi_agent.nodes.wire import from_message, to_message
from bdi_agent.srv import CancelGoal, GetIntentions

_ID_LENGTH = 6


class _Intentions(NamedTuple):
    goals: tuple[GoalSummary, ...]


class DeliberationNode(Shell):
    def __init__(self) -> None:
        super().__init__("deliberation")
        self._deliberating = deliberation = Deliberation()
        self._keys: dict[str, str] = {}
        """The action server's key for each goal's id."""
        self._goals = Server(self, Achieve, topics.ACHIEVE, self._submit, self._withdraw)
        planner = Client(self, Plan, topics.PLAN, self._answered)
        self.route(PlanRequest, lambda ask: planner.send(ask.id, to_message(ask, Plan.Goal)))
        self.route(CancelPlanning, lambda cancel: planner.cancel(cancel.id))
        self.route(Notice, self._notify)
        self.route(Conclusion, self._conclude)
        self.publish(topics.NOTICES)
        self.publish(topics.CONCLUSIONS)
        self.publish(topics.COMMANDS, needs_listener=True)
        self.listen(topics.PROGRESS)
        self.listen(topics.RAISED_GOALS)
        self.follow_beliefs()
        self.serve(
            GetIntentions,
            topics.GET_INTENTIONS,
            lambda _: _Intentions((*deliberation.ended, *deliberation.summaries())),
        )
        self.serve(CancelGoal, topics.CANCEL_GOAL, self._cancel)
        self.host(deliberation)

    def _submit(self, key: str, request: Any) -> None:
        # The start of the action's own id is short enough to type.
        id = key[:_ID_LENGTH] if key[:_ID_LENGTH] not in self._keys else key
        self._keys[id] = key
        try:
            wish = from_message(request, Wish)
        except ValueError as error:
            self._conclude(Conclusion(id, Outcome.INVALID, str(error)))
        else:
            self.deliver(Submit(id, wish))

    def _withdraw(self, key: str) -> None:
        self.deliver(Cancel(key if key in self._keys else key[:_ID_LENGTH]))

    def _cancel(self, request: Any) -> Reply:
        held = [*dict.fromkeys((*self._keys, *(g.id for g in self._deliberating.summaries())))]
        if not held:
            return Reply(not request.id, "there are no goals")
        if request.id and request.id not in held:
            return Reply(False, unknown("goal", request.id, held))
        self.deliver(Cancel(request.id))
        return Reply(True, f"cancelled {request.id or ', '.join(held)}")

    def _notify(self, notice: Notice) -> None:
        if notice.id in self._keys:
            self._goals.feedback(self._keys[notice.id], to_message(notice, Achieve.Feedback))

    def _conclude(self, conclusion: Conclusion) -> None:
        if conclusion.id not in self._keys:
            return
        achieved = conclusion.outcome.state is GoalState.ACHIEVED
        result = to_message(conclusion, Achieve.Result)
        self._goals.finish(self._keys.pop(conclusion.id), result, achieved)

    def _answered(self, id: int, status: int, result: Any) -> None:
        if result.verdict:
            self.deliver(from_message(result, PlanAnswer))
        else:
            self.deliver(PlanAnswer(id, Verdict.NOT_FOUND, reason="the planner gave no answer"))


def main() -> int:
    return run(DeliberationNode)


if __name__ == "__main__":
    raise SystemExit(main())
