"""Waiting for the other side of a topic, service or action to be discovered."""

from collections import deque
from collections.abc import Callable
from typing import Any

from rclpy.clock import Clock, ClockType

_DISCOVERY_PERIOD = 0.05
_STEADY = Clock(clock_type=ClockType.STEADY_TIME)


def steady_timer(node: Any, period: float, callback: Callable[[], None]) -> Any:
    """A stopped timer that ignores simulated time. `reset` starts it, and `cancel` stops it."""
    return node.create_timer(period, callback, clock=_STEADY, autostart=False)


class Gate:
    """Holds sends back, in order, until the other side has been discovered."""

    def __init__(self, node: Any, is_open: Callable[[], object], most: int | None = None) -> None:
        """Beyond the `most` that may wait, the oldest are dropped."""
        self.waiting: deque[Callable[[], object]] = deque(maxlen=most)
        self._is_open = is_open
        self._node = node
        self._timer: Any = None

    def submit(self, send: Callable[[], object]) -> None:
        self.waiting.append(send)
        self._flush()

    def _flush(self) -> None:
        while self.waiting and self._is_open():
            self.waiting.popleft()()
        # Even a stopped timer costs time in every wait, so it exists only while it is needed.
        if self.waiting and self._timer is None:
            self._timer = steady_timer(self._node, _DISCOVERY_PERIOD, self._flush)
            self._timer.reset()
        elif not self.waiting and self._timer is not None:
            self._node.destroy_timer(self._timer)
            self._timer = None
