"""The `brake` node: stops a base whose driver has died or frozen while it was moving."""

from typing import Any

from std_msgs.msg import Bool

from bdi_agent.model.agent_file import load_agent
from bdi_agent.nodes import robot_topics
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.robot.motors import Wheels
from bdi_agent.robot.profile import profile_of
from bdi_agent.robot.signals import Drive

_LONGEST_SILENCE = 0.35
_STOPS_TO_SEND = 3
_SECONDS_TO_LEAVE = 0.1


class BrakeNode(Shell):
    """It is otherwise silent, since a joystick or Nav2 may be using the same topic."""

    def __init__(self) -> None:
        super().__init__("brake")
        self._profile = profile_of(load_agent(self.agent_parameter()))
        self._wheels = Wheels(self, self._profile.base)
        self._stops_left = 0
        self._watchdog = self.steady_timer(_LONGEST_SILENCE, self._stop)
        self.create_subscription(Bool, robot_topics.DRIVING, self._hear, 1)
        self.restart_on_reload(lambda: self._stops_left)
        self.on_signals(lambda: self.executor.create_task(self._leave))

    def _leave(self) -> None:
        """The run is ending, and the driver with it."""
        if not self._stops_left:
            raise KeyboardInterrupt
        self._stop()
        self.steady_timer(_SECONDS_TO_LEAVE, self._leave).reset()

    def _hear(self, driving: Any) -> None:
        self._stops_left = _STOPS_TO_SEND if driving.data else 0
        self._watchdog.reset()

    def _stop(self) -> None:
        if self._stops_left:
            self._stops_left -= 1
            self._wheels.drive(Drive(), self._profile.pose.base_frame)
        else:
            self._watchdog.cancel()


def main() -> int:
    return run(BrakeNode)


if __name__ == "__main__":
    raise SystemExit(main())
