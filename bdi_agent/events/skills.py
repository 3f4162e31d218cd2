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


class SkillOutcome(StrEnum):
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class SkillEnded:
    """Sent exactly once for each start, when the robot is still."""

    attempt: str
    outcome: SkillOutcome
    reason: str = ""
