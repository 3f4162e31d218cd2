"""The shape of every part: events in, events out, and when it next wants waking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol


class Part(Protocol):
    @property
    def wake_at(self) -> float | None: ...

    def handle(self, event: object, now: float) -> Sequence[object]: ...


@dataclass(frozen=True, slots=True)
class Begin:
    """A part's first event."""

    epoch: int
    """Differs from that of every earlier start."""


@dataclass(frozen=True, slots=True)
class Wake:
    """The time in `wake_at` has come."""


def earliest(times: Iterable[float | None]) -> float | None:
    return min((time for time in times if time is not None), default=None)
