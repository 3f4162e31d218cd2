"""How a simulated world departs from what the agent expects of it."""

from dataclasses import dataclass
from enum import StrEnum

from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.formulas import TRUE, Formula, Parameter
from bdi_agent.model.model import Model


@dataclass(frozen=True, slots=True)
class Schedule:
    """Seconds from the world's start."""

    first: float | None = None
    """By default, after one period."""
    period: float = 0.0
    """0 for only once."""
    irregular: bool = False
    """The period is only the mean."""


@dataclass(frozen=True, slots=True)
class WorldEvent:
    schedule: Schedule | None
    """Without one, it happens each time that its condition comes true."""
    condition: Formula
    bound: tuple[Parameter, ...]
    """The condition's variables."""
    variables: tuple[Parameter, ...]
    calls: tuple[Fact, ...]
    sets: tuple[Assignment, ...]
    delay: float
    chance: float
    times: int
    """0 for no limit."""
    actor: str
    seen: bool


class Mishap(StrEnum):
    FAILS = "fails"
    """After its usual time."""
    REFUSES = "refuses"
    """At once."""
    HANGS = "hangs"
    PRETENDS = "pretends"
    """It reports success, and changes nothing."""


@dataclass(frozen=True, slots=True)
class SkillFault:
    patterns: tuple[Fact, ...]
    mishap: Mishap
    condition: Formula
    schedule: Schedule
    lasts: float
    """0 for ever."""
    chance: float
    times: int


@dataclass(frozen=True, slots=True)
class Drift:
    fluent: Fact
    rate: float
    """For each second."""
    condition: Formula
    limit: float | None


@dataclass(frozen=True)
class Rigging:
    model: Model | None = None
    """How the world really works, where that is not as the agent's domain says."""
    events: tuple[WorldEvent, ...] = ()
    faults: tuple[SkillFault, ...] = ()
    drifts: tuple[Drift, ...] = ()
    always: Formula = TRUE
    paced: bool = False
    """An action lasts as long as its `takes`."""
    silent: bool = False
    """An impossible action is tried for its usual time, and does not show what is in its way."""
    slippery: tuple[tuple[str, float], ...] = ()
    """In Gazebo: objects, each with how many grips it slips out of."""
