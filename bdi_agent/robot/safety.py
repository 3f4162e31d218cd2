"""The last word on every command to the base, whatever skill gave it."""

from __future__ import annotations

import math

import numpy as np

from bdi_agent.robot.controls import Robot
from bdi_agent.robot.geometry import Point, about_z
from bdi_agent.robot.signals import Drive

# From a scan to the brakes, in seconds.
_REACTION = 0.1


def safe_drive(robot: Robot) -> Drive:
    """Within the limits, and slow enough to stop short of anything that is known to be ahead."""
    wanted = robot.drive
    if wanted == Drive() or not math.isfinite(wanted.speed + wanted.turn_rate):
        return Drive()
    base = robot.profile.base
    room = max(_room(robot, backward=wanted.speed < 0) - base.margin / 3, 0.0)
    lag = base.braking * _REACTION
    speed = min(abs(wanted.speed), base.speed, math.sqrt(lag**2 + 2 * base.braking * room) - lag)
    turn_rate = min(abs(wanted.turn_rate), base.turn_rate)
    return Drive(math.copysign(speed, wanted.speed), math.copysign(turn_rate, wanted.turn_rate))


def _room(robot: Robot, backward: bool) -> float:
    """How far the round base could go straight before it touches something."""
    points, radius = robot.lidar_hits, robot.profile.base.radius
    if robot.profile.cubes and robot.poses.objects:
        points = np.vstack([points, [Point.under(o.pose.position) for o in robot.poses.objects]])
    heading = about_z(robot.stance.yaw + math.pi * backward)[:2, :2]
    ahead, aside = ((points - robot.stance.point) @ heading).T
    in_the_way = (ahead > 0) & (np.abs(aside) < radius)
    gaps = ahead[in_the_way] - np.sqrt(radius**2 - aside[in_the_way] ** 2)
    return float(gaps.min(initial=math.inf))
