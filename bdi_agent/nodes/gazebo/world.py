"""The world node: all that knows Gazebo's true poses, and what a real robot's firmware would do.

It judges, disturbs and latches. It also publishes the clock, and stops a base whose commands cease.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.qos import qos_profile_sensor_data
from rclpy.task import Future
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import JointState
from std_msgs.msg import String

from bdi_agent.events.readings import Pose
from bdi_agent.model.agent_file import load_agent
from bdi_agent.msg import Fact
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.gazebo.latch import Latch
from bdi_agent.nodes.gazebo.service import move_model
from bdi_agent.nodes.gazebo.stage import load_stage
from bdi_agent.nodes.gazebo.world_file import model_name
from bdi_agent.nodes.robot.messages import arm_state, base_state, pose_of, stamp_of
from bdi_agent.nodes.robot_topics import OBJECT_POSES
from bdi_agent.nodes.topics import DISTURB, WORLD_FACTS
from bdi_agent.robot.profile import profile_of
from bdi_agent.robot.signals import ArmState, BaseState
from bdi_agent.srv import Disturb, WorldFacts

# worlds/arena.sdf spends the first second opening the latches.
_READY_AT = 1.2
_COMMAND_LIFETIME = 0.3
_SECONDS_TO_SETTLE = 0.3
_WALL_SECONDS_TO_START = 120.0


class World(Shell):
    def __init__(self, name: str = "world") -> None:
        super().__init__(name)
        self._agent = agent = load_agent(self.agent_parameter())
        self._profile = profile_of(agent)
        self._seed = self.parameter("seed", 0, "Seeds all that is left to chance")
        self._stage = load_stage(agent, self._profile, self._seed)
        self._latch = Latch(self._profile.markers.cube, agent.simulation.rigging.slippery)
        self._poses: dict[str, Pose] = {}
        self._posed_at: dict[str, float] = {}
        self._base: BaseState | None = None
        self._arm: ArmState | None = None
        self._now = 0.0
        self._stop_at = math.inf
        self._commanded_until = 0.0
        self._waiting: list[tuple[Callable[[], bool], Future]] = []

        velocity = self._profile.base.topic
        self._ticks = self.create_publisher(Clock, "/clock", 1)
        self._brake = self.create_publisher(Twist, velocity, 1)
        self._latches = self.create_publisher(String, "world/latch", 10)
        self.create_subscription(Odometry, self._profile.pose.odometry, self._on_odometry, 1)
        self.create_subscription(JointState, self._profile.arm.joint_states, self._on_joints, 1)
        self.create_subscription(Odometry, "world/true_poses", self._on_true_pose, 50)
        self.create_subscription(Twist, velocity, self._on_command, qos_profile_sensor_data)
        self._first_sight = self.create_subscription(
            OBJECT_POSES.message_type, OBJECT_POSES.name, self._on_sight, OBJECT_POSES.qos
        )
        self._deadline = self.create_timer(_WALL_SECONDS_TO_START, self._give_up)

    def _on_sight(self, _: Any) -> None:
        """The detector has seen an image, so Gazebo, its renderer and the bridge all work."""
        if self._now < _READY_AT or not self._arm or len(self._poses) < len(self._stage.objects):
            return
        if not self._deadline.is_canceled():
            self._deadline.cancel()
            self.destroy_subscription(self._first_sight)
            self.create_service(WorldFacts, WORLD_FACTS, self._judge)
            # In a group of its own, it can wait for Gazebo while the clock goes on.
            group = MutuallyExclusiveCallbackGroup()
            self.create_service(Disturb, DISTURB, self._disturb, callback_group=group)

    def _give_up(self) -> None:
        # Gazebo keeps running even when it cannot load its world.
        missing = "camera image" if self._now else "odometry"
        raise SystemExit(f"Gazebo has sent no {missing} in {_WALL_SECONDS_TO_START:.0f} s")

    def _on_odometry(self, message: Any) -> None:
        self._ticks.publish(Clock(clock=message.header.stamp))
        self._now = stamp_of(message)
        self._base = base_state(message) or self._base
        if self._now >= self._stop_at:
            self._stop_at = math.inf
            self._brake.publish(Twist())
        waiting, self._waiting = self._waiting, []
        for condition, future in waiting:
            if condition():
                future.set_result(None)
            else:
                self._waiting.append((condition, future))

    def _on_command(self, twist: Any) -> None:
        self._commanded_until = self._now + _COMMAND_LIFETIME
        if twist.linear.x or twist.angular.z:
            self._stop_at = self._commanded_until

    def _on_joints(self, message: Any) -> None:
        self._arm = arm_state(message, self._profile.arm) or self._arm
        if (
            self._arm
            and self._base
            and self._latch.update(self._arm, self._base.stance, self._poses)
        ):
            self._latches.publish(String(data=self._latch.held))

    def _on_true_pose(self, message: Any) -> None:
        self._poses[message.child_frame_id] = pose_of(message)
        self._posed_at[message.child_frame_id] = stamp_of(message)

    def _judge(self, _: Any, response: Any) -> Any:
        response.facts = [Fact(terms=list(fact)) for fact in sorted(self._true_facts())]
        return response

    def _true_facts(self) -> set[tuple[str, ...]]:
        return set(self._stage.facts(self._poses, self._latch.held))

    async def _disturb(self, request: Any, response: Any) -> Any:
        assert self._base
        assert self._arm
        stance, held = self._base.stance, self._latch.held
        # The move takes a moment, in which a robot at work may reach out.
        at_work = self._now < self._commanded_until
        hand = stance.ahead(self._profile.arm.working_reach if at_work else self._arm.reach)
        try:
            name, pose = self._stage.disturb(request.call, self._poses, held, stance.point, hand)
        except ValueError as refusal:
            response.reason = str(refusal)
            return response
        response.reason = await self._move(name, pose)
        response.done = not response.reason
        return response

    async def _move(self, name: str, pose: Pose) -> str:
        """Returns why the object could not be moved, or nothing."""
        with move_model(model_name(self._stage, name), pose) as call:
            await self._until(lambda: call.poll() is not None)
            answer = call.communicate()[0].strip()
        moved_by = self._now + _SECONDS_TO_SETTLE
        await self._until(lambda: self._posed_at[name] > moved_by)
        # Gazebo's answer is no proof: it may be lost, and it is 'true' for a latched object too.
        at, aim = self._poses[name].position, pose.position
        if math.dist((at.x, at.y, at.z), (aim.x, aim.y, aim.z)) < 0.05:
            return ""
        if self._latch.held == name:
            return f"the robot is holding {name}"
        return f"{name} did not stay where it was put (Gazebo: {answer})"

    def _until(self, condition: Callable[[], bool]) -> Future:
        future = Future()
        self._waiting.append((condition, future))
        return future


def main() -> int:
    return run(World)


if __name__ == "__main__":
    raise SystemExit(main())
