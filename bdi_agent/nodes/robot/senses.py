"""Listens to a robot's drivers: its pose, its frames, and whatever sensors are asked for."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from nav_msgs.msg import Odometry
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from tf2_msgs.msg import TFMessage

from bdi_agent.events.readings import Pose
from bdi_agent.nodes.binding.graph_faults import topic_faults
from bdi_agent.nodes.robot.messages import base_state, frame_name, pose_from, pose_of, stamp_of
from bdi_agent.robot.frames import FrameTree
from bdi_agent.robot.locator import BaseFollower
from bdi_agent.robot.odometry import CLOCK_RESET
from bdi_agent.robot.sections import PoseSource
from bdi_agent.robot.signals import BaseState

_TF_HISTORY = 100
_LONGEST_SILENCE = 3.0
# Best effort matches a driver of either reliability.
_LATEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)


def type_name(message_type: Any) -> str:
    return f"{message_type.__module__.partition('.')[0]}/msg/{message_type.__name__}"


class RobotSenses:
    def __init__(
        self, node: Any, source: PoseSource, deliver: Callable[[Any], object], history: int = 1
    ) -> None:
        """`history` is how many readings of the base may wait while the node is busy."""
        self.base: BaseState | None = None
        self._node = node
        self._source = source
        self._deliver = deliver
        self._tree = FrameTree()
        self._follower = BaseFollower(source, self._tree)
        self._follows_tf = False
        self._types: dict[str, Any] = {}
        self._troubles: dict[str, str] = {}
        self._heard_at: dict[str, float] = {}
        if source.odometry:
            self.sense(Odometry, source.odometry, self._read_odometry, history)
        else:
            self.follow_tf()

    def follow_tf(self) -> None:
        if not self._follows_tf:
            self._follows_tf = True
            self.sense(TFMessage, self._source.tf, partial(self._read_frames, False), _TF_HISTORY)
            latched = QoSProfile(depth=_TF_HISTORY, durability=DurabilityPolicy.TRANSIENT_LOCAL)
            receive = partial(self._receive, self._source.tf, partial(self._read_frames, True))
            self._node.create_subscription(TFMessage, f"{self._source.tf}_static", receive, latched)

    def sense(
        self, message_type: Any, topic: str, read: Callable[[Any], object], history: int = 1
    ) -> None:
        """Deliver what `read` makes of each message, if anything. It may raise why it cannot."""
        self._types[topic] = message_type
        qos = QoSProfile(depth=history, reliability=_LATEST.reliability)
        receive = partial(self._receive, topic, read)
        self._node.create_subscription(message_type, topic, receive, qos)

    def on_base(self, message: Any) -> Pose:
        """Where the message's frame is. Raises LookupError if TF does not say."""
        return self._pose_in(self._source.base_frame, message)

    def on_map(self, message: Any) -> Pose:
        return self._pose_in(self._source.frame, message)

    def faults(self, *occasional: str) -> list[str]:
        """Why each topic gives nothing of use. The occasional ones need only a publisher."""
        faults = []
        for topic, message_type in self._types.items():
            name = self._node.resolve_topic_name(topic)
            if time.monotonic() - self._heard_at.get(topic, -_LONGEST_SILENCE) < _LONGEST_SILENCE:
                continue
            if topic == self._source.tf and self._source.odometry:
                continue  # Mounts are static, and the sensor that lacks one says so.
            fault = next(topic_faults(self._node, name, type_name(message_type), _LATEST, True), "")
            if trouble := self._troubles.get(topic):
                fault = fault or f"{name}: {trouble}"
            elif topic not in occasional:
                fault = fault or f"nothing of use has lately come on {name}"
            if fault and topic == self._source.tf:
                fault = f"no pose of '{self._source.base_frame}' in '{self._source.frame}': {fault}"
            faults += [fault] * bool(fault)
        return faults

    def _pose_in(self, within: str, message: Any) -> Pose:
        stamp = stamp_of(message) or (self.base.stamp if self.base else 0.0)
        return self._tree.pose(frame_name(message.header.frame_id) or within, within, stamp)

    def _receive(self, topic: str, read: Callable[[Any], object], message: Any) -> None:
        try:
            event = read(message)
        except (LookupError, ValueError) as error:
            self._troubles[topic] = str(error)
            return
        if event is not None:
            self._troubles.pop(topic, None)
            self._heard_at[topic] = time.monotonic()
            self._deliver(event)

    def _read_odometry(self, message: Any) -> BaseState | None:
        base = base_state(message)
        if base is None or (self.base and 0 <= self.base.stamp - base.stamp <= CLOCK_RESET):
            return None
        if self._follows_tf:
            self._tree.add(
                self._source.frame, self._source.base_frame, pose_of(message), base.stamp
            )
        self.base = base
        return base

    def _read_frames(self, static: bool, message: Any) -> BaseState | None:
        source = self._source
        for link in message.transforms:
            parent, child = frame_name(link.header.frame_id), frame_name(link.child_frame_id)
            if not (source.odometry and child == source.base_frame):
                pose = pose_from(link.transform.translation, link.transform.rotation)
                self._tree.add(parent, child, pose, None if static else stamp_of(link))
        base = None if source.odometry else self._follower.update()
        self.base = base or self.base
        return base
