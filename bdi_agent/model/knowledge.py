"""What an agent file says about beliefs."""

from dataclasses import dataclass

from bdi_agent.model.facts import Fact


@dataclass(frozen=True, slots=True)
class Sensed:
    """Facts that only a sensor settles: unknown at first, and never asserted for an action."""

    pattern: Fact
    sensed_by: Fact = ()
    """The action that finds them out, over the same variables; none if a sensor always does."""
