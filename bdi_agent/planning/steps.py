"""What a search is given, and what it finds: a verdict, and steps that are not yet a plan."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import NamedTuple

from bdi_agent.events.planning import Verdict
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula
from bdi_agent.model.model import Model, Timed
from bdi_agent.model.plans import Node
from bdi_agent.model.state import State

SEPARATION = 0.01
"""Seconds between two happenings of which one depends on the other."""


class Task(NamedTuple):
    state: State
    goal: Formula
    elapsed: float = 0.0
    objects: Collection[str] | None = None
    """If given, the search knows only these objects, and the model's constants."""
    needs_proof: bool = True
    """If not, UNSOLVABLE says only that the search found no plan, and comes sooner."""

    def within(self, model: Model) -> "Task":
        """The same facts and goal under a restated model."""
        return self._replace(state=State(model, self.state.values.items()))

    @property
    def coming(self) -> list[Timed]:
        """The timed facts that lie ahead, with times counted from now."""
        ahead = (timed for timed in self.state.model.timed if timed.time > self.elapsed)
        return [timed._replace(time=timed.time - self.elapsed) for timed in ahead]


class Step(NamedTuple):
    call: Fact
    start: float = 0.0
    duration: float = 0.0
    """With `start`, in seconds; both are 0 where neither durations nor the clock matter."""
    expected: tuple[tuple[Fact, bool], ...] = ()
    """The values that later steps assume it will sense."""


def end_time(steps: Iterable[Step | Node]) -> float:
    return max((step.start + step.duration for step in steps), default=0.0)


def are_apart(steps: Iterable[Step]) -> bool:
    """Whether each ends before the next starts."""
    return all(one.start + one.duration < following.start for one, following in pairwise(steps))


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


NO_SEQUENCE = Found(Verdict.UNSOLVABLE, reason="no sequence of actions reaches the goal")
NO_PROOF = Found(Verdict.NOT_FOUND, reason="the search ended with neither a plan nor a proof")
OUT_OF_TIME = Found(Verdict.TIMEOUT, reason="no plan was found in the time allowed")
