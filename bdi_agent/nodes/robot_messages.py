"""Reads the standard ROS messages of a robot's drivers. Each reader gives None for a bad one."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from bdi_agent.events.readings import Orientation, Pose, Position
from bdi_agent.robot.camera import Lens
from bdi_agent.robot.detector import Frame
from bdi_agent.robot.geometry import Point, Stance
from bdi_agent.robot.profile import Arm
from bdi_agent.robot.signals import ArmState, BaseState, Scan

# Bytes in a pixel, and which of them stands for its brightness: green, if there are colours.
_ENCODINGS = {"mono8": (1, 0), "rgb8": (3, 1), "bgr8": (3, 1), "rgba8": (4, 1), "bgra8": (4, 1)}


def stamp_of(message: Any) -> float:
    return float(message.header.stamp.sec + message.header.stamp.nanosec * 1e-9)


def pose_of(odometry: Any) -> Pose:
    at, turned = odometry.pose.pose.position, odometry.pose.pose.orientation
    return Pose(Position(at.x, at.y, at.z), Orientation(turned.x, turned.y, turned.z, turned.w))


def base_state(odometry: Any) -> BaseState | None:
    pose, twist = pose_of(odometry), odometry.twist.twist
    stance = Stance(Point.under(pose.position), pose.orientation.yaw)
    if not math.isfinite(sum((*stance.point, stance.yaw, twist.linear.x, twist.angular.z))):
        return None
    return BaseState(stamp_of(odometry), stance, twist.linear.x, twist.angular.z)


def arm_state(joints: Any, arm: Arm) -> ArmState | None:
    positions = dict(zip(joints.name, joints.position, strict=False))
    try:
        measures = [axis.measure(positions) for axis in (arm.lift, arm.reach, arm.fingers)]
    except KeyError:
        return None  # Another driver's joints.
    return ArmState(stamp_of(joints), *measures) if math.isfinite(sum(measures)) else None


def scan_of(scan: Any) -> Scan | None:
    ranges = np.array(scan.ranges, dtype=float)
    if len(ranges) < 2 or not 0 < scan.angle_increment < math.tau or math.isnan(scan.angle_min):
        return None
    ranges[ranges < scan.range_min] = math.nan
    ranges[ranges > scan.range_max] = math.inf
    return Scan(stamp_of(scan), scan.angle_min, scan.angle_increment, ranges)


def lens_of(info: Any) -> Lens | None:
    matrix = np.array(info.k, dtype=float).reshape(3, 3)
    if not np.isfinite(matrix).all() or matrix[0, 0] <= 0 or matrix[1, 1] <= 0:
        return None
    return Lens(info.width, info.height, matrix, np.array(info.d or [0] * 5, dtype=float))


def frame_of(image: Any, lens: Lens) -> Frame | None:
    if image.encoding not in _ENCODINGS or (image.width, image.height) != (lens.width, lens.height):
        return None
    depth, channel = _ENCODINGS[image.encoding]
    row = image.width * depth
    if not 0 < row <= image.step or not 0 < len(image.data) == image.step * image.height:
        return None
    rows = np.frombuffer(image.data, dtype=np.uint8).reshape(image.height, image.step)
    return Frame(stamp_of(image), np.ascontiguousarray(rows[:, channel:row:depth]), lens)
