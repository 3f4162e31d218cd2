"""What goes into perception, and the numbered changes that come out."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bdi_agent.model.facts import Assignment, Fact, Update, Value
from bdi_agent.model.model import Model


class Origin(StrEnum):
    GIVEN = "given"
    TOLD = "told"
    SENSED = "sensed"
    ACTED = "acted"
    TIMED = "timed"


class Belief(NamedTuple):
    fact: Fact
    value: Value
    source: Origin
    time: float


class Revision(NamedTuple):
    epoch: int = 0
    number: int = 0


@dataclass(frozen=True, slots=True)
class Percept:
    """Values that sensors report, to be believed together."""

    values: tuple[Assignment, ...]


@dataclass(frozen=True, slots=True)
class Tell:
    facts: str


@dataclass(frozen=True, slots=True)
class Reply:
    """The answer to a request that either works or is refused."""

    done: bool
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Effects:
    """What an action did that no sensor reports. Applied once, however often it is sent."""

    key: str
    updates: tuple[Update, ...]


@dataclass(frozen=True, slots=True)
class BeliefChanges:
    revision: Revision
    beliefs: tuple[Belief, ...]
    key: str = ""
    """Of the effects that this revision includes."""


@dataclass(frozen=True, slots=True)
class SnapshotWanted:
    pass


@dataclass(frozen=True, slots=True)
class BeliefSnapshot:
    revision: Revision
    model: Model
    beliefs: tuple[Belief, ...]
    started: float
    """The time that the model's timed facts count from."""
