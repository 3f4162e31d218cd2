"""Connects the host of our stepped skills to a robot's sensors and motors."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from sensor_msgs.msg import JointState, LaserScan

from bdi_agent.events.part import Wake
from bdi_agent.events.readings import ObjectPoses, Orientation, Pose, Position
from bdi_agent.events.skills import StartSkill, StopSkill
from bdi_agent.nodes import robot_topics
from bdi_agent.nodes.base.gate import Gate
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.robot.messages import arm_state, scan_of
from bdi_agent.nodes.robot.motors import ArmMotors, Throttle
from bdi_agent.nodes.robot.senses import RobotSenses
from bdi_agent.robot.controls import Skill
from bdi_agent.robot.host import SkillHost
from bdi_agent.robot.profile import Profile
from bdi_agent.robot.sections import LidarMount
from bdi_agent.robot.signals import ArmState, BaseState, Drive, MoveArm, Request, Ruling, Scan
from bdi_agent.srv import Disturb

_FOR_THE_HOST = (BaseState, ArmState, Scan, ObjectPoses, Ruling, StartSkill, StopSkill, Wake)


class Driver:
    def __init__(
        self, node: Shell, profile: Profile, skills: Mapping[str, Skill], senses: RobotSenses
    ) -> None:
        self.host = SkillHost(profile, skills)
        self._node = node
        self._senses = senses
        base, arm, lidar = profile.given.base, profile.given.arm, profile.given.lidar
        self._wheels = base and Throttle(node, base)
        self._arm = arm and ArmMotors(node, arm, profile.fault("arm"))
        if self._wheels:
            node.route(Drive, partial(self._wheels.drive, frame=profile.pose.base_frame))
        if arm and self._arm:
            senses.sense(JointState, arm.joint_states, partial(arm_state, arm=arm), history=5)
            node.route(MoveArm, self._arm.move)
        if lidar:
            senses.sense(LaserScan, lidar.topic, partial(self._read_scan, lidar))
            if lidar.position is None:
                senses.follow_tf()
        self._game_master = node.create_client(Disturb, robot_topics.GAME_MASTER)
        self._requests = Gate(node, self._game_master.service_is_ready)
        node.route(Request, self._request)

    def handle(self, event: object, now: float) -> Sequence[object]:
        if self._arm and isinstance(event, ArmState):
            self._arm.state = event
        return self.host.handle(event, now) if isinstance(event, _FOR_THE_HOST) else ()

    def faults(self) -> list[str]:
        return [
            fault for motors in (self._wheels, self._arm) if motors for fault in motors.faults()
        ]

    def _read_scan(self, lidar: LidarMount, scan: Any) -> Scan | None:
        if lidar.position is None:
            return scan_of(scan, self._senses.on_base(scan))
        return scan_of(scan, Pose(Position(*lidar.position), Orientation.of_yaw(lidar.yaw)))

    def _request(self, request: Request) -> None:
        def ruled(future: Any) -> None:
            self._node.deliver(Ruling(request.number, future.result().done, future.result().reason))

        message = Disturb.Request(call=request.call)
        self._requests.submit(
            lambda: self._game_master.call_async(message).add_done_callback(ruled)
        )
