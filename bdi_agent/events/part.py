"""The shape of every part: events in, events out, and when it next wants waking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Part(Protocol):
    @property
    def wake_at(self) -> float | None: ...

    def handle(self, event: object, now: float) -> Sequence[object]: ...


class Row(NamedTuple):
    kind: str
    key: str
    value: str
    """Empty to remove the row."""


@dataclass(frozen=True, slots=True)
class Begin:
    """A part's first event."""

    epoch: int
    """Higher than that of every earlier start."""
    launch: str = ""
    """The same for a part that is restarted after a crash. Empty if there is no storage."""
    kept: tuple[Row, ...] = ()


@dataclass(frozen=True, slots=True)
class Keep:
    """To be stored, all or nothing, before any other output is sent."""

    rows: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class Misfit:
    """A warning: something that was kept is of no use to the model as it now is."""

    text: str


RESYNC_PERIOD = 1.0


@dataclass(frozen=True, slots=True)
class Resync:
    """Comes regularly where messages can be lost. The part repeats itself, and changes nothing."""


@dataclass(frozen=True, slots=True)
class Wake:
    """The time in `wake_at` has come."""


def earliest(times: Iterable[float | None]) -> float | None:
    return min((time for time in times if time is not None), default=None)
