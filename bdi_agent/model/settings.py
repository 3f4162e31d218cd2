"""What an agent file adds to a domain, as the four parts need it."""

from dataclasses import dataclass

from bdi_agent.model.facts import Fact


@dataclass(frozen=True, slots=True)
class Sensed:
    """Facts that only a sensor settles: unknown at first, and never asserted for an action."""

    pattern: Fact
    sensed_by: Fact = ()
    """The action that finds them out, over the same variables; none if a sensor always does."""


@dataclass(frozen=True, slots=True)
class ActionSettings:
    action: str
    uses: tuple[str, ...] = ()
    """The resources that it holds: names, or its parameters."""
    timeout: float = 0.0
    """Seconds; 0 for no limit."""


@dataclass(frozen=True, slots=True)
class Limits:
    """Times are in seconds."""

    planning: float = 30.0
    improving: float = 5.0
    confirming: float = 5.0
    stopping: float = 10.0
    failures: int = 8
