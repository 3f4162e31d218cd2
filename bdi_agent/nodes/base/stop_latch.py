"""The stop latch: once set, it stays set, through any restart, until a person releases it."""

import os
from collections.abc import Callable
from typing import Any

from rclpy.qos import qos_profile_sensor_data
from std_msgs.msg import Bool
from std_srvs.srv import SetBool

from bdi_agent.events.skills import Halt
from bdi_agent.nodes import topics
from bdi_agent.nodes.base.diagnostics import Health, Level
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.wire import to_message

_REASON = "the stop latch is set"


class StopLatch:
    def __init__(self, node: Shell, on_stop: Callable[[str], None]) -> None:
        # A stop concerns the robot, so it lies beside the folders of the agents that may drive it.
        self._file = node.storage.parent / "stopped"
        self._on_stop = on_stop
        self._logger = node.get_logger()
        self._publisher = node.create_publisher(
            topics.HALT.message_type, topics.HALT.name, topics.HALT.qos
        )
        self._announce(self._file.exists())
        # A reliable subscription cannot hear a best-effort button, and the other may miss a press.
        for qos in (10, qos_profile_sensor_data):
            node.create_subscription(Bool, topics.STOP, self._hear, qos)
        node.create_service(SetBool, topics.SET_STOP, self._serve)
        node.diagnose("stop latch", self._health)

    def _announce(self, stopped: bool) -> None:
        self.state = Halt(stopped, _REASON * stopped)
        self._publisher.publish(to_message(self.state, topics.HALT.message_type))

    def _hear(self, pressed: Any) -> None:
        if pressed.data and not self.state.stopped and (trouble := self._set(True)):
            self._logger.error(trouble)

    def _serve(self, request: Any, _: Any) -> Any:
        words = "stopped" if request.data else "released the stop" * self.state.stopped
        trouble = self._set(request.data)
        return SetBool.Response(success=not trouble, message=trouble or words)

    def _set(self, stopped: bool) -> str:
        """Returns what went wrong. The robot stops before anything touches the disk."""
        try:
            if stopped:
                self._announce(True)
                self._on_stop(_REASON)
                with self._file.open("w") as file:
                    os.fsync(file.fileno())
            else:
                self._file.unlink(missing_ok=True)
                self._announce(False)
        except OSError as error:
            effect = "stopped, but a restart would release it" if stopped else "still stopped"
            return f"{effect}: {self._file}: {error.strerror}"
        return ""

    def _health(self) -> Health:
        if self.state.stopped:
            return Health(Level.WARN, "the robot is stopped; release it with `bdi resume`")
        return Health(Level.OK, "released")
