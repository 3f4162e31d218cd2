"""What clients ask of deliberation, and what it tells them."""

from dataclasses import dataclass, field
from enum import StrEnum

from bdi_agent.events.beliefs import Revision
from bdi_agent.model.declared.wishes import GoalKind, Wish


@dataclass(frozen=True, slots=True)
class Submit:
    id: str
    wish: Wish
    origin: str = "a client"
    """Who asks."""
    revision: Revision = field(default_factory=Revision)
    """The beliefs that it was raised on, which may hold a new object that it names."""


@dataclass(frozen=True, slots=True)
class Cancel:
    id: str
    """Empty for every goal."""


@dataclass(frozen=True, slots=True)
class Adopted:
    """A goal that was raised on these beliefs is safe, and need not be sent again."""

    id: str
    revision: Revision


@dataclass(frozen=True, slots=True)
class Pause:
    """Suspend every goal, until a Resume."""

    reason: str = ""


@dataclass(frozen=True, slots=True)
class Resume:
    """End a Pause, and wake the goals of an earlier launch. Answered by a Reply."""

    id: str = ""
    """If given, only wake this one."""


@dataclass(frozen=True, slots=True)
class Settle:
    """A person's word on a goal's action whose outcome is unknown. Answered by a Reply."""

    id: str
    done: bool


class GoalState(StrEnum):
    WAITING = "waiting"
    PLANNING = "planning"
    ACTIVE = "active"
    SUSPENDED = "suspended"
    ACHIEVED = "achieved"
    FAILED = "failed"
    DROPPED = "dropped"

    @property
    def is_final(self) -> bool:
        return self in (GoalState.ACHIEVED, GoalState.FAILED, GoalState.DROPPED)


class Outcome(StrEnum):
    ACHIEVED = "achieved"
    ALREADY_TRUE = "already true"
    FAILED = "failed"
    INVALID = "invalid"
    UNSOLVABLE = "unsolvable"
    TIMEOUT = "timeout"
    CANCELLED = "cancelled"
    UNWANTED = "no longer wanted"

    @property
    def state(self) -> GoalState:
        if self in (Outcome.ACHIEVED, Outcome.ALREADY_TRUE):
            return GoalState.ACHIEVED
        dropped = self in (Outcome.CANCELLED, Outcome.UNWANTED)
        return GoalState.DROPPED if dropped else GoalState.FAILED


class Happening(StrEnum):
    WAITING = "waiting"
    PLANNING = "planning"
    REPLANNING = "replanning"
    PLANNED = "planned"
    STARTED = "started"
    DONE = "done"
    FAILED = "failed"
    DIAGNOSING = "diagnosing"
    DIAGNOSED = "diagnosed"
    ANTICIPATING = "anticipating"
    REMEMBERED = "remembered"
    FORGOTTEN = "forgotten"
    STOPPED = "stopped"
    SUSPENDED = "suspended"
    CLEANING_UP = "cleaning up"


@dataclass(frozen=True, slots=True)
class Notice:
    """A decision about a goal, or a step towards it, with its reason."""

    id: str
    state: GoalState
    happening: Happening
    text: str
    steps: tuple[str, ...] = ()
    """The plan, when there is a new one."""


@dataclass(frozen=True, slots=True)
class Conclusion:
    """A goal's one final answer."""

    id: str
    outcome: Outcome
    reason: str


@dataclass(frozen=True, slots=True)
class GoalSummary:
    id: str
    goal: str
    kind: GoalKind
    priority: int
    origin: str
    state: GoalState
    reason: str
    running: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    """Those still to start."""
