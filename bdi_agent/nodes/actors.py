"""The `actors` node."""

import os
import time
from itertools import count
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.qos import QoSProfile
from rclpy.task import Future
from std_msgs.msg import Empty

from bdi_agent import srv
from bdi_agent.action import Plan
from bdi_agent.actors.actors import Actors
from bdi_agent.events.actors import (
    AboutActor,
    Account,
    ActorAnswer,
    Attend,
    Imagine,
    Imagined,
    Intentions,
    IntentionsWanted,
    Verb,
)
from bdi_agent.events.beliefs import SnapshotWanted
from bdi_agent.events.goals import Cancel
from bdi_agent.events.planning import PlanAnswer, Verdict
from bdi_agent.model.errors import unknown
from bdi_agent.nodes import actor_topics, topics
from bdi_agent.nodes.base.actions import Client
from bdi_agent.nodes.base.admission import QUEUE_DEPTH, Admission
from bdi_agent.nodes.base.gate import Gate
from bdi_agent.nodes.base.mind_shell import MindShell, follow_beliefs
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.base.wire import from_message, to_message

_SECONDS_FOR_INTENTIONS = 2.0


class ActorsNode(MindShell):
    def __init__(self) -> None:
        super().__init__("actors")
        self._life = os.urandom(4).hex()
        self._admission = Admission()
        self._numbers = count(1)
        self._askers: dict[int, Any] = {}
        self._following = False
        self._planner = Client(self, Plan, topics.PLAN, self._planned)
        self._intentions = self.create_client(srv.GetIntentions, topics.GET_INTENTIONS)
        self._asked: tuple[float, Any] | None = None
        self._deliberation = Gate(self, self._intentions.service_is_ready, 1)
        cancelling = self.create_client(srv.CancelGoal, topics.CANCEL_GOAL)
        self.route(Cancel, lambda goal: cancelling.call_async(srv.CancelGoal.Request(id=goal.id)))
        self.route(SnapshotWanted, self._follow)
        self.route(IntentionsWanted, self._ask_for_intentions)
        self.route(Imagine, self._imagine)
        self.route(ActorAnswer, lambda answer: self._askers.pop(answer.id).set_result(answer))
        self.route(Account, lambda account: self.get_logger().info(account.reason))
        self.each_second.append(self._give_up_on_intentions)
        for topic in (actor_topics.APPRAISALS, actor_topics.ACCOUNTS):
            self.publish(topic)
        self.publish(topics.RAISED_GOALS, needs_listener=True)
        self.listen(actor_topics.OBSERVED)
        self.listen(actor_topics.LET_DOWN)
        self.create_subscription(Empty, topics.RELOADED, lambda _: self.deliver(Attend()), 1)
        self.create_service(
            srv.AboutActor,
            actor_topics.ABOUT,
            self._answer,
            qos_profile=QoSProfile(depth=QUEUE_DEPTH),
            callback_group=ReentrantCallbackGroup(),
        )
        self.keep(Actors())
        if self.parameter("attend", True, "Follow the beliefs even before a first request"):
            self.deliver(Attend())

    def _follow(self, wanted: SnapshotWanted) -> None:
        """Until now, no change of the beliefs has cost this node anything."""
        if not self._following:
            self._following = True
            self.listen(topics.CONCLUSIONS)
            follow_beliefs(self)  # Its route comes after this one, and gets the same event.

    async def _answer(self, request: Any, response: Any) -> Any:
        refusal = self._admission.refusal(request)
        if not refusal and request.verb not in list(Verb):
            refusal = unknown("verb", request.verb, Verb)
        answer = ActorAnswer(0, False, refusal)
        if not refusal:
            id = next(self._numbers)
            coming = self._askers[id] = Future(executor=self.executor)
            self.deliver(AboutActor(Verb(request.verb), request.actor, request.text, id))
            answer = await coming
        return to_message(answer, srv.AboutActor.Response)

    def _ask_for_intentions(self, _: IntentionsWanted) -> None:
        def ask() -> None:
            if self._asked:
                future = self._intentions.call_async(srv.GetIntentions.Request())
                future.add_done_callback(self._take_intentions)
                self._asked = self._asked[0], future

        self._asked = time.monotonic(), None
        self._deliberation.submit(ask)

    def _take_intentions(self, future: Any) -> None:
        if self._asked and self._asked[1] is future:
            self._asked = None
            self.deliver(from_message(future.result(), Intentions))

    def _give_up_on_intentions(self) -> None:
        """Without deliberation, acts can still be recognised."""
        if self._asked and time.monotonic() - self._asked[0] > _SECONDS_FOR_INTENTIONS:
            future, self._asked = self._asked[1], None
            self._intentions.remove_pending_request(future)
            self.deliver(Intentions(()))

    def _imagine(self, imagine: Imagine) -> None:
        goal = to_message(imagine.request, Plan.Goal)
        goal.key = f"{topics.IN_BACKGROUND}{self._life}-{imagine.request.id}"
        self._planner.send(goal.key, goal)

    def _planned(self, key: str, status: int, result: Any) -> None:
        id = int(key.rpartition("-")[2])
        silence = PlanAnswer(id, Verdict.NOT_FOUND, reason="the planner gave no answer")
        self.deliver(Imagined(from_message(result, PlanAnswer) if result.verdict else silence))


def main() -> int:
    return run(ActorsNode)


if __name__ == "__main__":
    raise SystemExit(main())
