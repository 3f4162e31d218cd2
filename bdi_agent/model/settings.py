"""What an agent file says about acting."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ActionSettings:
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
