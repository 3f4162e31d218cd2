"""Looking for a block."""

from __future__ import annotations

import math

import numpy as np

from bdi_agent.robot import driving
from bdi_agent.robot.controls import Motion, Robot, until
from bdi_agent.robot.geometry import Point
from bdi_agent.tasks.blocks.approach import fresh_images, where

# Slow enough for everything to appear in three images.
_SWEEP_RATE = 1.3
_IMAGES_TO_BE_SURE = 3


def search(robot: Robot, name: str) -> Motion:
    """Show the camera the whole arena, and the block itself from every side once it is spotted."""
    inspected: list[Point] = []

    def spotted() -> bool:
        block = robot.poses.find(name)
        return block is not None and all(where(block).distance(p) > block.size for p in inspected)

    tour = _tour(robot)
    while True:
        while spotted() and (block := robot.poses.find(name)):
            inspected.append(where(block))
            yield from until(lambda: not robot.poses.find(name), _inspect(robot, where(block)))
            tour = _tour(robot)
        yield from until(spotted, tour)
        if not spotted():
            return


def _tour(robot: Robot) -> Motion:
    yield from driving.turn_around(robot, _SWEEP_RATE)
    lookouts = _lookouts(robot)
    while lookouts:
        lookouts.sort(key=robot.stance.point.distance)
        lookout = lookouts.pop(0)
        # A block may stand on the lookout itself.
        for point in (lookout, *_ring(lookout, robot.profile.arm.working_reach, 0.0)):
            if (yield from driving.drive_to(robot, point)):
                yield from driving.turn_around(robot, _SWEEP_RATE)
                break


def _lookouts(robot: Robot) -> list[Point]:
    """The centres of squares that the camera surely covers to their corners."""
    side = robot.profile.camera.sure_range * math.sqrt(2)

    def centres(low: float, high: float) -> list[float]:
        # A strip along the edge is too narrow to work in, and seen from farther off.
        low, high = low + robot.profile.base.radius, high - robot.profile.base.radius
        count = math.ceil((high - low) / side)
        return [float(centre) for centre in np.linspace(low, high, 2 * count + 1)[1::2]]

    arena = robot.profile.arena
    return [Point(x, y) for x in centres(*arena.x) for y in centres(*arena.y)]


def _inspect(robot: Robot, block: Point) -> Motion:
    nearest, farthest = robot.profile.arm.working_reach, robot.profile.camera.sure_range
    viewpoints = _ring(block, (nearest + farthest) / 2, block.bearing(robot.stance.point))
    if 0.9 * nearest < robot.stance.point.distance(block) < farthest:
        viewpoints.insert(0, robot.stance.point)
    for viewpoint in viewpoints:
        if (yield from driving.drive_to(robot, viewpoint)):
            yield from driving.face(robot, block, tolerance=0.1)
            yield from fresh_images(robot, _IMAGES_TO_BE_SURE)


def _ring(centre: Point, radius: float, first_heading: float) -> list[Point]:
    return [centre.moved(first_heading + step * math.tau / 6, radius) for step in range(6)]
