"""The skills of the blocks world. Each starts from any posture, and ends looking at its result."""

from __future__ import annotations

from collections.abc import Callable

from bdi_agent.robot import arm, driving
from bdi_agent.robot.controls import Motion, Robot, SkillFailed, until, wait_for
from bdi_agent.robot.geometry import Point
from bdi_agent.tasks.blocks.approach import (
    SECONDS_TO_SEE,
    approach,
    approach_free_floor,
    clear_block,
    fresh_images,
    room_around,
    where,
)
from bdi_agent.tasks.blocks.search import search
from bdi_agent.tasks.blocks.towers import Picture

_AIM_LOST = 0.015
_TRIES = 3


def look(robot: Robot, block: str) -> Motion:
    def found() -> bool:
        return Picture(robot.poses).knows_place(block)

    yield from until(found, arm.stow(robot))
    for _ in range(_TRIES):
        yield from until(found, search(robot, block))
        if not found():
            break
        # What is only remembered may be about to be refuted.
        yield from driving.stop(robot)
        yield from fresh_images(robot, 2)
        if found():
            return
    seen = robot.poses.find(block)
    raise SkillFailed(f"cannot see around {block}" if seen else f"{block} is nowhere in sight")


def pick_up(robot: Robot, block: str) -> Motion:
    yield from _take(robot, block, None)


def unstack(robot: Robot, block: str, support: str) -> Motion:
    yield from _take(robot, block, support)
    yield from _confirm(robot, f"{support} is clear", lambda seen: support in seen.uncovered)


def put_down(robot: Robot, block: str) -> Motion:
    _require_held(robot, block)
    yield from arm.stow(robot)
    yield from approach_free_floor(robot)
    size, reach = robot.profile.markers.cube, robot.profile.arm.working_reach

    def taken() -> bool:
        if room_around(robot, robot.stance.ahead(reach)) < 2 * size:
            raise SkillFailed(f"the floor meant for {block} is no longer free")
        return False

    yield from until(taken, arm.reach_to(robot, reach))
    yield from _release(robot, block, size / 2)
    yield from _confirm(robot, f"{block} is on the floor", lambda seen: block in seen.on_floor)


def stack(robot: Robot, block: str, support: str) -> Motion:
    _require_held(robot, block)
    size = robot.profile.markers.cube
    yield from _bring_hand_to(robot, support, above=size + arm.HOVER)
    yield from _release(robot, block, clear_block(robot, support).pose.position.z + size)
    yield from _confirm(
        robot, f"{block} is on {support}", lambda seen: seen.below.get(block) == support
    )


def _take(robot: Robot, block: str, support: str | None) -> Motion:
    if robot.poses.gripper.holding:
        raise SkillFailed("the hand is not empty")
    yield from _bring_hand_to(robot, block, above=0.0)
    if Picture(robot.poses).below.get(block) != support:
        yield from arm.stow(robot)
        raise SkillFailed(f"{block} is not on {support or 'the floor'}")
    yield from arm.close_fingers(robot)
    gripped = robot.poses.gripper.object == block
    if not gripped:
        yield from arm.open_fingers(robot)
    yield from arm.stow(robot)
    if not gripped:
        raise SkillFailed(f"the fingers did not close on {block}")
    _require_held(robot, block)


def _bring_hand_to(robot: Robot, name: str, above: float) -> Motion:
    """Put the hand that far above a clear block's centre, aiming again if the block shifts."""

    def extend(point: Point, height: float) -> Motion:
        yield from arm.lift_to(robot, height)
        yield from arm.reach_to(robot, robot.stance.point.distance(point))

    def shifted() -> bool:
        return where(clear_block(robot, name)).distance(where(target)) > _AIM_LOST

    for _ in range(_TRIES):
        yield from arm.stow(robot)
        target = yield from approach(robot, name)
        yield from until(shifted, extend(where(target), target.pose.position.z + above))
        if not shifted():
            return
    raise SkillFailed(f"{name} keeps moving")


def _release(robot: Robot, block: str, height: float) -> Motion:
    _require_held(robot, block)
    yield from arm.set_down(robot, height)
    yield from arm.stow(robot)

    def seen() -> bool:
        placed = robot.poses.find(block)
        if placed is None:
            raise SkillFailed(f"{block} is not where it was put")
        return bool(placed.seen_at) and Picture(robot.poses).knows_place(block)

    if not (yield from wait_for(robot, seen, SECONDS_TO_SEE)):
        raise SkillFailed(f"cannot see {block} where it was put")


def _confirm(robot: Robot, claim: str, shows: Callable[[Picture], bool]) -> Motion:
    if not (yield from wait_for(robot, lambda: shows(Picture(robot.poses)), SECONDS_TO_SEE)):
        raise SkillFailed(f"cannot see that {claim}")


def _require_held(robot: Robot, block: str) -> None:
    if robot.poses.gripper.object != block:
        raise SkillFailed(f"the hand does not hold {block}")
