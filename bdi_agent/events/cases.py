"""What a person may ask of case memory, and what it shows of itself."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bdi_agent.events.diagnosis import Avoided


class CaseOrder(StrEnum):
    CLEAR = "clear"
    ON = "on"
    OFF = "off"


@dataclass(frozen=True, slots=True)
class ManageCases:
    """Answered by a Reply."""

    order: CaseOrder
    id: str = ""
    """For a clear, the one case to forget."""


class CaseKind(StrEnum):
    REPAIR = "repair"
    OPPORTUNITY = "opportunity"
    ROUTINE = "routine"


class CaseSummary(NamedTuple):
    id: int
    kind: CaseKind
    goal: str
    occasion: str
    """The failure, or the change that opened a better way."""
    indexed_under: tuple[str, ...]
    """From the action upwards."""
    steps: tuple[str, ...]
    """Empty for a costly failure of which no repair has worked."""
    worked: int
    recalled: int
    cost: float
    """Of the failure, in seconds."""
    anticipation: str
    """Empty unless the failure is being anticipated."""


@dataclass(frozen=True, slots=True)
class CaseList:
    enabled: bool
    size: int
    cases: tuple[CaseSummary, ...]
    avoided: tuple[Avoided, ...]
