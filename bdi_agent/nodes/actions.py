"""ROS action servers and clients for parts, which answer later rather than block."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient, ActionServer, CancelResponse
from rclpy.qos import QoSProfile
from rclpy.task import Future

from bdi_agent.nodes.shell import Gate, Shell

# A server slows with each finished goal that it remembers.
_SECONDS_TO_KEEP_RESULTS = 5
FEEDBACK_QOS = QoSProfile(depth=1000)


class Server:
    """Accepts every goal and cancel, and passes them on under a key of its own."""

    def __init__(
        self,
        node: Shell,
        action_type: Any,
        name: str,
        on_goal: Callable[[str, Any], object],
        on_cancel: Callable[[str], object],
    ) -> None:
        self._open: dict[str, tuple[Any, Any]] = {}
        self._on_goal = on_goal
        self._on_cancel = on_cancel
        self._node = node
        self._server = ActionServer(
            node,
            action_type,
            name,
            self._execute,
            handle_accepted_callback=self._accept,
            cancel_callback=self._cancel,
            feedback_pub_qos_profile=FEEDBACK_QOS,
            result_timeout=_SECONDS_TO_KEEP_RESULTS,
        )

    def feedback(self, key: str, message: Any) -> None:
        self._open[key][0].publish_feedback(message)

    def finish(self, key: str, result: Any, succeeded: bool) -> None:
        self._open[key][1].set_result((result, succeeded))

    def _accept(self, handle: Any) -> None:
        self._open[_key(handle)] = handle, Future(executor=self._node.executor)
        handle.execute()
        self._on_goal(_key(handle), handle.request)

    def _cancel(self, handle: Any) -> Any:
        if not self._open[_key(handle)][1].done():
            self._on_cancel(_key(handle))
        return CancelResponse.ACCEPT

    async def _execute(self, handle: Any) -> Any:
        result, succeeded = await self._open[_key(handle)][1]
        del self._open[_key(handle)]
        if succeeded:
            handle.succeed()
        elif handle.is_cancel_requested:
            handle.canceled()
        else:
            handle.abort()
        return result


def _key(handle: Any) -> str:
    return bytes(handle.goal_id.uuid).hex()


class Client:
    """Sends goals once the server is there, and never lets a cancel overtake its goal."""

    def __init__(
        self, node: Shell, action_type: Any, name: str, on_result: Callable[[Any, int, Any], object]
    ) -> None:
        """`on_result` gets the key, the GoalStatus and the result, once for each goal."""
        self._client = ActionClient(node, action_type, name)
        self._result_type = action_type.Result
        self._on_result = on_result
        self._gate = Gate(node, self._client.server_is_ready)
        self._unsent: dict[Hashable, Callable[[], None]] = {}
        self._handles: dict[Hashable, Any] = {}
        self._cancelled: set[Hashable] = set()
        self._node = node

    def send(self, key: Hashable, goal: Any) -> None:
        def send_now() -> None:
            del self._unsent[key]
            self._handles[key] = None
            self._client.send_goal_async(goal).add_done_callback(partial(self._accepted, key))

        self._unsent[key] = send_now
        self._gate.submit(send_now)

    def cancel(self, key: Hashable) -> None:
        if key in self._unsent:
            self._gate.waiting.remove(self._unsent.pop(key))
            # The caller is in the middle of an event, so its answer comes as the next one.
            status = GoalStatus.STATUS_CANCELED
            self._node.executor.create_task(self._on_result, key, status, self._result_type())
        elif self._handles.get(key) is not None:
            self._handles[key].cancel_goal_async()
        elif key in self._handles:
            self._cancelled.add(key)

    def _accepted(self, key: Hashable, future: Any) -> None:
        handle = self._handles[key] = future.result()
        if not handle.accepted:
            self._ended(key, GoalStatus.STATUS_ABORTED, self._result_type())
            return
        handle.get_result_async().add_done_callback(
            lambda done: self._ended(key, done.result().status, done.result().result)
        )
        if key in self._cancelled:
            handle.cancel_goal_async()

    def _ended(self, key: Hashable, status: int, result: Any) -> None:
        del self._handles[key]
        self._cancelled.discard(key)
        self._on_result(key, status, result)
