"""Reads the standard ROS messages of a robot's drivers. Each reader gives None for a bad one."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from bdi_agent.events.readings import Orientation, Pose, Position
from bdi_agent.robot.frames import compose, is_sound, rotation_of
from bdi_agent.robot.geometry import Point, Stance
from bdi_agent.robot.sections import Arm
from bdi_agent.robot.signals import ArmState, BaseState, Scan, Seen

_MOST_DETECTIONS = 200


def stamp_of(message: Any) -> float:
    return float(message.header.stamp.sec + message.header.stamp.nanosec * 1e-9)


def frame_name(written: str) -> str:
    return written.removeprefix("/")


def pose_from(at: Any, turned: Any) -> Pose:
    return Pose(Position(at.x, at.y, at.z), Orientation(turned.x, turned.y, turned.z, turned.w))


def pose_of(odometry: Any) -> Pose:
    return pose_from(odometry.pose.pose.position, odometry.pose.pose.orientation)


def base_state(odometry: Any) -> BaseState | None:
    pose, twist = pose_of(odometry), odometry.twist.twist
    if not is_sound(pose) or not math.isfinite(twist.linear.x + twist.angular.z):
        return None
    stance = Stance(Point.under(pose.position), pose.orientation.yaw)
    return BaseState(stamp_of(odometry), stance, twist.linear.x, twist.angular.z)


def arm_state(joints: Any, arm: Arm) -> ArmState | None:
    positions = dict(zip(joints.name, joints.position, strict=False))
    try:
        measures = [axis.measure(positions) for axis in (arm.lift, arm.reach, arm.fingers)]
    except KeyError:
        return None  # Another driver's joints.
    return ArmState(stamp_of(joints), *measures) if math.isfinite(sum(measures)) else None


def scan_of(scan: Any, mount: Pose) -> Scan | None:
    """The lidar may face any way, hang upside down, and sweep clockwise."""
    ranges = np.array(scan.ranges, dtype=float)
    first, step = scan.angle_min, scan.angle_increment
    if len(ranges) < 2 or not 0 < abs(step) < math.tau or not math.isfinite(first):
        return None
    if not 0 <= scan.range_min < scan.range_max:
        return None
    too_close = ranges == -math.inf
    ranges[(ranges < scan.range_min) | (ranges <= 0)] = math.nan
    ranges[ranges > scan.range_max] = math.inf
    ranges[too_close] = scan.range_min
    if np.isnan(ranges).all():
        return None
    if rotation_of(mount.orientation)[2, 2] < 0:
        first, step = -first, -step
    if step < 0:
        first, step, ranges = first + step * (len(ranges) - 1), -step, ranges[::-1]
    first += mount.orientation.yaw
    return Scan(stamp_of(scan), first, step, ranges, Point.under(mount.position))


def seen_in(detections: Any, frame: Pose, least_score: float) -> tuple[Seen, ...]:
    """The objects of a vision_msgs array, whose frame has this pose on the map."""
    found = (_seen(each, frame, least_score) for each in detections.detections[:_MOST_DETECTIONS])
    return tuple(filter(None, found))


def _seen(detection: Any, frame: Pose, least_score: float) -> Seen | None:
    best = max(detection.results, key=lambda each: each.hypothesis.score, default=None)
    if best and not best.hypothesis.score >= least_score:
        return None
    name = detection.id or (best.hypothesis.class_id if best else "")
    given = [best.pose.pose] if best else []
    size = 0.0
    if hasattr(detection.bbox, "size"):
        given.append(detection.bbox.center)
        size = max(detection.bbox.size.x, detection.bbox.size.y, detection.bbox.size.z)
    # Detectors fill the one pose or the other, and leave what they do not know at zero.
    for written in given:
        pose = pose_from(written.position, written.orientation)
        if pose.orientation == Orientation(w=0.0):
            pose = Pose(pose.position)
        if not is_sound(pose):
            return None
        if pose.position != Position(0.0, 0.0, 0.0):
            return Seen(name, compose(frame, pose), size if 0 < size < math.inf else 0.0)
    return Seen(name, None)
