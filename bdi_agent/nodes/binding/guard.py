"""A process that outlives the skills node, to take back what that node had set going.

It reads orders from a pipe, one JSON object a line. The kernel closes the pipe however the node
ends, so its death is known at once and is never mistaken.
"""

import json
import os
import select
import signal
import sys
import time
from importlib import import_module
from typing import Any

import rclpy
from action_msgs.srv import CancelGoal
from rclpy.serialization import deserialize_message
from rclpy.signals import SignalHandlerOptions

from bdi_agent.nodes.binding.qos import outgoing

BEAT_PERIOD = 0.2
_LONGEST_SILENCE = 1.0
_SECONDS_TO_TRY = 3.0
_SECONDS_BETWEEN_TRIES = 0.2
# A goal may still be on its way to a server that says it knows no such goal.
_SECONDS_IN_FLIGHT = 0.5

Order = dict[str, Any]


def cancel_request(goal_id: bytes) -> Any:
    request = CancelGoal.Request()
    request.goal_info.goal_id.uuid = list(goal_id)
    return request


class Guard:
    def __init__(self, node: Any) -> None:
        self.held: dict[str, Order] = {}
        self._node = node
        self._links: dict[str, Any] = {}

    def obey(self, order: Order) -> None:
        """A name alone is to be discovered ahead of need. An empty order is a beat."""
        if "name" in order and order["name"] not in self._links:
            self._links[order["name"]] = self._link(order)
        if "hold" in order:
            self.held[order["hold"]] = order
        if "free" in order:
            self.held.pop(order["free"], None)

    def take_back(self) -> None:
        began = time.monotonic()
        while self.held and (waited := time.monotonic() - began) < _SECONDS_TO_TRY:
            tries = {key: self._try(order) for key, order in self.held.items()}
            pause_ends = time.monotonic() + _SECONDS_BETWEEN_TRIES
            while time.monotonic() < pause_ends:
                rclpy.spin_once(self._node, timeout_sec=_SECONDS_BETWEEN_TRIES / 4)
            for key, tried in tries.items():
                if tried is True or (tried and tried.done() and _is_over(tried.result(), waited)):
                    del self.held[key]
        for order in self.held.values():
            print(f"guard: {order['name']} did not confirm a stop", file=sys.stderr)
        self.held.clear()

    def _link(self, order: Order) -> Any:
        if "type" not in order:
            return self._node.create_client(CancelGoal, f"{order['name']}/_action/cancel_goal")
        module, title = order["type"]
        kind = getattr(import_module(module), title)
        return self._node.create_publisher(kind, order["name"], outgoing(order["qos"]))

    def _try(self, order: Order) -> Any:
        """The answer to come, True if none is needed, or False if nobody is there yet."""
        link, data = self._links[order["name"]], bytes.fromhex(order["data"])
        if "type" not in order:
            return link.service_is_ready() and link.call_async(cancel_request(data))
        link.publish(deserialize_message(data, link.msg_type))
        return link.get_subscription_count() > 0


def _is_over(answer: Any, waited: float) -> bool:
    if answer.return_code == answer.ERROR_UNKNOWN_GOAL_ID:
        return waited >= _SECONDS_IN_FLIGHT
    return bool(answer.goals_canceling or answer.return_code == answer.ERROR_GOAL_TERMINATED)


def main() -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    name = f"_skills_guard_{os.getpid()}"
    quiet = {"enable_rosout": False, "start_parameter_services": False}
    guard = Guard(rclpy.create_node(name, use_global_arguments=False, **quiet))
    pipe, unread = sys.stdin.fileno(), b""
    while True:
        if not select.select([pipe], [], [], _LONGEST_SILENCE if guard.held else None)[0]:
            guard.take_back()  # The node is frozen.
        elif more := os.read(pipe, 1 << 16):
            *lines, unread = (unread + more).split(b"\n")
            for line in lines:
                guard.obey(json.loads(line))
        else:
            guard.take_back()
            return


if __name__ == "__main__":
    main()
