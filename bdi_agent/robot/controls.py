"""What a skill works with: the robot's latest readings, and the commands that it may set.

A skill is a generator function `skill(robot, *arguments)`. Each `yield` waits for the next
reading of the base. It succeeds by returning, and fails by raising `SkillFailed`. It may be
dropped at any `yield`; the host then brings the robot to rest.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from bdi_agent.events.beliefs import Percept
from bdi_agent.events.readings import GripperState, ObjectPoses
from bdi_agent.model.facts import Assignment, Fact, Value, show
from bdi_agent.robot.geometry import Array, Stance
from bdi_agent.robot.profile import Profile
from bdi_agent.robot.signals import ArmState, BaseState, Drive, MoveArm, Request, Route, Ruling

Result = TypeVar("Result")
Steps = Generator[None, None, Result]
Motion = Steps[None]
Skill = Callable[..., Motion]

_SECONDS_FOR_A_RULING = 30.0


class SkillFailed(Exception):
    """The message is the reason, as the user will read it."""


@dataclass(slots=True)
class Robot:
    profile: Profile
    base: BaseState
    arm: ArmState = field(default_factory=lambda: ArmState(0.0, 0.0, 0.0, 0.0))
    poses: ObjectPoses = field(default_factory=lambda: ObjectPoses(0.0, (), GripperState()))
    route: Route = field(default_factory=Route)
    drive: Drive = field(default_factory=Drive)
    arm_target: MoveArm = field(default_factory=MoveArm)
    lidar_hits: Array = field(default_factory=lambda: np.empty((0, 2)))
    outbox: list[Percept | Request] = field(default_factory=list)
    requests_made: int = 0
    ruling: Ruling = field(default_factory=lambda: Ruling(0, False))

    @property
    def now(self) -> float:
        return self.base.stamp

    @property
    def stance(self) -> Stance:
        return self.base.stance

    def report(self, fact: Fact, value: Value) -> None:
        """Tell perception what the skill has found out."""
        self.outbox.append(Percept((Assignment(fact, value),)))


def wait_for(robot: Robot, condition: Callable[[], bool], seconds: float) -> Steps[bool]:
    """Wait until the condition holds, and return whether it did in time."""
    deadline = robot.now + seconds
    while not condition():
        if robot.now >= deadline:
            return False
        yield
    return True


def request(robot: Robot, *call: str) -> Motion:
    """Have the game master grant an action, or fail with its reason."""
    number = robot.requests_made = robot.requests_made + 1
    robot.outbox.append(Request(number, call))
    answered = wait_for(robot, lambda: robot.ruling.number == number, _SECONDS_FOR_A_RULING)
    if not (yield from answered):
        raise SkillFailed("the game master does not answer")
    if not robot.ruling.granted:
        raise SkillFailed(f"the game master refuses {show(call)}: {robot.ruling.reason}")


def until(condition: Callable[[], bool], motion: Steps[object]) -> Motion:
    """Carry on with a motion until it ends or the condition holds. The condition may raise."""
    if not condition():
        for _ in motion:
            yield
            if condition():
                return
