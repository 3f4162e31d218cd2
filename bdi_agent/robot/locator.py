"""Where the robot is: its pose from TF, and its place from its pose."""

from __future__ import annotations

import math

from bdi_agent.events.beliefs import Percept
from bdi_agent.events.readings import Pose
from bdi_agent.model.declared.places import Places
from bdi_agent.model.facts import Assignment
from bdi_agent.robot.frames import FrameTree, compose, inverse
from bdi_agent.robot.geometry import Point, Stance
from bdi_agent.robot.sections import PoseSource
from bdi_agent.robot.signals import BaseState

_SHORTEST_STEP = 0.03
# A perception node that starts late must hear of the place too.
_SECONDS_TO_REPEAT = 1.0
# It arrives within this share of the radius, so that a jittery pose does not come and go.
_WELL_WITHIN = 0.8
# Farther than it can drive between two poses: it has been carried, or told where it is.
_JUMP = 1.5


class BaseFollower:
    """Speeds are measured in the odometry's frame, which a correction of the pose does not move."""

    def __init__(self, source: PoseSource, tree: FrameTree) -> None:
        self._source = source
        self._tree = tree
        self._last: tuple[float, Pose] | None = None

    def update(self) -> BaseState | None:
        """The base's state, if the tree has news of it. Raises LookupError if it is lost."""
        base = self._source.base_frame
        carrier, stamp = self._tree.carrier(base) or (self._source.frame, 0.0)
        if self._last and stamp and 0 <= stamp - self._last[0] < _SHORTEST_STEP:
            return None
        on_map = self._tree.pose(base, self._source.frame, stamp)
        carried = self._tree.pose(base, carrier, stamp)
        (earlier, before), self._last = self._last or (stamp, carried), (stamp, carried)
        step = compose(inverse(before), carried)
        seconds = stamp - earlier if stamp > earlier else math.inf
        stance = Stance(Point.under(on_map.position), on_map.orientation.yaw)
        return BaseState(stamp, stance, step.position.x / seconds, step.orientation.yaw / seconds)


class Locator:
    """Reports the robot's place when that changes, and now and then."""

    def __init__(self, places: Places) -> None:
        self.here = ""
        """Empty between places."""
        self.wake_at: float | None = None
        self._places = places
        self._came_from = ""
        self._point: Point | None = None

    def move(self, point: Point, now: float) -> list[Percept]:
        places, before = self._places, (self.here, self._came_from)
        here = places.place_at(*point)
        if self._point is None or point.distance(self._point) > _JUMP:
            self._came_from = places.nearest(*point)
        elif here and here != self.here:
            here *= places.named[here].distance(*point) <= _WELL_WITHIN * places.radius
        self.here, self._came_from, self._point = here, here or self._came_from, point
        return self._report(now) if (self.here, self._came_from) != before else []

    def repeat(self, now: float) -> list[Percept]:
        if self.wake_at is None or now < self.wake_at <= now + _SECONDS_TO_REPEAT:
            return []
        return self._report(now)

    def _report(self, now: float) -> list[Percept]:
        facts = self._places.whereabouts(self.here, self._came_from)
        if not facts:
            return []
        self.wake_at = now + _SECONDS_TO_REPEAT
        return [Percept(tuple(map(Assignment._make, facts.items())))]
