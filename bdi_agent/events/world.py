"""Requests to a simulated world, which the agent never makes."""

from dataclasses import dataclass

from bdi_agent.model.facts import Fact


@dataclass(frozen=True, slots=True)
class Disturb:
    """Have another actor do this now."""

    call: Fact
