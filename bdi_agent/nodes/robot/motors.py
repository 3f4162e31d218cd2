"""Commands a robot's base and arm, for the skills that our own driver runs."""

from typing import Any

from geometry_msgs.msg import Twist, TwistStamped, Vector3
from rclpy.action import ActionClient
from rclpy.duration import Duration
from std_msgs.msg import Bool, Float64
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from bdi_agent.model.errors import Fault
from bdi_agent.nodes import robot_topics
from bdi_agent.nodes.binding.graph_faults import action_fault, topic_faults
from bdi_agent.nodes.binding.interfaces import load_interface
from bdi_agent.nodes.robot.senses import type_name
from bdi_agent.robot.sections import Arm, Axis, Base
from bdi_agent.robot.signals import ArmState, Drive, MoveArm

_SHORTEST_TRAJECTORY = 0.1


class Wheels:
    def __init__(self, node: Any, base: Base) -> None:
        self._node = node
        self._base = base
        self._type = TwistStamped if base.stamped else Twist
        self._velocity = node.create_publisher(self._type, base.topic, 1)

    def drive(self, drive: Drive, frame: str) -> None:
        linear, angular = Vector3(x=float(drive.speed)), Vector3(z=float(drive.turn_rate))
        message = Twist(linear=linear, angular=angular)
        if self._base.stamped:
            message = TwistStamped(twist=message)
            message.header.stamp = self._node.get_clock().now().to_msg()
            message.header.frame_id = frame
        self._velocity.publish(message)

    def faults(self) -> list[str]:
        ours = self._velocity
        faults = topic_faults(
            self._node, ours.topic_name, type_name(self._type), ours.qos_profile, False
        )
        advice = f"; set `stamped: {str(not self._base.stamped).lower()}` under `base`"
        return [fault + advice * ("has type" in fault) for fault in faults]


class Throttle(Wheels):
    """Also tells the `brake` node whether the base is being driven."""

    def __init__(self, node: Any, base: Base) -> None:
        super().__init__(node, base)
        self._driving = node.create_publisher(Bool, robot_topics.DRIVING, 1)

    def drive(self, drive: Drive, frame: str) -> None:
        self._driving.publish(Bool(data=drive != Drive()))
        super().drive(drive, frame)


class ArmMotors:
    """Each axis follows a topic of its own, unless the profile names a controller's action."""

    def __init__(self, node: Any, arm: Arm, where: Fault) -> None:
        self._node = node
        self.state: ArmState | None = None
        self._arm = arm
        kinds = ((arm.trajectory, "FollowJointTrajectory"), (arm.gripper, arm.gripper_type))
        self._kinds = {name: f"control_msgs/action/{kind}" for name, kind in kinds if name}
        self._types = {name: load_interface(kind, where) for name, kind in self._kinds.items()}
        self._actions = {name: ActionClient(node, kind, name) for name, kind in self._types.items()}
        self._goals: dict[str, tuple[object, Any]] = {}
        topics = [] if arm.trajectory else [robot_topics.LIFT, robot_topics.REACH]
        topics += [] if arm.gripper else [robot_topics.FINGERS]
        self._topics = {topic: node.create_publisher(Float64, topic, 1) for topic in topics}

    def move(self, move: MoveArm) -> None:
        arm = self._arm
        for topic, axis, target in (
            (robot_topics.LIFT, arm.lift, move.lift),
            (robot_topics.REACH, arm.reach, move.reach),
            (robot_topics.FINGERS, arm.fingers, move.gap),
        ):
            if target is not None and topic in self._topics:
                self._topics[topic].publish(Float64(data=axis.command(target)))
        if arm.trajectory and self.state and (move.lift, move.reach) != (None, None):
            self._send(arm.trajectory, (move.lift, move.reach), self._trajectory(move, self.state))
        if arm.gripper and move.gap is not None:
            self._send(arm.gripper, move.gap, self._grip(arm.fingers.command(move.gap)))

    def faults(self) -> list[str]:
        absent = (name for name, client in self._actions.items() if not client.server_is_ready())
        return [action_fault(self._node, name, self._kinds[name]) for name in absent]

    def _send(self, name: str, target: object, goal: Any) -> None:
        """A controller drops its goal for a new one, so each target is sent only until accepted."""
        client, (sent, answer) = self._actions[name], self._goals.get(name, (None, None))
        if not client.server_is_ready():
            self._goals.pop(name, None)
        elif sent != target or (answer.done() and not answer.result().accepted):
            self._goals[name] = target, client.send_goal_async(goal)

    def _trajectory(self, move: MoveArm, state: ArmState) -> Any:
        moves: list[tuple[Axis, float, float]] = [
            (self._arm.lift, state.lift, state.lift if move.lift is None else move.lift),
            (self._arm.reach, state.reach, state.reach if move.reach is None else move.reach),
        ]
        seconds = max(abs(end - start) for _, start, end in moves) / self._arm.speed
        point = JointTrajectoryPoint(
            positions=[axis.command(end) for axis, _, end in moves for _ in axis.joints],
            time_from_start=Duration(seconds=max(seconds, _SHORTEST_TRAJECTORY)).to_msg(),
        )
        names = [joint for axis, _, _ in moves for joint in axis.joints]
        goal = self._types[self._arm.trajectory or ""].Goal()
        goal.trajectory = JointTrajectory(joint_names=names, points=[point])
        return goal

    def _grip(self, position: float) -> Any:
        goal = self._types[self._arm.gripper or ""].Goal()
        if self._arm.gripper_type == "GripperCommand":
            goal.command.position, goal.command.max_effort = position, self._arm.effort
        else:
            goal.command.name, goal.command.position = self._arm.fingers.joints[:1], [position]
        return goal
