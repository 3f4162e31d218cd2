"""Motions of the base. It only ever drives forward, where the camera looks."""

from __future__ import annotations

import math
from collections.abc import Sequence

from bdi_agent.robot.controls import Motion, Robot, SkillFailed, Steps, wait_for
from bdi_agent.robot.geometry import Point, wrap
from bdi_agent.robot.paths import FreeSpace, Grid, Routes
from bdi_agent.robot.sections import Arena
from bdi_agent.robot.signals import Drive, Route

# Gains, in 1/s, low enough to stay stable when commands arrive a quarter of a second late.
_TURN_GAIN = 4.0
_SPEED_GAIN = 2.5
_CREEP_TURN = 0.03
_CREEP_SPEED = 0.04
_TURN_ON_THE_SPOT = 0.35
_PROGRESS = 0.015
_CORNER_REACHED = 0.05
_STUCK_SECONDS = 6.0
# Without an arena, how far beyond its start and its goal the robot may stray.
_DETOUR = 3.0


def free_space(robot: Robot, floor: Arena) -> FreeSpace:
    grid = Grid(floor)
    grid.occupy_points(robot.lidar_hits)
    for item in robot.poses.objects if robot.profile.cubes else ():
        grid.occupy(Point.under(item.pose.position), item.size / math.sqrt(2) + grid.step / 2)
    return FreeSpace(grid, robot.profile.base.radius + robot.profile.base.margin)


def routes(robot: Robot) -> Routes:
    return Routes(free_space(robot, robot.profile.arena), robot.stance.point)


def _floor_around(start: Point, goal: Point) -> Arena:
    x, y = ((min(ends) - _DETOUR, max(ends) + _DETOUR) for ends in zip(start, goal, strict=True))
    return Arena(x=x, y=y)


def is_still(robot: Robot) -> bool:
    return abs(robot.base.speed) < 0.01 and abs(robot.base.turn_rate) < 0.02


def stop(robot: Robot) -> Motion:
    robot.drive = Drive()
    if not (yield from wait_for(robot, lambda: is_still(robot), _STUCK_SECONDS)):
        raise SkillFailed("the base does not stop")


def face(robot: Robot, target: Point, tolerance: float = 0.006) -> Motion:
    deadline = robot.now + math.tau / robot.profile.base.turn_rate + _STUCK_SECONDS
    while abs(error := robot.stance.turn_to(target)) > tolerance or not is_still(robot):
        if robot.now > deadline:
            raise SkillFailed("the base cannot turn")
        robot.drive = Drive(0.0, _turn_rate(robot, error) if abs(error) > tolerance else 0.0)
        yield
    robot.drive = Drive()


def turn_around(robot: Robot, turn_rate: float) -> Motion:
    """One whole turn on the spot."""
    turned, yaw = 0.0, robot.stance.yaw
    deadline = robot.now + math.tau / turn_rate + _STUCK_SECONDS
    while turned < math.tau:
        if robot.now > deadline:
            raise SkillFailed("the base cannot turn")
        robot.drive = Drive(0.0, turn_rate)
        yield
        turned, yaw = turned + wrap(robot.stance.yaw - yaw), robot.stance.yaw
    robot.drive = Drive()


def drive_to(robot: Robot, goal: Point) -> Steps[bool]:
    """Drive round all known objects and those met on the way. Returns False if there is no way."""
    floor = robot.profile.given.arena or _floor_around(robot.stance.point, goal)
    while robot.stance.point.distance(goal) > robot.profile.base.tolerance:
        path = Routes(free_space(robot, floor), robot.stance.point).path_to(goal)
        robot.route = Route((robot.stance.point, *path) if path else ())
        arrived = path is not None and (yield from _follow(robot, path, floor))
        robot.drive, robot.route = Drive(), Route()
        if arrived or path is None:
            return arrived
        yield
    return True


def _follow(robot: Robot, path: Sequence[Point], floor: Arena) -> Steps[bool]:
    """Returns False as soon as something is seen in the way."""
    poses, hits = robot.poses, robot.lidar_hits
    for index, corner in enumerate(path):
        last = index == len(path) - 1
        nearest, nearest_at = math.inf, robot.now
        while (distance := robot.stance.point.distance(corner)) > (
            robot.profile.base.tolerance if last else _CORNER_REACHED
        ):
            error = robot.stance.turn_to(corner)
            if distance < _CORNER_REACHED and abs(error) > 2 * _TURN_ON_THE_SPOT:
                break  # It has slipped past, and turning back would gain only millimetres.
            if distance < nearest - _PROGRESS:
                nearest, nearest_at = distance, robot.now
            elif robot.now - nearest_at > _STUCK_SECONDS + math.pi / robot.profile.base.turn_rate:
                raise SkillFailed("the base is stuck")
            if robot.poses is not poses or robot.lidar_hits is not hits:
                poses, hits = robot.poses, robot.lidar_hits
                space = free_space(robot, floor)
                if not space.admits([robot.stance.point, *path[index:]], slack=space.grid.step):
                    return False
            run_on = 0.0 if last else _run_on(robot.stance.point, corner, path[index + 1])
            robot.drive = Drive(_speed(robot, distance + run_on, error), _turn_rate(robot, error))
            yield
    return True


def _run_on(here: Point, corner: Point, following: Point) -> float:
    """How far past a corner to aim the braking: a gentle bend needs no stop."""
    bend = abs(wrap(corner.bearing(following) - here.bearing(corner)))
    return min(corner.distance(following), 0.2) * max(0.0, 1 - bend / (2 * _TURN_ON_THE_SPOT))


def _speed(robot: Robot, distance: float, error: float) -> float:
    base = robot.profile.base
    limit = min(
        base.speed, math.sqrt(2 * base.braking * distance), _SPEED_GAIN * distance + _CREEP_SPEED
    )
    return limit * max(0.0, 1 - (error / _TURN_ON_THE_SPOT) ** 2)


def _turn_rate(robot: Robot, error: float) -> float:
    rate = min(_TURN_GAIN * abs(error) + _CREEP_TURN, robot.profile.base.turn_rate)
    return math.copysign(rate, error)
