"""Publishes commands, and each attempt's last word, which leaves the robot at rest."""

from typing import Any, NamedTuple

from geometry_msgs.msg import Twist, TwistStamped

from bdi_agent.model.errors import Fault
from bdi_agent.nodes.binding.performer import Links, Workbench
from bdi_agent.nodes.binding.qos import outgoing

VELOCITIES = (Twist, TwistStamped)
"""A base may keep its last velocity for ever, so a zero always follows these."""


class Outlet(NamedTuple):
    publisher: Any
    qos: str


class Outlets:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._outlets = Links[Outlet]()
        self._last_words: dict[str, dict[str, tuple[Outlet, Any]]] = {}

    def open(self, name: str, kind: Any, qos: str, where: Fault, guarded: bool = False) -> Outlet:
        def create() -> Outlet:
            return Outlet(self._bench.node.create_publisher(kind, name, outgoing(qos)), qos)

        outlet = self._outlets.get(self._bench.resolved(name, where), kind, where, create)
        if self._bench.guard and (guarded or kind in VELOCITIES):
            self._bench.guard.expect_messages(*outlet)
        return outlet

    def publish(self, attempt: str, outlet: Outlet, message: Any, last: Any = None) -> None:
        if last is None and isinstance(message, VELOCITIES):
            last = type(message)()
        topic = outlet.publisher.topic_name
        if last is not None and topic not in self._last_words.get(attempt, ()):
            self._last_words.setdefault(attempt, {})[topic] = outlet, last
            assert self._bench.guard
            self._bench.guard.hold_message(f"{attempt} {topic}", *outlet, last)
        self._send(outlet, message)

    def close(self, attempt: str) -> None:
        for topic, (outlet, last) in self._last_words.pop(attempt, {}).items():
            self._send(outlet, last)
            assert self._bench.guard
            self._bench.guard.free(f"{attempt} {topic}")

    def _send(self, outlet: Outlet, message: Any) -> None:
        if isinstance(message, TwistStamped):
            message.header.stamp = self._bench.node.get_clock().now().to_msg()
        outlet.publisher.publish(message)
