"""One frame of what RViz shows."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bdi_agent.events.readings import Position

ROBOT = "(robot)"
"""The name of the robot's figure, which no object can have."""


class Shape(Enum):
    ROBOT = auto()
    PLACE = auto()
    OBJECT = auto()


class Area(NamedTuple):
    centre: tuple[float, float]
    size: tuple[float, float]


class Caption(NamedTuple):
    text: str
    over: tuple[float, float]


class Choice(NamedTuple):
    """An entry of a menu. With neither a goal nor facts, it cancels its figure's goals."""

    title: str
    goal: str = ""
    facts: str = ""
    priority: int = 0
    submenu: str = ""


CANCEL = Choice("cancel")


@dataclass(frozen=True, slots=True)
class Figure:
    shape: Shape
    position: Position
    """Of its middle."""
    yaw: float
    size: float
    opacity: float = 1.0
    label: str = ""
    menu: tuple[Choice, ...] = ()


@dataclass(frozen=True, slots=True)
class Picture:
    figures: dict[str, Figure]
    floor: Area
    caption: Caption
