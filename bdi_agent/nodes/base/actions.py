"""ROS action servers and clients that answer later rather than block, and outlive each other.

Each piece of work has a key. A server lists its open keys on a topic. A client that has not heard
its key lately sends the goal again, and the server joins that to the work if it is still open.
That one rule covers a lost request, a lost answer, a partition and a restart.
"""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient, ActionServer, CancelResponse
from rclpy.action.server import GoalEvent
from rclpy.qos import QoSProfile
from std_msgs.msg import String

from bdi_agent.nodes.base.admission import QUEUE_DEPTH
from bdi_agent.nodes.base.gate import Gate, steady_timer

_SECONDS_TO_FETCH_A_RESULT = 0.25
_ROLL_CALL_PERIOD = 0.3
_ROLL_CALLS_MISSED = 3

FEEDBACK_QOS = QoSProfile(depth=1000)
_QUEUES = {
    f"{service}_service_qos_profile": QoSProfile(depth=QUEUE_DEPTH)
    for service in ("goal", "result", "cancel")
}


def _roll_call(action: str) -> str:
    return f"{action}/_open"


class Server:
    """Accepts every goal and cancel. Work that was finished may be asked for again."""

    def __init__(
        self,
        node: Any,
        action_type: Any,
        name: str,
        on_goal: Callable[[str, Any], object],
        on_cancel: Callable[[str], object],
        key_field: str,
        seconds_to_keep_results: float = 0.0,
    ) -> None:
        """A goal that leaves `key_field` empty gets the start of its UUID as its key.

        Both sides slow with each result that is kept. Our own client asks again for one it missed.
        """
        self.open: dict[str, list[Any]] = {}
        self.objection: Callable[[str, Any], Any] = lambda key, goal: None
        """The result that refuses a goal which must not join the open work of its key."""
        self._last_said: dict[str, Any] = {}
        self._on_goal = on_goal
        self._on_cancel = on_cancel
        self._key_field = key_field
        self._server = ActionServer(
            node,
            action_type,
            name,
            lambda _: action_type.Result(),
            handle_accepted_callback=self._accept,
            cancel_callback=self._cancel,
            feedback_pub_qos_profile=FEEDBACK_QOS,
            **_QUEUES,
            result_timeout=max(seconds_to_keep_results, _SECONDS_TO_FETCH_A_RESULT),
        )
        self._roll = node.create_publisher(String, _roll_call(name), 1)
        self._pulse = steady_timer(node, _ROLL_CALL_PERIOD, self._call_roll)

    def feedback(self, key: str, message: Any) -> None:
        self._last_said[key] = message
        for handle in self.open[key]:
            handle.publish_feedback(message)

    def finish(self, key: str, result: Any, succeeded: bool) -> None:
        self._last_said.pop(key, None)
        for handle in self.open.pop(key):
            self._server.notify_execute(handle, partial(_conclude, result, succeeded))

    def _key(self, handle: Any) -> str:
        return str(getattr(handle.request, self._key_field) or bytes(handle.goal_id.uuid[:6]).hex())

    def _accept(self, handle: Any) -> None:
        key = self._key(handle)
        if key in self.open and (refusal := self.objection(key, handle.request)):
            handle._update_state(GoalEvent.EXECUTE)
            self._server.notify_execute(handle, partial(_conclude, refusal, False))
            return
        self.open.setdefault(key, []).append(handle)
        if len(self.open[key]) == 1:
            self._on_goal(key, handle.request)
        elif key in self._last_said:
            handle.publish_feedback(self._last_said[key])
        # `execute` would leave a task for each open goal, and rclpy polls them all at each wait.
        handle._update_state(GoalEvent.EXECUTE)
        if self._pulse.is_canceled():
            self._pulse.reset()

    def _cancel(self, handle: Any) -> Any:
        if self._key(handle) in self.open:
            self._on_cancel(self._key(handle))
        return CancelResponse.ACCEPT

    def _call_roll(self) -> None:
        if self.open:
            self._roll.publish(String(data=json.dumps([*self.open])))
        else:
            self._pulse.cancel()


def _conclude(result: Any, succeeded: bool, handle: Any) -> Any:
    if succeeded:
        handle.succeed()
    elif handle.is_cancel_requested:
        handle.canceled()
    else:
        handle.abort()
    return result


class _OrderlyClient(ActionClient):  # type: ignore[misc]
    """rclpy takes one feedback for each wait, and drops the rest once it has the result."""

    wants_feedback = False

    def is_ready(self, wait_set: Any) -> bool:
        ready: bool = super().is_ready(wait_set)
        if self.wants_feedback and self._is_feedback_ready:
            self._is_result_response_ready = False
        return ready


@dataclass
class _Errand:
    goal: Any
    on_feedback: Callable[[Any], object] | None
    heard_at: float = field(default_factory=time.monotonic)
    sends: int = 0
    fed_by: int = 0
    """The latest send to have brought feedback. Until another does, the server still uses it."""
    last_fed: Any = None
    missed: int = 0
    cancelled: bool = False
    handle: Any = None
    awaited: Any = None


class Client:
    """Sends goals once the server is there, and never lets a cancel overtake its goal."""

    def __init__(
        self, node: Any, action_type: Any, name: str, on_result: Callable[[str, int, Any], object]
    ) -> None:
        """`on_result` gets the key, the GoalStatus and the result, once for each goal."""
        self._client = _OrderlyClient(
            node, action_type, name, feedback_sub_qos_profile=FEEDBACK_QOS, **_QUEUES
        )
        self._result_type = action_type.Result
        self._on_result = on_result
        self._gate = Gate(node, self._client.server_is_ready)
        self._errands: dict[str, _Errand] = {}
        self._watch = steady_timer(node, _ROLL_CALL_PERIOD, self._check)
        self._node = node
        node.create_subscription(String, _roll_call(name), self._hear, 1)

    def server_is_ready(self) -> bool:
        return bool(self._client.server_is_ready())

    def silence(self) -> float:
        """The longest that any goal has gone without a word from the server, in seconds."""
        return max((time.monotonic() - e.heard_at for e in self._errands.values()), default=0.0)

    def destroy(self) -> None:
        self._client.destroy()

    def send(self, key: str, goal: Any, on_feedback: Callable[[Any], object] | None = None) -> None:
        """The goal must carry the key. Does nothing if that is already on its way."""
        if key not in self._errands:
            self._errands[key] = _Errand(goal, on_feedback)
            self._client.wants_feedback |= on_feedback is not None
            self._gate.submit(partial(self._send, key))
            if self._watch.is_canceled():
                self._watch.reset()

    def cancel(self, key: str, instead: Any = None) -> None:
        """From now on, `instead` is what is sent if the server seems not to know the key."""
        errand = self._errands.get(key)
        if errand is None or errand.cancelled:
            return
        unsent = not errand.sends and errand.goal != instead
        errand.cancelled, errand.goal = True, instead or errand.goal
        if errand.handle is not None:
            errand.handle.cancel_goal_async()
        elif unsent:
            del self._errands[key]
            # The caller is in the middle of an event, so its answer comes as the next one.
            status = GoalStatus.STATUS_CANCELED
            self._node.executor.create_task(self._on_result, key, status, self._result_type())

    def _send(self, key: str) -> None:
        if errand := self._errands.get(key):
            errand.sends, errand.missed, errand.handle = errand.sends + 1, 0, None
            hear = errand.on_feedback and partial(self._feed, key, errand.sends)
            self._await(key, self._client.send_goal_async(errand.goal, hear), self._accepted)

    def _await(self, key: str, future: Any, then: Callable[[str, Any], None]) -> None:
        def done(_: object) -> None:
            errand = self._errands.get(key)
            if errand and errand.awaited is future:
                errand.heard_at, errand.missed = time.monotonic(), 0
                then(key, future.result())

        self._errands[key].awaited = future
        future.add_done_callback(done)

    def _feed(self, key: str, send: int, message: Any) -> None:
        errand = self._errands.get(key)
        if errand and errand.on_feedback and send >= errand.fed_by:
            # A goal that is joined to open work is first told the last word on it.
            repeated = send > errand.fed_by and message.feedback == errand.last_fed
            errand.fed_by, errand.last_fed = send, message.feedback
            if not repeated:
                errand.on_feedback(message.feedback)

    def _accepted(self, key: str, handle: Any) -> None:
        if not handle.accepted:
            self._end(key, GoalStatus.STATUS_ABORTED, self._result_type())
            return
        self._errands[key].handle = handle
        self._await(key, handle.get_result_async(), self._answered)
        if self._errands[key].cancelled:
            handle.cancel_goal_async()

    def _answered(self, key: str, response: Any) -> None:
        if response.status == GoalStatus.STATUS_UNKNOWN:
            self._send(key)
        else:
            self._end(key, response.status, response.result)

    def _end(self, key: str, status: int, result: Any) -> None:
        del self._errands[key]
        self._on_result(key, status, result)

    def _hear(self, roll: Any) -> None:
        for key, errand in self._errands.items():
            # Without a handle, no result would come, so the goal has to be sent again anyway.
            if errand.handle is not None and json.dumps(key) in roll.data:
                errand.heard_at, errand.missed = time.monotonic(), 0

    def _check(self) -> None:
        # Counting checks, not seconds, keeps a stall of this node from passing for silence.
        for key, errand in list(self._errands.items()):
            errand.missed += bool(errand.sends)
            if errand.missed > _ROLL_CALLS_MISSED:
                if self.server_is_ready():
                    self._send(key)
            elif errand.cancelled and errand.handle and not _is_cancelling(errand.handle):
                errand.handle.cancel_goal_async()
        if not self._errands:
            self._watch.cancel()


def _is_cancelling(handle: Any) -> bool:
    return bool(handle.status >= GoalStatus.STATUS_CANCELING)
