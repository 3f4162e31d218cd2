"""What the agent makes of a failure, and what it avoids because of one."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bdi_agent.model.declared.causes import Cause


class Symptom(StrEnum):
    """How a failure was noticed. It says nothing of the cause."""

    NONE = ""
    SKILL_FAILED = "skill failed"
    REFUSED = "refused"
    """A person who was asked has said no."""
    TIMED_OUT = "timed out"
    UNRESPONSIVE = "unresponsive"
    """A skill did not confirm its stop."""
    NO_EFFECT = "no effect"
    """The skill claimed success, and the sensors disagree."""
    CONDITION_BROKE = "condition broke"
    """Something that a step, a method or the goal relies on no longer holds."""
    DEAD_END = "dead end"
    """A postponed subgoal has no plan, now that it is reached."""
    OVERDUE = "overdue"
    """A wait has outlasted its method's limit."""


class Explanation(NamedTuple):
    cause: Cause
    share: float
    """Of the weight of all the evidence."""
    evidence: str


@dataclass(frozen=True, slots=True)
class Diagnosis:
    id: str
    """The goal's."""
    step: str
    symptom: Symptom
    explanations: tuple[Explanation, ...]
    """The likeliest first. A cause that nothing speaks for is left out."""
    clear: bool
    """False if it cannot tell the first two apart."""
    looked: tuple[str, ...]
    """The actions that it took in order to find out."""
    response: str


class Avoided(NamedTuple):
    subject: str
    cause: Cause
    reason: str
    seconds_left: float


@dataclass(frozen=True, slots=True)
class Avoidances:
    avoided: tuple[Avoided, ...]
