"""The contract between the executor and whatever carries out actions."""

from dataclasses import dataclass
from enum import StrEnum

from bdi_agent.model.facts import Fact


@dataclass(frozen=True, slots=True)
class StartSkill:
    attempt: str
    call: Fact
    duration: float = 0.0


@dataclass(frozen=True, slots=True)
class StopSkill:
    attempt: str


@dataclass(frozen=True, slots=True)
class AskSkill:
    """How did it end? Starts nothing, and is answered when it has ended, or else as UNKNOWN."""

    attempt: str


class SkillOutcome(StrEnum):
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    REFUSED = "refused"
    """A person who was asked has said no."""
    STOPPED = "stopped"
    HALTED = "halted"
    """Stopped or refused by the stop latch, which is nobody's failure."""
    INTERRUPTED = "interrupted"
    """Cut short by a lapse of our own nodes, which is no failure. It may run again."""
    UNKNOWN = "unknown"
    """It is not running, and there is no record of how it ended."""


@dataclass(frozen=True, slots=True)
class SkillEnded:
    """Sent exactly once for each start, when the robot is still."""

    attempt: str
    outcome: SkillOutcome
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Halt:
    """The state of the stop latch. While it is set, no skill runs."""

    stopped: bool
    reason: str = ""
