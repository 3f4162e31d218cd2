"""The cases of the breadth benchmark. Each module lists its own as `CASES`."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple


class Growth(Enum):
    """How many times longer ten times the usual size may take."""

    FLAT = 2
    """One event or question, whatever else the agent holds."""
    LINEAR = 20
    """Work that has to touch all of its input."""
    SEARCH = 200
    """Planning and recognition, where the answer and the choices at each step both grow."""


class Case(NamedTuple):
    feature: str
    interface: str
    unit: str
    small: int
    usual: int
    growth: Growth
    seconds: Callable[[int, int], float]
    """From a size and a seed. It raises if the feature's answer is wrong."""
