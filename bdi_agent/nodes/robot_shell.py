"""What the nodes on the robot's side share: its profile, and the state of its base and arm."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nav_msgs.msg import Odometry
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import JointState

from bdi_agent.model.agent_file import load_agent
from bdi_agent.nodes import robot_topics
from bdi_agent.nodes.robot_messages import arm_state, base_state
from bdi_agent.nodes.shell import Shell
from bdi_agent.robot.profile import profile_of


class RobotShell(Shell):
    def __init__(self, name: str, history: int) -> None:
        """`history` is how many readings of each kind may wait while the node is busy."""
        super().__init__(name)
        self.agent = load_agent(self.agent_parameter())
        self.profile = profile_of(self.agent)
        self.sense(Odometry, robot_topics.ODOMETRY, base_state, history)
        read_arm = partial(arm_state, arm=self.profile.arm)
        self.sense(JointState, robot_topics.JOINT_STATES, read_arm, history)

    def sense(
        self, message_type: Any, topic: str, read: Callable[[Any], object], history: int = 1
    ) -> None:
        """Give the part whatever `read` makes of each message, unless that is None."""

        def receive(message: Any) -> None:
            if (event := read(message)) is not None:
                self.deliver(event)

        # Best effort matches a driver of either reliability.
        qos = QoSProfile(depth=history, reliability=ReliabilityPolicy.BEST_EFFORT)
        self.create_subscription(message_type, topic, receive, qos)
