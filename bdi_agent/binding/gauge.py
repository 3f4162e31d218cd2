"""One fact or number as a topic reports it."""

import math
from typing import Any

from bdi_agent.binding.readings import read
from bdi_agent.events.part import earliest
from bdi_agent.model.declared.bindings import Feed, Reading
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Atom, Binding

_SECONDS_TO_REPEAT = 1.0
_SECONDS_BETWEEN_NUMBERS = 0.1
_REPEATS_BEFORE_STALE = 10


class Gauge:
    """Its methods say whether `value` is to be reported now.

    Perception forgets a stale report, so an unchanged value is repeated while messages come.
    """

    def __init__(self, feed: Feed, reading: Reading, binding: Binding, stale: float) -> None:
        """`reading` is the feed's, with its field settled. Without one, any message is true."""
        self.feed = feed
        self.fact: Fact = Atom(feed.pattern).ground(binding)
        self.topic = feed.topic.as_name(binding)
        # To hold is to ask whether something has just happened, and at first nothing has.
        self.value: Value = False if feed.hold and not stale else None
        self._reading = reading
        self._binding = binding
        self._stale = stale
        self._repeat = min(stale / _REPEATS_BEFORE_STALE or math.inf, _SECONDS_TO_REPEAT)
        self._heard_at: float | None = None
        self._unreadable = False
        self._reads_true = False
        self._held_until: float | None = None
        self._reported: Value = None
        self._reported_at = -math.inf
        self._report_at: float | None = None
        self._overruled_until: float | None = None

    @property
    def wake_at(self) -> float | None:
        return earliest((self._held_until, self._report_at, self._overruled_until))

    def hear(self, message: Any, now: float) -> bool:
        value: Value = True
        if self._reading.field:
            value = read(self._reading, message, self._binding, self._reads_true)
        self._unreadable = value is None
        if value is None:
            return False
        self._heard_at, self._reads_true = now, value is True
        if value is True and self.feed.hold:
            self._held_until = now + self.feed.hold
        if not isinstance(value, bool):
            return self._hear_number(value, now)
        self.value = value or (self._held_until is not None and now < self._held_until)
        return self._reports(now)

    def wake(self, now: float) -> bool:
        due = False
        if self._held_until is not None and now >= self._held_until:
            self._held_until, self.value, due = None, False, True
        if self._report_at is not None and now >= self._report_at:
            self._report_at, due = None, True
        if self._overruled_until is not None and now >= self._overruled_until:
            self._overruled_until, due = None, True
        return due and self.recall(now)

    def recall(self, now: float) -> bool:
        """For a listener who may have missed it."""
        self._reported_at = -math.inf
        return self.value is not None and not self._is_stale(now) and self._reports(now)

    def overrule(self, until: float) -> None:
        """Something has shown the sensor to be wrong, so until then only a change is news."""
        self._overruled_until = until

    def vindicate(self, believed: Value) -> None:
        """The belief has changed. If it now agrees with the sensor, that counts again."""
        if believed == self.value:
            self._overruled_until = None

    def fault(self, now: float) -> str | None:
        if self._unreadable:
            return f"its messages have no usable {'.'.join(self._reading.field)}"
        if self._heard_at is None:
            return "no message has come" if self.value is None else None
        return f"no message for over {self._stale:g} s" if self._is_stale(now) else None

    def _is_stale(self, now: float) -> bool:
        return bool(self._stale) and (self._heard_at is None or now - self._heard_at > self._stale)

    def _hear_number(self, number: float, now: float) -> bool:
        if self.value is None or abs(number - self.value) >= self.feed.step:
            self.value = number
        # A fast sensor must not make a belief revision of every message.
        next_turn = self._reported_at + _SECONDS_BETWEEN_NUMBERS
        if self.value != self._reported and now < next_turn:
            self._report_at = next_turn
            return False
        return self._reports(now)

    def _reports(self, now: float) -> bool:
        if self.value != self._reported:
            self._overruled_until = None
        elif self._overruled_until is not None or now < self._reported_at + self._repeat:
            return False
        self._reported, self._reported_at = self.value, now
        return True
