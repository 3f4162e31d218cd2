"""Motions of the lift, the telescopic arm and the fingers."""

from __future__ import annotations

from dataclasses import replace

from bdi_agent.robot.controls import Motion, Robot, SkillFailed, Steps, wait_for

HOVER = 0.02
"""How far above its resting height a load travels in and out."""

_RELEASE_GAP = 0.002
_TOLERANCE = 0.002
_FINGER_TOLERANCE = 0.015
_SECONDS_TO_MOVE = 6.0
_SECONDS_TO_GRIP = 3.0
_SECONDS_AT_REST = 0.2


def lift_to(robot: Robot, height: float) -> Motion:
    low, high = robot.profile.arm.lift.limits
    if height > high:
        raise SkillFailed(f"the hand cannot rise to {height:.2f} m")
    height = max(height, low)
    robot.arm_target = replace(robot.arm_target, lift=height)
    yield from _arrive(robot, "lift", height, _TOLERANCE)


def reach_to(robot: Robot, distance: float) -> Motion:
    low, high = robot.profile.arm.reach.limits
    if not low <= distance <= high:
        raise SkillFailed(f"the hand cannot reach {distance:.2f} m ahead")
    robot.arm_target = replace(robot.arm_target, reach=distance)
    yield from _arrive(robot, "reach", distance, _TOLERANCE)


def open_fingers(robot: Robot) -> Motion:
    widest = robot.profile.arm.fingers.limits[1]
    robot.arm_target = replace(robot.arm_target, gap=widest)
    yield from _arrive(robot, "gap", widest, _FINGER_TOLERANCE)
    yield from wait_for(robot, lambda: not robot.poses.gripper.holding, _SECONDS_TO_GRIP)


def close_fingers(robot: Robot) -> Steps[bool]:
    """Returns whether they hold something."""
    shut = robot.profile.arm.fingers.limits[0]
    robot.arm_target = replace(robot.arm_target, gap=shut)
    yield from wait_for(
        robot,
        lambda: robot.poses.gripper.holding or robot.arm.gap < shut + _FINGER_TOLERANCE,
        _SECONDS_TO_GRIP,
    )
    return robot.poses.gripper.holding


def set_down(robot: Robot, height: float) -> Motion:
    """Lower the load until its centre is at that height, and let go."""
    yield from lift_to(robot, height + _RELEASE_GAP)
    yield from open_fingers(robot)


def stow(robot: Robot) -> Motion:
    """From any posture, bring the hand and its load inside the base and out of the view."""
    arm = robot.profile.arm
    if not robot.poses.gripper.holding:
        yield from open_fingers(robot)
    elif robot.arm.reach > arm.reach.limits[0] + _TOLERANCE:
        # The load may be resting on something, which it must not drag along.
        cube = robot.profile.markers.cube
        resting = (robot.arm.lift // cube + 0.5) * cube
        yield from lift_to(robot, min(max(robot.arm.lift, resting + HOVER), arm.lift.limits[1]))
    yield from reach_to(robot, arm.reach.limits[0])
    yield from lift_to(robot, arm.carry_height)


def freeze(robot: Robot) -> None:
    """Stop the arm where it is. The fingers finish what they began."""
    robot.arm_target = replace(robot.arm_target, lift=robot.arm.lift, reach=robot.arm.reach)


def settle(robot: Robot) -> Motion:
    """Wait until the arm and the fingers have stayed put for a moment."""
    deadline = robot.now + _SECONDS_TO_MOVE
    rest = robot.arm
    while robot.arm.stamp - rest.stamp < _SECONDS_AT_REST:
        if robot.now > deadline:
            raise SkillFailed("the arm does not stop")
        yield
        now = robot.arm
        moves = (now.lift - rest.lift, now.reach - rest.reach, now.gap - rest.gap)
        if max(map(abs, moves)) > _TOLERANCE:
            rest = now


def _arrive(robot: Robot, axis: str, target: float, tolerance: float) -> Motion:
    def arrived() -> bool:
        return bool(abs(getattr(robot.arm, axis) - target) < tolerance)

    if not (yield from wait_for(robot, arrived, _SECONDS_TO_MOVE)):
        raise SkillFailed(f"the arm is blocked: its {axis} does not get to {target:.2f} m")
