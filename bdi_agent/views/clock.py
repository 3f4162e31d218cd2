"""Between the agent's clock, which may be simulated, and the time of day."""

import math
import re
from bisect import bisect_right
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

_DRIFT = 0.1
_TIME_OF_DAY = re.compile(
    r"(?:(?P<day>\d{4}-\d\d-\d\d)[ T])?(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?P<fraction>\.\d{1,6})?)? ?(?P<half>[ap]m)?",
    re.IGNORECASE | re.ASCII,
)
_SECONDS = re.compile(r"(\d{1,12}(?:\.\d{1,9})?) ?s?", re.ASCII)
# No simulated clock reaches this, and no real one is before it.
_EPOCH_AT_LEAST = 1e9
_EPOCH_AT_MOST = 1e11


class Span(NamedTuple):
    """What a person means by a time: 14:32 is a whole minute."""

    start: float
    end: float


ALWAYS = Span(-math.inf, math.inf)


def is_time_of_day(text: str) -> bool:
    return bool(_TIME_OF_DAY.fullmatch(text))


def is_time(text: str) -> bool:
    return is_time_of_day(text) or bool(_SECONDS.fullmatch(text))


class Clock:
    def __init__(self) -> None:
        self.first, self.last = math.inf, -math.inf
        self.times: list[float] = []
        self.walls: list[float] = []
        """The times of day at those times. Between two, both clocks run evenly."""

    def note(self, now: float, wall: float | None = None) -> None:
        if not all(0 <= each < _EPOCH_AT_MOST for each in (now, wall or 0)):
            raise ValueError("its time is no time")
        self.first, self.last = min(self.first, now), max(self.last, now)
        if not wall:
            return
        # While the clocks keep step, the last pair only moves on.
        if len(self.times) > 1 and abs(wall - self.walls[-2] - now + self.times[-2]) < _DRIFT:
            del self.times[-1], self.walls[-1]
        self.times.append(now)
        self.walls.append(wall)

    def show(self, moment: float) -> str:
        if not self.times:
            return f"{moment - self.origin:.1f} s"
        then, last = (datetime.fromtimestamp(self._wall(t)) for t in (moment, self.last))
        day = f"{then:%Y-%m-%d} " * (then.date() != last.date())
        return f"{day}{then:%H:%M:%S}.{then.microsecond // 100_000}"

    @property
    def origin(self) -> float:
        """What a time in seconds counts from."""
        return self.first if _EPOCH_AT_LEAST < self.first < math.inf else 0.0

    def read(self, text: str) -> Span:
        """Raises ValueError, with words for the user."""
        if seconds := _SECONDS.fullmatch(text):
            # As times are printed, to a tenth.
            moment = self.origin + float(seconds[1])
            span = Span(moment - 0.05, moment + 0.05)
        elif written := _TIME_OF_DAY.fullmatch(text):
            span = self._span_of(written)
        else:
            raise ValueError(f"'{text}' is no time; write 14:32, 14:32:05, or seconds such as 12.5")
        if span.end < self.first or span.start > self.last:
            covered = f"{self.show(self.first)} to {self.show(self.last)}"
            raise ValueError(f"{text} is outside the trace, which runs from {covered}")
        return span

    def _span_of(self, written: re.Match[str]) -> Span:
        if not self.times:
            raise ValueError("this run had a virtual clock; give seconds, such as `at 12.5`")
        hour, half = int(written["hour"]), (written["half"] or "").lower()
        hour = hour % 12 + 12 * (half == "pm") if half and hour <= 12 else hour
        last = datetime.fromtimestamp(self._wall(self.last))
        try:
            day = date.fromisoformat(written["day"]) if written["day"] else last.date()
            at = time(hour, int(written["minute"]), int(written["second"] or 0))
            moment = datetime.combine(day, at)
            if moment > last and not written["day"]:
                moment -= timedelta(days=1)
            start = moment.timestamp() + float(written["fraction"] or 0)
        except (ValueError, OverflowError) as error:
            raise ValueError(f"'{written[0]}' is no time: {error}") from None
        length = 0.1 if written["fraction"] else 1.0 if written["second"] else 60.0
        return Span(*(_across(w, self.walls, self.times) for w in (start, start + length)))

    def _wall(self, moment: float) -> float:
        return _across(moment, self.times, self.walls)


def _across(value: float, own: list[float], other: list[float]) -> float:
    after = bisect_right(own, value)
    at, rate = max(after - 1, 0), 1.0
    if 0 < after < len(own) and own[after] > own[at]:
        rate = (other[after] - other[at]) / (own[after] - own[at])
    return other[at] + (value - own[at]) * rate
