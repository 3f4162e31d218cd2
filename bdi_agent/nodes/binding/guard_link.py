"""The skills node's end of the pipe to its guard."""

import atexit
import json
import subprocess
import sys
from contextlib import suppress
from typing import Any

from rclpy.serialization import serialize_message

from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.binding import guard

_SECONDS_TO_FINISH = 3.5


class GuardLink:
    """Starts the guard when there is first something to guard, and again if it dies."""

    def __init__(self, node: Shell) -> None:
        self._node = node
        self._child: subprocess.Popen[bytes] | None = None
        self._known: dict[str, guard.Order] = {}
        self._held: dict[str, guard.Order] = {}
        self._pulse: Any = None

    def expect_goals(self, action: str) -> None:
        self._expect(self._action(action))

    def expect_messages(self, publisher: Any, qos: str) -> None:
        self._expect(_topic(publisher, qos))

    def hold_goal(self, key: str, action: str, goal_id: bytes) -> None:
        self._hold(key, self._action(action), goal_id)

    def hold_message(self, key: str, publisher: Any, qos: str, message: Any) -> None:
        self._hold(key, _topic(publisher, qos), serialize_message(message))

    def free(self, key: str) -> None:
        if self._held.pop(key, None):
            self._send({"free": key})
            if not self._held:
                self._pulse.cancel()

    def _action(self, name: str) -> guard.Order:
        service = self._node.resolve_service_name(f"{name}/_action/cancel_goal")
        return {"name": service.removesuffix("/_action/cancel_goal")}

    def _expect(self, order: guard.Order) -> None:
        if order["name"] not in self._known:
            self._known[order["name"]] = order
            self._send(order)

    def _hold(self, key: str, order: guard.Order, data: bytes) -> None:
        self._held[key] = {**order, "hold": key, "data": data.hex()}
        self._send(self._held[key])
        if self._pulse.is_canceled():
            self._pulse.reset()

    def _send(self, order: guard.Order) -> None:
        orders = [order]
        if self._child is None:
            self._pulse = self._node.steady_timer(guard.BEAT_PERIOD, lambda: self._send({}))
            atexit.register(self._close)
        if self._child is None or self._child.poll() is not None:
            # In a session of its own, it is spared what is sent to the node's process group.
            argv = [sys.executable, "-m", guard.__name__]
            self._child = subprocess.Popen(argv, 0, stdin=subprocess.PIPE, start_new_session=True)
            orders = [*self._known.values(), *self._held.values()]
        assert self._child.stdin
        with suppress(BrokenPipeError):  # It has just died, and the next beat replaces it.
            self._child.stdin.write("".join(f"{json.dumps(each)}\n" for each in orders).encode())

    def _close(self) -> None:
        assert self._child
        if not self._held:
            self._child.kill()
        with suppress(subprocess.TimeoutExpired):
            self._child.communicate(timeout=_SECONDS_TO_FINISH)


def _topic(publisher: Any, qos: str) -> guard.Order:
    kind = publisher.msg_type
    return {"name": publisher.topic_name, "type": (kind.__module__, kind.__name__), "qos": qos}
