"""The time that a piece of planning may take."""

from __future__ import annotations

import math
import threading
from time import monotonic


class OutOfTimeError(Exception):
    """The budget is spent, or its request was cancelled."""


class Budget:
    def __init__(self, seconds: float, cancelled: threading.Event | None = None) -> None:
        self._deadline = monotonic() + seconds
        self._cancelled = cancelled

    @property
    def remaining(self) -> float:
        """Seconds; none once cancelled."""
        if self._cancelled is not None and self._cancelled.is_set():
            return 0.0
        return max(0.0, self._deadline - monotonic())

    def check(self) -> None:
        if not self.remaining:
            raise OutOfTimeError

    def share(self, seconds: float = math.inf, fraction: float = 1.0) -> Budget:
        """A budget within this one: at most these seconds, and this fraction of what is left."""
        return Budget(min(seconds, fraction * self.remaining), self._cancelled)
