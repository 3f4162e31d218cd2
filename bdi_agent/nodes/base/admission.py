"""Keeps a request that is too large, or one of too many, from reaching a part."""

import time
from collections.abc import Callable
from typing import Any

from bdi_agent.model.bounds import MOST_REQUEST_CHARACTERS, MOST_REQUESTS_A_SECOND, too_many

QUEUE_DEPTH = 2 * MOST_REQUESTS_A_SECOND
"""With ROS's default of ten, a burst of requests would be dropped without an answer."""


class Admission:
    """For one service or action. A second's worth of requests may come at once."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._allowance = float(MOST_REQUESTS_A_SECOND)
        self._counted_at = clock()

    def refusal(self, request: Any) -> str:
        """Why this message is refused; empty if it is not."""
        earlier, self._counted_at = self._counted_at, self._clock()
        earned = (self._counted_at - earlier) * MOST_REQUESTS_A_SECOND
        self._allowance = min(self._allowance + earned, MOST_REQUESTS_A_SECOND)
        if self._allowance < 1:
            return f"{too_many('requests a second', MOST_REQUESTS_A_SECOND)}; send it again later"
        self._allowance -= 1
        if _characters(request) > MOST_REQUEST_CHARACTERS:
            return f"the request is {too_many('characters', MOST_REQUEST_CHARACTERS)}; split it"
        return ""


def _characters(value: Any) -> int:
    if isinstance(value, str):
        return len(value)
    if isinstance(value, list):
        return len(value) + sum(map(_characters, value))
    names: dict[str, str] = getattr(value, "get_fields_and_field_types", dict)()
    return sum(_characters(getattr(value, name)) for name in names)
