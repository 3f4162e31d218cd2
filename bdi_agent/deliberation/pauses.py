"""Whether a person, or the stop latch, has the robot."""

from typing import NamedTuple

from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.skills import Halt
from bdi_agent.model.evaluator import truth
from bdi_agent.model.model import NEVER
from bdi_agent.records.notebook import Notebook

# A halted skill shows that the latch was set. If the latch does not say so, it is tried again.
_SECONDS_FOR_THE_LATCH = 1.0


class _Paused(NamedTuple):
    reason: str


class Pauses:
    def __init__(self, notebook: Notebook) -> None:
        self.by_hand = ""
        self.wake_at: float | None = None
        self._by_latch = ""
        self.by_condition = ""
        self._notebook = notebook

    @property
    def reason(self) -> str:
        """Empty if goals may act."""
        return self._by_latch or self.by_hand or self.by_condition

    def recall(self) -> None:
        for paused in self._notebook.recall("pause", _Paused).values():
            self.by_hand = paused.reason

    def pause(self, reason: str) -> None:
        self.by_hand = _until_resumed("paused", reason)
        self._notebook.write("pause", "", _Paused(self.by_hand))

    def resume(self) -> None:
        self.by_hand = ""
        self._notebook.erase("pause", "")

    def take_latch(self, halt: Halt) -> None:
        self._by_latch = _until_resumed("stopped", halt.reason) if halt.stopped else ""
        self.wake_at = None

    def suspect_latch(self, now: float) -> None:
        if not self._by_latch:
            self._by_latch = _until_resumed("stopped", "")
            self.wake_at = now + _SECONDS_FOR_THE_LATCH

    def review(self, beliefs: Replica, now: float) -> None:
        if self.wake_at is not None and now >= self.wake_at:
            self._by_latch, self.wake_at = "", None
        condition = beliefs.state.model.pause_while
        if condition != NEVER and truth(condition, beliefs.state):
            self.by_condition = f"paused while {condition}"
        elif not beliefs.behind:
            self.by_condition = ""


def _until_resumed(how: str, reason: str) -> str:
    return f"{how}{f' ({reason})' if reason else ''} until `bdi resume`"
