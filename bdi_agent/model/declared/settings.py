"""What an agent file says about acting, and about remembering cases."""

from dataclasses import dataclass
from typing import NamedTuple

from bdi_agent.model.formulas import Formula


class ActionSettings(NamedTuple):
    action: str
    uses: tuple[str, ...] = ()
    """The resources that it holds: names, or its parameters."""
    timeout: float = 0.0
    """Seconds; 0 for no limit."""
    takes: float = 0.0
    """The seconds that it usually needs, if the domain gives no duration."""
    interruptible: bool = True


@dataclass(frozen=True, slots=True)
class Limits:
    """Times are in seconds."""

    planning: float = 30.0
    improving: float = 5.0
    confirming: float = 5.0
    stopping: float = 10.0
    patience: float = 300.0
    failures: int = 8


class Penalty(NamedTuple):
    """An outcome that makes a failure worse than the time that it took."""

    outcome: Formula
    seconds: float


@dataclass(frozen=True, slots=True)
class MemorySettings:
    """Times are in seconds."""

    enabled: bool = True
    size: int = 200
    routine_after: int = 2
    costly: float = 0.0
    """0 to judge a failure by the mission that it spoils."""
    anticipate: float = 72 * 3600.0
    penalties: tuple[Penalty, ...] = ()
