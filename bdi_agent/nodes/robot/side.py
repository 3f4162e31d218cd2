"""The part of the `skills` node that knows where the robot is, and runs our own driver."""

from collections.abc import Mapping
from pathlib import Path as Folder
from typing import Any

from geometry_msgs import msg as geometry
from nav_msgs.msg import Path
from rclpy.qos import QoSProfile

from bdi_agent.events.part import earliest
from bdi_agent.events.readings import ObjectPoses, Orientation, Pose, Position
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.errors import unknown
from bdi_agent.nodes import robot_topics, topics
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.wire import to_message
from bdi_agent.nodes.robot.senses import RobotSenses
from bdi_agent.nodes.startup.robot_graph import sensor_topics
from bdi_agent.records.maps import PoseLog, save_floor
from bdi_agent.robot.controls import Skill
from bdi_agent.robot.geometry import Point
from bdi_agent.robot.locator import Locator
from bdi_agent.robot.profile import profile_of
from bdi_agent.robot.signals import BaseState, Route

_POSE_PERIOD = 0.2


class RobotSide:
    def __init__(self, node: Shell, agent: AgentSpec, skills: Mapping[str, Skill]) -> None:
        self._node = node
        self._profile = profile = profile_of(agent)
        self._locator = Locator(profile.places)
        self._senses = RobotSenses(node, profile.pose, node.deliver)
        self._needs_pose = bool(skills or profile.places.at or agent.detections)
        self._watched = sensor_topics(agent, profile)
        self._objects: ObjectPoses | None = None
        self._shown: tuple[float, str] | None = None
        self._pose = node.create_publisher(
            geometry.PoseStamped, robot_topics.ROBOT_POSE, QoSProfile(depth=1)
        )
        trace = node.parameter("trace", "", "The folder for the log of poses; empty for none")
        self._log = PoseLog(Folder(trace)) if trace else None
        if trace and (arena := profile.given.arena):
            areas = (arena, *arena.obstacles.values())
            save_floor(Folder(trace), ((*area.centre, *area.size) for area in areas))
        if self._watched:
            node.listen(robot_topics.OBJECT_POSES)
        self._driver = None
        if skills:
            from bdi_agent.nodes.robot.driver import Driver  # brings SciPy

            self._driver = Driver(node, profile, skills, self._senses)
            self._path = node.create_publisher(Path, robot_topics.PATH, topics.LATCHED)
            node.route(Route, self._show_route)

    @property
    def wake_at(self) -> float | None:
        driving = self._driver.host.wake_at if self._driver else None
        return earliest((self._locator.wake_at, driving))

    def handle(self, event: object, now: float) -> list[object]:
        outputs: list[object] = []
        match event:
            case BaseState():
                outputs += self._locator.move(event.stance.point, now)
                self._show_pose(event, now)
            case ObjectPoses():
                self._objects = event
                if self._log:
                    self._log.note(now, event)
        outputs += self._locator.repeat(now)
        return [*outputs, *self._driver.handle(event, now)] if self._driver else outputs

    def pose_of(self, name: str) -> Any:
        """The PoseStamped of a place, or of an object that has been seen."""
        named = self._profile.places.named
        if place := named.get(name):
            return self._stamped(_upright(Point(place.x, place.y), place.yaw))
        if seen := self._objects and self._objects.find(name):
            return self._stamped(seen.pose)
        if self._watched:
            raise LookupError(f"{name} is no recorded place, and has not been seen")
        raise LookupError(unknown("place", name, named))

    def faults(self) -> list[str]:
        faults = self._senses.faults() if self._needs_pose else []
        for topic in map(self._node.resolve_topic_name, self._watched):
            if not self._node.count_publishers(topic):
                faults.append(f"nothing publishes {topic}")
        return [*faults, *self._driver.faults()] if self._driver else faults

    def _stamped(self, pose: Pose) -> Any:
        """Its stamp stays zero, which TF reads as the latest."""
        message = geometry.PoseStamped(pose=to_message(pose, geometry.Pose))
        message.header.frame_id = self._profile.pose.frame
        return message

    def _show_pose(self, base: BaseState, now: float) -> None:
        here = self._locator.here
        if not self._shown or now >= self._shown[0] + _POSE_PERIOD or here != self._shown[1]:
            self._shown = now, here
            message = self._stamped(_upright(*base.stance))
            message.header.stamp = self._node.get_clock().now().to_msg()
            self._pose.publish(message)
            if self._log:
                self._log.note(now, _upright(*base.stance))

    def _show_route(self, route: Route) -> None:
        path = Path(poses=[self._stamped(_upright(corner, 0.0)) for corner in route.corners])
        path.header.frame_id = self._profile.pose.frame
        self._path.publish(path)


def _upright(point: Point, yaw: float) -> Pose:
    return Pose(Position(float(point.x), float(point.y), 0.0), Orientation.of_yaw(yaw))
