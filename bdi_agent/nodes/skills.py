"""The `skills` node."""

from typing import Any

from geometry_msgs.msg import Twist, Vector3
from sensor_msgs.msg import LaserScan
from std_msgs.msg import Float64

from bdi_agent.nodes import robot_topics, topics
from bdi_agent.nodes.robot_messages import scan_of
from bdi_agent.nodes.robot_shell import RobotShell
from bdi_agent.nodes.shell import Gate, run
from bdi_agent.nodes.skill_server import SkillServer
from bdi_agent.robot.host import SkillHost, load_skills
from bdi_agent.robot.signals import Drive, MoveArm, Request, Ruling
from bdi_agent.srv import Disturb


class SkillsNode(RobotShell):
    def __init__(self) -> None:
        super().__init__("skills", history=1)
        host = SkillHost(self.profile, load_skills(self.agent))
        self._velocity = self.create_publisher(Twist, robot_topics.VELOCITY, 1)
        self._axes = [
            (self.create_publisher(Float64, topic, 1), axis)
            for topic, axis in (
                (robot_topics.LIFT, self.profile.arm.lift),
                (robot_topics.REACH, self.profile.arm.reach),
                (robot_topics.FINGERS, self.profile.arm.fingers),
            )
        ]
        self.route(Drive, self._drive)
        self.route(MoveArm, self._move_arm)
        self.route(Request, self._request)
        self.publish(topics.PERCEPTS)
        self._game_master = self.create_client(Disturb, robot_topics.GAME_MASTER)
        self._requests = Gate(self, self._game_master.service_is_ready)
        if self.profile.lidar:
            self.sense(LaserScan, robot_topics.SCAN, scan_of)
        self.listen(robot_topics.OBJECT_POSES)
        self._server = SkillServer(self)
        self.host(host, logged=False)

    def _drive(self, drive: Drive) -> None:
        linear, angular = Vector3(x=float(drive.speed)), Vector3(z=float(drive.turn_rate))
        self._velocity.publish(Twist(linear=linear, angular=angular))

    def _request(self, request: Request) -> None:
        def ruled(future: Any) -> None:
            self.deliver(Ruling(request.number, future.result().done, future.result().reason))

        message = Disturb.Request(call=request.call)
        self._requests.submit(
            lambda: self._game_master.call_async(message).add_done_callback(ruled)
        )

    def _move_arm(self, move: MoveArm) -> None:
        targets = (move.lift, move.reach, move.gap)
        for (publisher, axis), target in zip(self._axes, targets, strict=True):
            if target is not None:
                publisher.publish(Float64(data=axis.command(target)))


def main() -> int:
    return run(SkillsNode)


if __name__ == "__main__":
    raise SystemExit(main())
