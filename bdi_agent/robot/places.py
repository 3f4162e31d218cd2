"""The skills that drive to a named place."""

from __future__ import annotations

from bdi_agent.robot import driving
from bdi_agent.robot.controls import Motion, Robot, SkillFailed, wait_for
from bdi_agent.robot.geometry import Point, Stance
from bdi_agent.robot.profile import Profile

_TRIES = 4
_SECONDS_BETWEEN_TRIES = 1.0


def stance_of(profile: Profile, place: str) -> Stance:
    named = profile.places.named
    if place not in named:
        raise SkillFailed(f"there is no place '{place}'; there are {', '.join(named) or 'none'}")
    return Stance(Point(named[place].x, named[place].y), named[place].yaw)


def starting_stance(profile: Profile) -> Stance:
    """Where a simulator puts the robot."""
    if start := profile.places.start or next(iter(profile.places.named), ""):
        return stance_of(profile, start)
    return Stance(Point(*profile.arena.centre), 0.0)


def go(robot: Robot, place: str) -> Motion:
    """Drive to a place from anywhere. What blocks the way gets a moment to leave."""
    goal = stance_of(robot.profile, place).point
    for _ in range(_TRIES):
        if (yield from driving.drive_to(robot, goal)):
            return
        yield from wait_for(robot, lambda: False, _SECONDS_BETWEEN_TRIES)
    raise SkillFailed(f"there is no way to {place}")


def park(robot: Robot, place: str) -> Motion:
    """Stand at a place, facing its way."""
    stance = stance_of(robot.profile, place)
    yield from go(robot, place)
    yield from driving.face(robot, stance.ahead(1.0), tolerance=0.05)
