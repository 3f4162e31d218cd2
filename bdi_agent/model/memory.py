"""What an agent file says about remembering cases."""

from dataclasses import dataclass

from bdi_agent.model.formulas import Formula


@dataclass(frozen=True, slots=True)
class Penalty:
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
