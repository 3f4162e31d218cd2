"""Where to stand to work on a block, or on free floor, and how to get there."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np

from bdi_agent.events.readings import ObjectPose
from bdi_agent.robot import driving
from bdi_agent.robot.controls import Motion, Robot, SkillFailed, Steps, until, wait_for
from bdi_agent.robot.geometry import QUARTER_TURN, Point, Stance, wrap
from bdi_agent.tasks.blocks.towers import EDGE, SPACINGS, Picture

SECONDS_TO_SEE = 3.0

_TRIES = 6
_MAX_SKEW = math.radians(7)
_MAX_SHIFT = 0.04
_AIM = 0.003
_CARRIED_OFF = 0.25
_METRES_PER_RADIAN = 0.3


def where(block: ObjectPose) -> Point:
    return Point.under(block.pose.position)


def clear_block(robot: Robot, name: str) -> ObjectPose:
    """The block's pose, unless it is known to be gone or covered."""
    block = robot.poses.find(name)
    if block is None:
        raise SkillFailed(f"{name} is not where it was")
    if cover := Picture(robot.poses).above.get(name):
        raise SkillFailed(f"{cover} is on {name}")
    return block


def approach(robot: Robot, name: str) -> Steps[ObjectPose]:
    """Stand square to a side of a clear block, within reach, and return it as seen from there."""
    first = clear_block(robot, name).pose.position

    def current() -> ObjectPose:
        block = clear_block(robot, name)
        risen = abs(block.pose.position.z - first.z) > block.size / 2
        if risen or where(block).distance(Point.under(first)) > _CARRIED_OFF:
            raise SkillFailed(f"{name} has been moved")
        return block

    def come_to(block: ObjectPose) -> Motion:
        def shifted() -> bool:
            return where(current()).distance(where(block)) > _MAX_SHIFT

        if not _is_workable(robot, block):
            stance = _nearest(robot, _sides(robot, block))
            if stance is None:
                raise SkillFailed(f"there is no room to stand beside {name}")
            yield from until(shifted, driving.drive_to(robot, stance.point))
        yield from until(shifted, driving.face(robot, where(current())))
        yield from driving.stop(robot)

    def seen_since(moment: float) -> Steps[bool]:
        def seen() -> bool:
            return min(current().seen_at, current().uncovered_at) >= moment

        return wait_for(robot, seen, SECONDS_TO_SEE)

    for _ in range(_TRIES):
        yield from come_to(current())
        if abs(robot.stance.turn_to(where(current()))) > _MAX_SKEW:
            continue
        if not (yield from seen_since(robot.now - 0.2)):
            raise SkillFailed(f"cannot see that {name} is clear")
        block = current()
        if _is_workable(robot, block):
            yield from driving.face(robot, where(block), _AIM / robot.profile.arm.working_reach)
            return block
    raise SkillFailed(f"cannot line up with {name}")


def approach_free_floor(robot: Robot) -> Motion:
    """Stand so that the floor at the arm's working reach is seen to be free."""
    reach = robot.profile.arm.working_reach
    for _ in range(_TRIES):
        stance, spacing = _free_floor(robot)
        spot = stance.ahead(reach)
        if not (yield from driving.drive_to(robot, stance.point)):
            continue
        yield from driving.face(robot, spot, tolerance=0.05)
        yield from fresh_images(robot, 1)
        if room_around(robot, spot) > spacing - _MAX_SHIFT:
            return
    raise SkillFailed("cannot get to any free floor")


def fresh_images(robot: Robot, count: int) -> Motion:
    for _ in range(count):
        yield from _image_after(robot, robot.now)


def room_around(robot: Robot, spot: Point) -> float:
    return min((spot.distance(where(block)) for block in robot.poses.objects), default=math.inf)


def _image_after(robot: Robot, moment: float) -> Motion:
    if not (yield from wait_for(robot, lambda: robot.poses.stamp >= moment, SECONDS_TO_SEE)):
        raise SkillFailed("the camera shows nothing new")


def _free_floor(robot: Robot) -> tuple[Stance, float]:
    arena, reach = robot.profile.arena, robot.profile.arm.working_reach
    lattice = [
        Point(x, y)
        for x in np.arange(*arena.x, 0.3).tolist()
        for y in np.arange(*arena.y, 0.3).tolist()
    ]
    stances = [
        Stance(point, yaw)
        for point in (robot.stance.point, *lattice)
        for yaw in np.linspace(0, math.tau, 16, endpoint=False).tolist()
        if arena.contains(*point.moved(yaw, reach), inset=EDGE)
    ]
    for spacing in SPACINGS:
        roomy = (s for s in stances if room_around(robot, s.ahead(reach)) >= spacing)
        if stance := _nearest(robot, roomy):
            return stance, spacing
    raise SkillFailed("there is no free floor")


def _sides(robot: Robot, block: ObjectPose) -> list[Stance]:
    headings = (block.pose.orientation.yaw + side * QUARTER_TURN for side in range(4))
    reach = robot.profile.arm.working_reach
    stances = (Stance(where(block).moved(heading, -reach), heading) for heading in headings)
    return [stance for stance in stances if _arm_has_room(robot, stance.point, block)]


def _is_workable(robot: Robot, block: ObjectPose) -> bool:
    here = robot.stance.point
    skew = wrap(here.bearing(where(block)) - block.pose.orientation.yaw, QUARTER_TURN)
    return (
        abs(skew) < _MAX_SKEW
        and abs(here.distance(where(block)) - robot.profile.arm.working_reach) < _MAX_SHIFT
        and _arm_has_room(robot, here, block)
    )


def _arm_has_room(robot: Robot, base: Point, block: ObjectPose) -> bool:
    """The open fingers sweep a strip from the base to a little past the block's centre."""
    heading, corner = base.bearing(where(block)), block.size / math.sqrt(2)
    length = base.distance(where(block)) + block.size / 3
    half_width = 0.6 * robot.profile.arm.fingers.limits[1]

    def in_the_way(other: Point) -> bool:
        distance, angle = base.distance(other), base.bearing(other) - heading
        return (
            0 < distance * math.cos(angle) < length + corner
            and abs(distance * math.sin(angle)) < half_width + corner
        )

    neighbours = (p for p in map(where, robot.poses.objects) if p.distance(where(block)) > corner)
    return not any(map(in_the_way, neighbours))


def _nearest(robot: Robot, stances: Iterable[Stance]) -> Stance | None:
    routes, here = driving.routes(robot), robot.stance

    def effort(stance: Stance) -> float:
        stays = stance.point == here.point
        heading = here.yaw if stays else here.point.bearing(stance.point)
        turning = abs(wrap(heading - here.yaw)) + abs(wrap(stance.yaw - heading))
        return routes.length_to(stance.point) + _METRES_PER_RADIAN * turning

    best = min(stances, key=effort, default=None)
    return best if best and math.isfinite(effort(best)) else None
