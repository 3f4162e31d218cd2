"""What really stands in the village. Gazebo is built from these, and the judge measures by them."""

from __future__ import annotations

import math
from random import Random
from typing import NamedTuple

from bdi_agent.robot.geometry import Point, Stance
from bdi_agent.robot.profile import Profile

WALL, CART, WELL = "wall", "cart", "well"

_WALL_THICKNESS = 0.1
_LOW, _HIGH = 0.26, 0.55
_CART_SIZE = (0.56, 0.34, 0.28)
# The carts stand across the ways from the shops to the sites, and always leave a way round.
_CART_X, _CART_Y = (0.95, 1.5), 0.35


class Solid(NamedTuple):
    """An upright box on the ground."""

    name: str
    stance: Stance
    length: float
    width: float
    height: float

    def distance(self, point: Point) -> float:
        reach, angle = self.stance.point.distance(point), self.stance.turn_to(point)
        along = abs(reach * math.cos(angle)) - self.length / 2
        across = abs(reach * math.sin(angle)) - self.width / 2
        return math.hypot(max(along, 0), max(across, 0))


def walls(profile: Profile) -> list[Solid]:
    centre, (length, width) = Point(*profile.arena.centre), profile.arena.size
    solids = []
    for side, (depth, span) in enumerate([(length, width), (width, length)] * 2):
        heading = side * math.pi / 2
        stance = Stance(centre.moved(heading, (depth + _WALL_THICKNESS) / 2), heading)
        solids.append(Solid(WALL, stance, _WALL_THICKNESS, span + 2 * _WALL_THICKNESS, _LOW))
    return solids


def buildings(profile: Profile) -> list[Solid]:
    return [
        Solid(name, Stance(Point(*plot.centre), 0.0), *plot.size, _LOW if name == WELL else _HIGH)
        for name, plot in profile.arena.obstacles.items()
    ]


def carts(random: Random) -> list[Solid]:
    """These are on no map."""
    spots = [Point(side * random.uniform(*_CART_X), _CART_Y) for side in (-1, 1)]
    return [Solid(CART, Stance(spot, random.uniform(-0.6, 0.6)), *_CART_SIZE) for spot in spots]
