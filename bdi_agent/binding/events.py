"""What passes between the dispatcher and those who perform its calls."""

from dataclasses import dataclass

from bdi_agent.events.skills import SkillOutcome
from bdi_agent.model.declared.bindings import Call
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.formulas import Atom, Binding


@dataclass(frozen=True, slots=True)
class StartCall:
    attempt: str
    call: Call
    binding: Binding
    duration: float = 0.0
    timeout: float = 0.0

    @property
    def signature(self) -> Fact:
        return Atom(self.call.signature).ground(self.binding)

    @property
    def name(self) -> str:
        return self.call.name.as_name(self.binding)

    def failed(self, what: str, *codes: str) -> "CallEnded":
        """`what` is said of its server."""
        return CallEnded(self.attempt, SkillOutcome.FAILED, f"{self.name} {what}", codes)

    def lost(self, what: str) -> "CallEnded":
        """Its server had it, and may have done it."""
        outcome = SkillOutcome.FAILED if self.call.repeatable else SkillOutcome.UNKNOWN
        return CallEnded(self.attempt, outcome, f"{self.name} {what}")


@dataclass(frozen=True, slots=True)
class StopCall:
    attempt: str


@dataclass(frozen=True, slots=True)
class CallEnded:
    """Sent exactly once for each start."""

    attempt: str
    outcome: SkillOutcome
    reason: str = ""
    codes: tuple[str, ...] = ()
    """Every way to write its error under `on_error`, the most exact first."""
    values: tuple[Assignment, ...] = ()
    """What its result reports."""


@dataclass(frozen=True, slots=True)
class SkillFeedback:
    attempt: str
    text: str


@dataclass(frozen=True, slots=True)
class Learnt:
    """For the log: the new belief breaks the plan before the error that taught it is reported."""

    text: str


@dataclass(frozen=True, slots=True)
class Alert:
    event: str
    id: str
    text: str
    answers: tuple[str, ...] = ()

    @property
    def line(self) -> str:
        """As a question is listed."""
        return f"{self.id}: {' '.join(self.text.split())} ({' | '.join(self.answers)})"


@dataclass(frozen=True, slots=True)
class GiveAnswer:
    answer: str
    id: str = ""


@dataclass(frozen=True, slots=True)
class AnswerTaken:
    done: bool
    reason: str
    questions: tuple[Alert, ...]
