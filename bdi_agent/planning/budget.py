"""The time that a piece of planning may take."""

from __future__ import annotations

import math
import threading
from time import monotonic, process_time


class OutOfTimeError(Exception):
    """The budget is spent, or its request was cancelled."""


class Budget:
    """The whole runs by the clock. A share counts processor time, which load does not use up."""

    def __init__(
        self, seconds: float, cancelled: threading.Event | None = None, work: float = math.inf
    ) -> None:
        self._deadline = monotonic() + seconds
        self._cancelled = cancelled
        self._work_ends = process_time() + work

    @property
    def remaining(self) -> float:
        """Seconds; none once cancelled."""
        if self._cancelled is not None and self._cancelled.is_set():
            return 0.0
        return max(0.0, min(self._deadline - monotonic(), self._work_ends - process_time()))

    def check(self) -> None:
        if not self.remaining:
            raise OutOfTimeError

    def share(self, seconds: float = math.inf, fraction: float = 1.0) -> Budget:
        """A budget within this one: at most these seconds, and this fraction of what is left."""
        work = min(seconds, fraction * (self._work_ends - process_time()))
        return Budget(fraction * (self._deadline - monotonic()), self._cancelled, work)
