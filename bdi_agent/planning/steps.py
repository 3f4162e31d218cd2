"""What a search finds: a verdict, and steps that are not yet a plan."""

from collections.abc import Iterable
from typing import NamedTuple

from bdi_agent.events.planning import Verdict
from bdi_agent.model.facts import Fact

SEPARATION = 0.01
"""Seconds between two happenings of which one depends on the other."""


class Step(NamedTuple):
    call: Fact
    start: float = 0.0
    duration: float = 0.0
    """With `start`, in seconds; both are 0 where neither durations nor the clock matter."""


class Found(NamedTuple):
    verdict: Verdict
    steps: tuple[Step, ...] = ()
    """In the order that they start."""
    reason: str = ""

    @property
    def solved(self) -> bool:
        return self.verdict is Verdict.SOLVED

    @property
    def calls(self) -> list[Fact]:
        return [step.call for step in self.steps]


def solved(steps: Iterable[Step]) -> Found:
    return Found(Verdict.SOLVED, tuple(steps))


OUT_OF_TIME = Found(Verdict.TIMEOUT, reason="no plan was found in the time allowed")
