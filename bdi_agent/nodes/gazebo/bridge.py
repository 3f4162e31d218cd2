"""Stands in for ros_gz_bridge where that is not installed, and reads the same file."""

from __future__ import annotations

import array
import atexit
import importlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image, JointState, LaserScan
from std_msgs.msg import Float64, String

from bdi_agent.nodes.base.spinning import run

_QUEUE = 10
# Gazebo's module names carry a version up to Ionic.
_OLDER_BINDINGS = (("gz.transport14", "gz.msgs11"), ("gz.transport13", "gz.msgs10"))
_ENCODINGS = {"L_INT8": "mono8", "RGB_INT8": "rgb8"}


def _copy(source: Any, target: Any, fields: str = "xyz") -> None:
    for field in fields:
        setattr(target, field, getattr(source, field))


def _header(source: Any, target: Any) -> dict[str, str]:
    target.header.stamp.sec = source.header.stamp.sec
    target.header.stamp.nanosec = source.header.stamp.nsec
    labels = {entry.key: entry.value[0] for entry in source.header.data if entry.value}
    target.header.frame_id = labels.get("frame_id", "")
    return labels


def _odometry(source: Any, target: Any) -> None:
    target.child_frame_id = _header(source, target).get("child_frame_id", "")
    _copy(source.pose.position, target.pose.pose.position)
    _copy(source.pose.orientation, target.pose.pose.orientation, "xyzw")
    _twist(source.twist, target.twist.twist)


def _joint_state(source: Any, target: Any) -> None:
    _header(source, target)
    target.name = [joint.name for joint in source.joint]
    target.position = [joint.axis1.position for joint in source.joint]
    target.velocity = [joint.axis1.velocity for joint in source.joint]


def _image(source: Any, target: Any) -> None:
    _header(source, target)
    formats = source.DESCRIPTOR.fields_by_name["pixel_format_type"].enum_type.values_by_number
    target.encoding = _ENCODINGS[formats[source.pixel_format_type].name]
    target.width, target.height, target.step = source.width, source.height, source.step
    # Any other type is checked byte by byte.
    target.data = array.array("B", source.data)


def _camera_info(source: Any, target: Any) -> None:
    _header(source, target)
    target.width, target.height = source.width, source.height
    target.distortion_model, target.d = "plumb_bob", list(source.distortion.k)
    target.k, target.p = list(source.intrinsics.k), list(source.projection.p)
    target.r = list(source.rectification_matrix)


def _laser_scan(source: Any, target: Any) -> None:
    _header(source, target)
    for field in ("angle_min", "angle_max", "range_min", "range_max"):
        setattr(target, field, getattr(source, field))
    target.angle_increment = source.angle_step
    target.ranges = array.array("f", source.ranges)


def _twist(source: Any, target: Any) -> None:
    _copy(source.linear, target.linear)
    _copy(source.angular, target.angular)


def _data(source: Any, target: Any) -> None:
    target.data = source.data


class _Pair(NamedTuple):
    ros_type: Any
    convert: Callable[[Any, Any], None]
    most_per_second: int = 0


_PAIRS = {
    ("GZ_TO_ROS", "nav_msgs/msg/Odometry", "gz.msgs.Odometry"): _Pair(Odometry, _odometry),
    # Gazebo publishes joint states at every physics step.
    ("GZ_TO_ROS", "sensor_msgs/msg/JointState", "gz.msgs.Model"): _Pair(
        JointState, _joint_state, 30
    ),
    ("GZ_TO_ROS", "sensor_msgs/msg/Image", "gz.msgs.Image"): _Pair(Image, _image),
    ("GZ_TO_ROS", "sensor_msgs/msg/CameraInfo", "gz.msgs.CameraInfo"): _Pair(
        CameraInfo, _camera_info
    ),
    ("GZ_TO_ROS", "sensor_msgs/msg/LaserScan", "gz.msgs.LaserScan"): _Pair(LaserScan, _laser_scan),
    ("ROS_TO_GZ", "geometry_msgs/msg/Twist", "gz.msgs.Twist"): _Pair(Twist, _twist),
    ("ROS_TO_GZ", "std_msgs/msg/Float64", "gz.msgs.Double"): _Pair(Float64, _data),
    ("ROS_TO_GZ", "std_msgs/msg/String", "gz.msgs.StringMsg"): _Pair(String, _data),
}


def _bindings() -> tuple[Any, str]:
    with suppress(ImportError):
        import gz.transport

        return gz.transport, "gz.msgs"
    for transport, messages in _OLDER_BINDINGS:
        with suppress(ImportError):
            return importlib.import_module(transport), messages
    raise ImportError("install ros_gz_bridge, or the Python bindings of Gazebo's transport")


class Bridge(Node):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("bridge")
        self._transport, self._messages = _bindings()
        self._gazebo = self._transport.Node()
        atexit.register(self._unsubscribe)
        path = Path(self.declare_parameter("config_file", "").value)
        for entry in yaml.safe_load(path.read_text()):
            kind = (entry.get("direction"), entry["ros_type_name"], entry["gz_type_name"])
            if kind not in _PAIRS:
                raise ValueError(f"{path}: only ros_gz_bridge can bridge {kind}")
            topic = entry.get("topic_name") or entry.get("ros_topic_name") or entry["gz_topic_name"]
            connect = self._to_ros if kind[0] == "GZ_TO_ROS" else self._to_gazebo
            connect(topic, entry.get("gz_topic_name", topic), self._gz_type(kind[2]), _PAIRS[kind])

    def _unsubscribe(self) -> None:
        # Gazebo's threads must not call into Python once it is shutting down.
        for topic in self._gazebo.subscribed_topics():
            self._gazebo.unsubscribe(topic)

    def _gz_type(self, name: str) -> Any:
        name = name.rpartition(".")[2]
        module = "camera_info" if name == "CameraInfo" else name.lower()
        return getattr(importlib.import_module(f"{self._messages}.{module}_pb2"), name)

    def _to_ros(self, ros_topic: str, gz_topic: str, gz_type: Any, pair: _Pair) -> None:
        publisher = self.create_publisher(pair.ros_type, ros_topic, _QUEUE)

        def relay(source: Any) -> None:
            target = pair.ros_type()
            pair.convert(source, target)
            if self.context.ok():
                publisher.publish(target)

        options = self._transport.SubscribeOptions()
        if pair.most_per_second:
            options.msgs_per_sec = pair.most_per_second
        self._gazebo.subscribe(gz_type, gz_topic, relay, options)

    def _to_gazebo(self, ros_topic: str, gz_topic: str, gz_type: Any, pair: _Pair) -> None:
        publisher = self._gazebo.advertise(gz_topic, gz_type)

        def relay(source: Any) -> None:
            target = gz_type()
            pair.convert(source, target)
            publisher.publish(target)

        self.create_subscription(pair.ros_type, ros_topic, relay, _QUEUE)


def main() -> int:
    return run(Bridge)


if __name__ == "__main__":
    raise SystemExit(main())
