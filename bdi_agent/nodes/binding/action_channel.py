"""Our goals on one action server, which may refuse, hang, die or restart at any moment.

It speaks the action protocol itself, because rclpy's client cannot cancel a goal that it has no
answer for, or that an earlier process sent.
"""

import hashlib
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from action_msgs.msg import GoalStatus, GoalStatusArray
from action_msgs.srv import CancelGoal
from rclpy.qos import qos_profile_action_status_default
from unique_identifier_msgs.msg import UUID

from bdi_agent.binding.events import CallEnded, SkillFeedback, StartCall
from bdi_agent.events.skills import SkillOutcome
from bdi_agent.model.declared.bindings import REJECTED, Way
from bdi_agent.nodes.binding.guard import cancel_request
from bdi_agent.nodes.binding.performer import Poll, Workbench
from bdi_agent.nodes.binding.results import Judge

_SECONDS_TO_REPEAT = 0.5
_QUESTIONS_TO_A_NEWCOMER = 6
_ACTIVE = (GoalStatus.STATUS_ACCEPTED, GoalStatus.STATUS_EXECUTING, GoalStatus.STATUS_CANCELING)
_FAILURES = {
    GoalStatus.STATUS_SUCCEEDED: "",
    GoalStatus.STATUS_CANCELED: "was cancelled by another",
    GoalStatus.STATUS_ABORTED: "aborted",
}


@dataclass(eq=False)
class _Goal:
    start: StartCall
    message: Any
    judge: Judge
    give_up_at: float
    id: bytes = b""
    """Empty while the server cannot have it."""
    answer_by: float = 0.0
    accepted: bool = False
    rejected: bool = False
    stopping: bool = False
    repeat_at: float = 0.0
    servers: set[bytes] = field(default_factory=set)
    """Those that were there when it was sent."""
    met: set[bytes] = field(default_factory=set)
    questions_left: int = 0
    requests: list[tuple[Any, Any]] = field(default_factory=list)


class ActionChannel:
    def __init__(self, bench: Workbench, name: str, kind: Any, way: Way) -> None:
        node, protocol = bench.node, kind.Impl
        self._bench, self._name, self.kind = bench, name, kind
        # Every goal's id ends in this, so that a later run knows what an earlier one left.
        # It must not begin with it, because servers shorten ids.
        self._mark = hashlib.sha256(f"bdi {node.get_namespace()}".encode()).digest()[:6]
        self._goals: dict[str, _Goal] = {}
        self._strays: dict[bytes, Any] = {}
        self._sweep_at = 0.0
        self._send = node.create_client(protocol.SendGoalService, f"{name}/_action/send_goal")
        self._result = node.create_client(protocol.GetResultService, f"{name}/_action/get_result")
        self._cancel = node.create_client(CancelGoal, f"{name}/_action/cancel_goal")
        self._status = node.create_subscription(
            GoalStatusArray,
            f"{name}/_action/status",
            self._hear_status,
            qos_profile_action_status_default,
        )
        if way is Way.DELEGATE:
            topic = f"{name}/_action/feedback"
            node.create_subscription(protocol.FeedbackMessage, topic, self._hear_feedback, 10)
        self._poll = Poll(node, self._advance_all)
        if bench.guard:
            bench.guard.expect_goals(name)

    @property
    def ready(self) -> bool:
        clients = (self._send, self._result, self._cancel)
        return all(client.service_is_ready() for client in clients) and bool(self._servers())

    def start(self, start: StartCall, message: Any, judge: Judge) -> None:
        give_up_at = time.monotonic() + start.call.patience
        self._goals[start.attempt] = _Goal(start, message, judge, give_up_at)
        self._poll.now()

    def stop(self, attempt: str) -> None:
        if goal := self._goals.get(attempt):
            goal.stopping, goal.repeat_at = True, 0.0
            self._poll.now()

    def _servers(self) -> set[bytes]:
        found = self._bench.node.get_publishers_info_by_topic(self._status.topic_name)
        return {bytes(server.endpoint_gid) for server in found}

    def _advance_all(self) -> bool:
        now = time.monotonic()
        if self._strays and now >= self._sweep_at:
            self._sweep(now)
        for goal in list(self._goals.values()):
            if not goal.id:
                self._offer(goal, now)
            elif goal.accepted:
                self._watch(goal, now)
            elif now >= goal.answer_by:
                self._fail(goal, f"did not answer within {goal.start.call.patience:g} s")
        return bool(self._goals or self._strays)

    def _offer(self, goal: _Goal, now: float) -> None:
        if goal.stopping:
            self._end(goal, CallEnded(goal.start.attempt, SkillOutcome.STOPPED))
        elif now >= goal.give_up_at and goal.rejected:
            self._fail(goal, "rejected the goal", REJECTED)
        elif now >= goal.give_up_at:
            self._fail(goal, "will not stop an earlier goal" if self._strays else "has no server")
        elif now >= goal.repeat_at and not self._strays and self.ready:
            goal.id = os.urandom(16 - len(self._mark)) + self._mark
            goal.servers, goal.met = self._servers(), self._servers()
            goal.answer_by = now + goal.start.call.patience
            assert self._bench.guard
            self._bench.guard.hold_goal(goal.start.attempt, self._name, goal.id)
            request = self._send.srv_type.Request(goal_id=_uuid(goal), goal=goal.message)
            self._ask(goal, self._send, request, self._answered)

    def _answered(self, goal: _Goal, answer: Any) -> None:
        if answer.accepted:
            self._accepted(goal)
        elif any(lesson.code == REJECTED for lesson in goal.start.call.lessons):
            self._fail(goal, "rejected the goal", REJECTED)
        else:
            # Nothing has happened yet, and a server that is starting up refuses everything.
            goal.id, goal.rejected = b"", True
            goal.repeat_at = time.monotonic() + _SECONDS_TO_REPEAT
        self._poll.now()

    def _accepted(self, goal: _Goal) -> None:
        if not goal.accepted:
            goal.accepted, goal.repeat_at = True, 0.0
            self._ask_result(goal)

    def _watch(self, goal: _Goal, now: float) -> None:
        servers = self._servers()
        if servers.isdisjoint(goal.servers):
            self._end(goal, goal.start.lost("lost its server"))
            return
        # DDS misses a killed server for many seconds. Its successor can say that the goal is lost.
        if servers - goal.met:
            goal.met |= servers
            goal.questions_left = _QUESTIONS_TO_A_NEWCOMER
        if now < goal.repeat_at:
            return
        goal.repeat_at = now + _SECONDS_TO_REPEAT
        if goal.stopping:
            self._forget(goal, self._cancel)
            self._ask(goal, self._cancel, cancel_request(goal.id), lambda *_: None)
        if goal.questions_left:
            goal.questions_left -= 1
            self._ask_result(goal)

    def _ask_result(self, goal: _Goal) -> None:
        request = self._result.srv_type.Request(goal_id=_uuid(goal))
        self._ask(goal, self._result, request, self._finished)

    def _finished(self, goal: _Goal, answer: Any) -> None:
        if answer.status not in _FAILURES:
            self._end(goal, goal.start.lost("has restarted, and lost the goal"))
        elif goal.stopping and answer.status != GoalStatus.STATUS_SUCCEEDED:
            self._end(goal, CallEnded(goal.start.attempt, SkillOutcome.STOPPED))
        else:
            excusable = answer.status == GoalStatus.STATUS_ABORTED and goal.start.call.may_abort
            failure = _FAILURES[answer.status]
            self._end(goal, goal.judge.ending(goal.start, answer.result, failure, excusable))

    def _hear_status(self, message: Any) -> None:
        statuses = {bytes(s.goal_info.goal_id.uuid): s.status for s in message.status_list}
        for goal in self._goals.values():
            # The status makes up for an answer that was lost.
            if (status := statuses.pop(goal.id, None)) is not None:
                self._accepted(goal)
                if status not in _ACTIVE:
                    goal.questions_left = _QUESTIONS_TO_A_NEWCOMER
                    goal.repeat_at = time.monotonic() + _SECONDS_TO_REPEAT
        left = {id for id, s in statuses.items() if s in _ACTIVE and id.endswith(self._mark)}
        if self._bench.guard:
            for id in self._strays.keys() - left:
                self._drop_stray(id)
            for id in left - self._strays.keys():
                self._strays[id], self._sweep_at = None, 0.0
            self._poll.now()

    def _sweep(self, now: float) -> None:
        """Cancel goals of ours that no attempt waits for."""
        self._sweep_at = now + _SECONDS_TO_REPEAT
        for id, asked in list(self._strays.items()):
            answer = asked.result() if asked and asked.done() else None
            self._drop_stray(id)
            unknown = answer and answer.return_code == answer.ERROR_UNKNOWN_GOAL_ID
            if not unknown and self._servers():
                self._strays[id] = self._cancel.call_async(cancel_request(id))

    def _drop_stray(self, id: bytes) -> None:
        if asked := self._strays.pop(id):
            self._cancel.remove_pending_request(asked)

    def _hear_feedback(self, message: Any) -> None:
        for goal in self._goals.values():
            if goal.id == bytes(message.goal_id.uuid):
                self._bench.post(SkillFeedback(goal.start.attempt, message.feedback.text))

    def _ask(
        self, goal: _Goal, client: Any, request: Any, then: Callable[[_Goal, Any], None]
    ) -> None:
        def answered(id: bytes, future: Any) -> None:
            if self._goals.get(goal.start.attempt) is goal and goal.id == id:
                then(goal, future.result())

        future = client.call_async(request)
        future.add_done_callback(partial(answered, goal.id))
        goal.requests.append((client, future))

    def _forget(self, goal: _Goal, only: Any = None) -> None:
        for client, future in [pair for pair in goal.requests if only in (None, pair[0])]:
            client.remove_pending_request(future)
            goal.requests.remove((client, future))

    def _fail(self, goal: _Goal, what: str, *codes: str) -> None:
        self._end(goal, goal.start.failed(what, *codes))

    def _end(self, goal: _Goal, ending: CallEnded) -> None:
        del self._goals[goal.start.attempt]
        self._forget(goal)
        assert self._bench.guard
        self._bench.guard.free(goal.start.attempt)
        self._bench.post(ending)


def _uuid(goal: _Goal) -> Any:
    return UUID(uuid=list(goal.id))
