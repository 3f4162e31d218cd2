"""What a skill works with: the robot's latest readings, and the commands that it may set.

A skill is a generator function `skill(robot, *arguments)`. Each `yield` waits for the next
reading of the base. It succeeds by returning, and fails by raising `SkillFailed`. It may be
dropped at any `yield`; the host then brings the robot to rest.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import TypeVar

from bdi_agent.events.readings import ObjectPoses
from bdi_agent.robot.geometry import Stance
from bdi_agent.robot.profile import Profile
from bdi_agent.robot.signals import ArmState, BaseState, Drive, MoveArm

Result = TypeVar("Result")
Steps = Generator[None, None, Result]
Motion = Steps[None]
Skill = Callable[..., Motion]


class SkillFailed(Exception):
    """The message is the reason, as the user will read it."""


@dataclass(slots=True)
class Robot:
    profile: Profile
    base: BaseState
    arm: ArmState
    poses: ObjectPoses
    drive: Drive = field(default_factory=Drive)
    arm_target: MoveArm = field(default_factory=MoveArm)

    @property
    def now(self) -> float:
        return self.base.stamp

    @property
    def stance(self) -> Stance:
        return self.base.stance


def wait_for(robot: Robot, condition: Callable[[], bool], seconds: float) -> Steps[bool]:
    """Wait until the condition holds, and return whether it did in time."""
    deadline = robot.now + seconds
    while not condition():
        if robot.now >= deadline:
            return False
        yield
    return True


def until(condition: Callable[[], bool], motion: Steps[object]) -> Motion:
    """Carry on with a motion until it ends or the condition holds. The condition may raise."""
    if not condition():
        for _ in motion:
            yield
            if condition():
                return
