"""Named places: which one the robot is at, and the skill that drives to one."""

from __future__ import annotations

import math

from bdi_agent.events.beliefs import Percept
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.robot import driving
from bdi_agent.robot.controls import Motion, Robot, SkillFailed, wait_for
from bdi_agent.robot.geometry import Point, Stance
from bdi_agent.robot.profile import Places, Profile
from bdi_agent.robot.signals import BaseState

# A perception node that starts late must hear of the place too.
_SECONDS_TO_REPEAT = 2.0
_TRIES = 4
_SECONDS_BETWEEN_TRIES = 1.0


def stance_of(profile: Profile, place: str) -> Stance:
    named = profile.places.named if profile.places else {}
    if place not in named:
        raise SkillFailed(f"the robot's profile has no place '{place}'; it has {', '.join(named)}")
    return Stance(Point(*named[place].at), named[place].facing)


def starting_stance(profile: Profile) -> Stance:
    """Where a simulator puts the robot."""
    if profile.places:
        return stance_of(profile, profile.places.start)
    return Stance(Point(*profile.arena.centre), 0.0)


def whereabouts(places: Places, point: Point) -> dict[Fact, bool]:
    """The fact of being at each place. Exactly one is true, wherever the robot is."""
    distance, nearest = min((math.dist(point, p.at), name) for name, p in places.named.items())
    here = nearest if distance <= places.radius else places.between
    return {(places.predicate, name): name == here for name in (*places.named, places.between)}


class Locator:
    """Reports the robot's place whenever it changes."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self._reported: dict[Fact, bool] = {}
        self._reported_at = 0.0

    def update(self, base: BaseState) -> list[Percept]:
        facts = whereabouts(self._places, base.stance.point)
        if facts == self._reported and abs(base.stamp - self._reported_at) < _SECONDS_TO_REPEAT:
            return []
        self._reported, self._reported_at = facts, base.stamp
        return [Percept(tuple(map(Assignment._make, facts.items())))]


def go(robot: Robot, place: str) -> Motion:
    """Drive to a place from anywhere. What blocks the way gets a moment to leave."""
    goal = stance_of(robot.profile, place).point
    for _ in range(_TRIES):
        if (yield from driving.drive_to(robot, goal)):
            return
        yield from wait_for(robot, lambda: False, _SECONDS_BETWEEN_TRIES)
    raise SkillFailed(f"there is no way to {place}")


def park(robot: Robot, place: str) -> Motion:
    """Stand at a place, facing the way that the profile gives."""
    stance = stance_of(robot.profile, place)
    yield from go(robot, place)
    yield from driving.face(robot, stance.ahead(1.0), tolerance=0.05)
