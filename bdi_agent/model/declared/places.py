"""Named places on the map, and the facts that say where the robot is among them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import is_variable

CAME_FROM = "came-from"
"""Takes the arguments of the fact `at`. Between places, it holds of the one last left."""


class Place(NamedTuple):
    x: float
    y: float
    yaw: float = 0.0
    room: str = ""

    def distance(self, x: float, y: float) -> float:
        return math.hypot(x - self.x, y - self.y)


@dataclass(frozen=True)
class Places:
    named: Mapping[str, Place]
    at: Fact = ()
    """Says that the robot is at the place in its one variable; empty if no fact does."""
    radius: float = 0.5
    between: str = ""
    """The place that the robot is at when it is at no other, if the domain has one."""
    start: str = ""
    """Where a simulated robot starts."""

    def fact(self, place: str) -> Fact:
        return tuple(place if is_variable(term) else term for term in self.at)

    def nearest(self, x: float, y: float) -> str:
        """Empty if there are no places."""
        return min(self.named, key=lambda name: self.named[name].distance(x, y), default="")

    def place_at(self, x: float, y: float) -> str:
        """Empty between places."""
        near = self._near.get((x // self.radius, y // self.radius), ())
        name = min(near, key=lambda name: self.named[name].distance(x, y), default="")
        return name if name and self.named[name].distance(x, y) <= self.radius else ""

    @cached_property
    def _near(self) -> dict[tuple[float, float], list[str]]:
        """For each square of the map, one radius wide, the places in it or beside it."""
        near: dict[tuple[float, float], list[str]] = {}
        for (name, place), x, y in product(self.named.items(), (-1, 0, 1), (-1, 0, 1)):
            square = place.x // self.radius + x, place.y // self.radius + y
            near.setdefault(square, []).append(name)
        return near

    def whereabouts(self, here: str, came_from: str = "") -> dict[Fact, bool]:
        """Every fact about the robot's place. `here` is empty between places."""
        if not self.at:
            return {}
        if self.between:
            names = (*self.named, self.between)
            return {self.fact(name): name == (here or self.between) for name in names}
        facts = {self.fact(name): name == here for name in self.named}
        for name in self.named:
            facts[(CAME_FROM, *self.fact(name)[1:])] = not here and name == came_from
        return facts


@dataclass(frozen=True)
class Detected:
    """Facts that say at which place an object has been detected."""

    pattern: Fact
    item: str
    """The variable for the object."""
    place: str
    """The variable for the place."""
    type: str
    """Of the objects, and so of those that are discovered."""
    source: str
    """A topic, or MARKERS."""


MARKERS = "markers"
