"""Why plans fail, and what an agent file says about that."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bdi_agent.model.facts import Fact

CULPRIT = "?actor"
"""In a contingency plan, the actor who is blamed."""


class Cause(StrEnum):
    """Meehan's eleven, in his order."""

    BAD_TIMING = "bad timing"
    MOTOR_SLIP = "motor slip"
    SYSTEM_FAILURE = "system failure"
    WRONG_BELIEF = "wrong belief"
    FAULTY_CAUSALITY = "faulty causality"
    SHALLOW_PLANNING = "too-shallow planning"
    NEGLECTED_PRECONDITION = "neglected precondition"
    FAILED_PRECONDITION = "failed precondition"
    INTERFERENCE = "deliberate interference"
    NON_COMPLIANCE = "non-compliance"
    BAD_LUCK = "bad luck"


class Contingency(NamedTuple):
    causes: tuple[Cause, ...]
    """Empty for any."""
    task: Fact
    """Over the variables of the action or method."""


class Forewarning(NamedTuple):
    """What is known beforehand about the failures of an action or a method."""

    call: Fact = ()
    """A pattern of the action's calls; empty for a method."""
    method: str = ""
    likely: tuple[Cause, ...] = ()
    """The likeliest first."""
    contingencies: tuple[Contingency, ...] = ()
    relies_on: str = ""
    """The actor who has to play a part: a name, or one of its variables."""
    within: float = 0.0
    """Seconds after which a `wait` of the method is overdue; 0 for never."""


@dataclass(frozen=True, slots=True)
class DiagnosisSettings:
    """Times are in seconds."""

    enabled: bool = True
    time_limit: float = 30.0
    retries: int = 2
    wait: float = 60.0
    rest: float = 2.0
    distrust: float = 600.0
    forewarnings: tuple[Forewarning, ...] = ()
