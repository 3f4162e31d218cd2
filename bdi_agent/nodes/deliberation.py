"""The `deliberation` node."""

import os
from collections import Counter
from typing import Any, NamedTuple

from bdi_agent.action import Achieve, Plan
from bdi_agent.deliberation.deliberation import Deliberation
from bdi_agent.events.beliefs import Reply
from bdi_agent.events.diagnosis import Diagnosis
from bdi_agent.events.goals import (
    Cancel,
    Conclusion,
    GoalState,
    GoalSummary,
    Notice,
    Outcome,
    Pause,
    Resume,
    Settle,
    Submit,
)
from bdi_agent.events.planning import CancelPlanning, PlanAnswer, PlanRequest, Verdict
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.errors import unknown
from bdi_agent.nodes import actor_topics, topics
from bdi_agent.nodes.base.actions import Client, Server
from bdi_agent.nodes.base.admission import Admission
from bdi_agent.nodes.base.diagnostics import Health, Level, answering
from bdi_agent.nodes.base.mind_shell import MindShell, follow_beliefs
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.base.wire import from_message, to_message
from bdi_agent.nodes.cases import serve_cases
from bdi_agent.nodes.english import EnglishTopics
from bdi_agent.nodes.trace_service import serve_trace
from bdi_agent.srv import CancelGoal, GetAvoided, GetIntentions, Steer


class _Intentions(NamedTuple):
    goals: tuple[GoalSummary, ...]


class DeliberationNode(MindShell):
    def __init__(self) -> None:
        super().__init__("deliberation")
        self._deliberating = deliberation = Deliberation()
        self._admission = Admission()
        self._life = topics.FROM_DELIBERATION + os.urandom(4).hex()
        self._goals = Server(self, Achieve, topics.ACHIEVE, self._submit, self._withdraw, "id", 2.0)
        self._goals.objection = self._objection
        self._planner = planner = Client(self, Plan, topics.PLAN, self._answered)
        self.route(PlanRequest, self._ask_planner)
        self.route(CancelPlanning, lambda cancel: planner.cancel(f"{self._life}-{cancel.id}"))
        self.route(Notice, self._notify)
        self.route(Conclusion, self._conclude)
        self.sent_last = (Notice, Diagnosis, Conclusion)
        self.publish(topics.COMMANDS, needs_listener=True)
        for topic in (topics.NOTICES, topics.CONCLUSIONS, topics.ADOPTED):
            self.publish(topic)
        for topic in (topics.PROGRESS, topics.RAISED_GOALS, topics.HALT):
            self.listen(topic)
        self.publish(actor_topics.LET_DOWN)
        self.publish(topics.DIAGNOSES)
        self.listen(actor_topics.OBSERVED)
        self.listen(actor_topics.APPRAISALS)
        self.listen(actor_topics.ACCOUNTS)
        follow_beliefs(self)
        self.serve(
            GetIntentions,
            topics.GET_INTENTIONS,
            lambda _: _Intentions((*deliberation.ended, *deliberation.summaries())),
        )
        self.serve(GetAvoided, topics.GET_AVOIDED, lambda _: deliberation.avoidances(self.now()))
        self.serve(CancelGoal, topics.CANCEL_GOAL, self._cancel)
        self.serve(Steer, topics.STEER, self._steer)
        serve_cases(self, deliberation)
        serve_trace(self, self.trace)
        self.diagnose("goals", self._health)
        self.diagnose("planner", lambda: answering(planner.server_is_ready(), planner.silence()))
        EnglishTopics(self)
        self.keep(deliberation)

    def _submit(self, id: str, request: Any) -> None:
        try:
            if refusal := self._admission.refusal(request) or self._clash(id, request.goal):
                raise ValueError(refusal)
            wish = from_message(request, Wish)
        except ValueError as error:
            self._conclude(Conclusion(id, Outcome.INVALID, str(error)))
        else:
            self.deliver(Submit(id, wish, request.origin or "a client"))

    def _clash(self, id: str, written: str) -> str:
        """An id stands for one goal, or one goal's answer would be taken for another's."""
        known = self._deliberating
        for goal in (*known.ended, *known.summaries()) if known.knows(id) else ():
            if goal.id == id and goal.goal.lower().split() != written.lower().split():
                return f"the id '{id}' is taken by the goal {goal.goal}; choose another"
        return ""

    def _objection(self, id: str, request: Any) -> Any:
        clash = self._clash(id, request.goal)
        return to_message(Conclusion(id, Outcome.INVALID, clash), Achieve.Result) if clash else None

    def _withdraw(self, id: str) -> None:
        self.deliver(Cancel(id))

    def _held(self) -> list[str]:
        summaries = self._deliberating.summaries()
        return [*dict.fromkeys((*self._goals.open, *(goal.id for goal in summaries)))]

    def _meant(self, written: str) -> str:
        """The goal with this id, or else the only one whose id starts so. Raises LookupError."""
        held = self._held()
        fitting = [id for id in held if id.startswith(written)]
        if not written or written in held:
            return written
        if len(fitting) == 1:
            return fitting[0]
        raise LookupError(
            unknown("goal", written, fitting or held) if held else "there are no goals"
        )

    def _cancel(self, request: Any) -> Reply:
        try:
            id, held = self._meant(request.id), self._held()
        except LookupError as error:
            return Reply(False, str(error))
        self.deliver(Cancel(id))
        return Reply(True, f"cancelled {id or ', '.join(held)}" if held else "there are no goals")

    def _steer(self, request: Any) -> object:
        try:
            id = self._meant(request.id)
        except LookupError as error:
            return Reply(False, str(error))
        orders = {
            Steer.Request.PAUSE: Pause(request.reason),
            Steer.Request.RESUME: Resume(id),
            Steer.Request.DONE: Settle(id, True),
            Steer.Request.NOT_DONE: Settle(id, False),
        }
        if request.order not in orders:
            return Reply(False, unknown("order", request.order, orders))
        return self.deliver(orders[request.order])[-1]

    def _notify(self, notice: Notice) -> None:
        if notice.id in self._goals.open:
            self._goals.feedback(notice.id, to_message(notice, Achieve.Feedback))

    def _conclude(self, conclusion: Conclusion) -> None:
        if conclusion.id in self._goals.open:
            achieved = conclusion.outcome.state is GoalState.ACHIEVED
            self._goals.finish(conclusion.id, to_message(conclusion, Achieve.Result), achieved)

    def _ask_planner(self, request: PlanRequest) -> None:
        goal = to_message(request, Plan.Goal)
        goal.key = f"{self._life}-{request.id}"
        self._planner.send(goal.key, goal)

    def _answered(self, key: str, status: int, result: Any) -> None:
        if result.verdict:
            self.deliver(from_message(result, PlanAnswer))
        else:
            id = int(key.rpartition("-")[2])
            self.deliver(PlanAnswer(id, Verdict.NOT_FOUND, reason="the planner gave no answer"))

    def _health(self) -> Health:
        states = Counter(str(goal.state) for goal in self._deliberating.summaries())
        hindrance = self._deliberating.hindrance
        words = ", ".join(f"{count} {state}" for state, count in states.items()) or "no goals"
        return Health(Level.WARN if hindrance else Level.OK, hindrance or words, states)


def main() -> int:
    return run(DeliberationNode)


if __name__ == "__main__":
    raise SystemExit(main())
