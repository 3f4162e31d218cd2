"""Goals as people write them, whether sent by a client or standing in an agent file."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class GoalKind(StrEnum):
    ACHIEVE = "achieve"
    PERFORM = "perform"
    MAINTAIN = "maintain"
    PROTECT = "protect"
    AVOID = "avoid"
    PREVENT = "prevent"
    ESCAPE = "escape"
    AWAIT = "await"
    ENDURE = "endure"


class Commitment(StrEnum):
    BLIND = "blind"
    SINGLE_MINDED = "single-minded"
    OPEN_MINDED = "open-minded"


@dataclass(frozen=True, slots=True)
class Wish:
    """Its formulas are PDDL text, empty for none. Its times are seconds."""

    goal: str
    kind: GoalKind = GoalKind.ACHIEVE
    priority: int = 0
    timeout: float = 0.0
    """The deadline, from now; 0 for none."""
    wanted_while: str = ""
    trigger: str = ""
    """When a goal to maintain or prevent must act."""
    restore: str = ""
    """What a goal to maintain or prevent then brings about."""
    cleanup: str = ""
    commitment: Commitment = Commitment.SINGLE_MINDED
    patience: float = -1.0
    """How long it waits when there is no plan; negative to leave that to the agent."""


class Desire(NamedTuple):
    """A standing wish: held from the start, or raised by the clock, or whenever idle."""

    name: str
    wish: Wish
    period: float = 0.0
    times: tuple[float, ...] = ()
    """Seconds after Monday's midnight, in local time."""
    when_idle: bool = False
    at_boot: bool = False
    """Under a new launch, it acts without waiting for a person."""
