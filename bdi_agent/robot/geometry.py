"""Plane geometry in the map frame."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bdi_agent.events.readings import Position

Array = NDArray[np.float64]
QUARTER_TURN = math.pi / 2


def wrap(angle: float, period: float = math.tau) -> float:
    """The same angle, as near to zero as whole periods can bring it."""
    return math.remainder(angle, period)


class Point(NamedTuple):
    x: float
    y: float

    @classmethod
    def under(cls, position: Position) -> Point:
        return cls(position.x, position.y)

    def distance(self, other: Point) -> float:
        return math.hypot(other.x - self.x, other.y - self.y)

    def bearing(self, other: Point) -> float:
        return math.atan2(other.y - self.y, other.x - self.x)

    def moved(self, heading: float, distance: float) -> Point:
        return Point(self.x + distance * math.cos(heading), self.y + distance * math.sin(heading))


class Stance(NamedTuple):
    """Where the base stands, and which way it faces."""

    point: Point
    yaw: float

    def ahead(self, distance: float) -> Point:
        return self.point.moved(self.yaw, distance)

    def turn_to(self, target: Point) -> float:
        return wrap(self.point.bearing(target) - self.yaw)


def about_z(yaw: float) -> Array:
    cos, sin = math.cos(yaw), math.sin(yaw)
    return np.array([[cos, -sin, 0.0], [sin, cos, 0.0], [0.0, 0.0, 1.0]])
