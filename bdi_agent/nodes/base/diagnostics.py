"""Publishes a node's health on /diagnostics."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.event_handler import PublisherEventCallbacks

TOPIC = "/diagnostics"
_LONGEST_SILENCE = 2.0


class Level(IntEnum):
    OK = 0
    WARN = 1
    ERROR = 2
    STALE = 3


class Health(NamedTuple):
    level: Level
    message: str
    values: Mapping[str, object] = {}


def answering(found: bool, silence: float) -> Health:
    """Of a server that this node relies on."""
    if silence > _LONGEST_SILENCE:
        return Health(Level.ERROR, f"has not answered for {silence:.0f} s")
    return Health(Level.OK, "found") if found else Health(Level.ERROR, "not found")


class Diagnostics:
    """Each status is named `NODE: CHECK`, and its hardware id is the node's namespace."""

    def __init__(self, node: Any, on_listener: Callable[[], None]) -> None:
        self.checks: dict[str, Callable[[], Health]] = {}
        self._node = node
        events = PublisherEventCallbacks(
            matched=lambda _: on_listener(), use_default_callbacks=False
        )
        self._publisher = node.create_publisher(DiagnosticArray, TOPIC, 10, event_callbacks=events)

    def publish(self) -> bool:
        """Returns whether anybody listens."""
        heard = bool(self._publisher.get_subscription_count())
        if heard and self.checks:
            statuses = [self._status(name, check()) for name, check in self.checks.items()]
            report = DiagnosticArray(status=statuses)
            report.header.stamp = self._node.get_clock().now().to_msg()
            self._publisher.publish(report)
        return heard

    def _status(self, name: str, health: Health) -> Any:
        return DiagnosticStatus(
            level=bytes([health.level]),
            name=f"{self._node.get_fully_qualified_name()[1:]}: {name}",
            message=health.message,
            hardware_id=self._node.get_namespace(),
            values=[KeyValue(key=key, value=str(value)) for key, value in health.values.items()],
        )
