"""What a story keeps of each goal. Plans stay plain data until somebody looks at one."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from bdi_agent.events.execution import Change
from bdi_agent.events.goals import GoalState, Happening
from bdi_agent.model.plans import Plan
from bdi_agent.records.codec import from_plain
from bdi_agent.views.text import goal_in_brief

Plain: TypeAlias = dict[str, Any]
DAMAGE = (LookupError, TypeError, ValueError, AttributeError)
"""What reading plain data of another shape raises."""


class Entry(NamedTuple):
    """A notice, or the conclusion."""

    time: float
    state: GoalState
    word: str
    """The happening, or the outcome."""
    text: str
    steps: tuple[str, ...] = ()
    diagnosis: Plain | None = None


class Mark(NamedTuple):
    time: float
    node: int
    change: Change


@dataclass(eq=False)
class Version:
    """A plan as it was sent to the executor, and what became of its nodes."""

    time: float
    intention: str
    plain: Plain
    heard: int
    """How many belief events had come before it."""
    told: int
    """And how many of its goal's entries."""
    under_way: list[Run]
    marks: list[Mark] = field(default_factory=list)

    @cached_property
    def plan(self) -> Plan:
        return from_plain(self.plain, Plan)

    @cached_property
    def nodes(self) -> dict[int, Plain]:
        return {node["id"]: node for node in self.plain["nodes"]}

    def progress(self, time: float) -> dict[int, Change]:
        return {mark.node: mark.change for mark in self.marks if mark.time <= time}


@dataclass(eq=False)
class Run:
    """One attempt at an action."""

    goal: GoalRecord
    version: Version
    node: int
    """Negative if a table chose it."""
    call: str
    start: float
    flux: list[Plain]
    end: float = math.inf
    outcome: Change = Change.STARTED
    reason: str = ""


@dataclass(eq=False)
class GoalRecord:
    """One life of a goal. A desire's id has many."""

    id: str
    wish: Plain
    origin: str
    arrived: float
    inherited: bool = False
    """It was already held when the trace began."""
    entries: list[Entry] = field(default_factory=list)
    versions: list[Version] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    ended: float = math.inf

    @property
    def text(self) -> str:
        return goal_in_brief(self.wish["goal"])

    @property
    def title(self) -> str:
        return f"{self.wish['kind']} {self.text}"

    def until(self, time: float) -> list[Entry]:
        return [entry for entry in self.entries if entry.time <= time]

    def standings(self) -> Iterator[tuple[float, GoalState, str]]:
        """Its state after each entry, with the reason if it does not act."""
        state, reason = GoalState.WAITING, ""
        for entry in self.entries:
            # A plan is announced just before it is admitted, and no notice says that it was.
            new = GoalState.ACTIVE if entry.word == Happening.PLANNED else entry.state
            if entry.word in (new, Happening.REPLANNING) or new.is_final:
                reason = entry.text
            elif new is not state:
                reason = ""
            state = new
            yield entry.time, state, reason

    def standing(self, time: float = math.inf) -> tuple[GoalState, str]:
        so_far = [(state, reason) for then, state, reason in self.standings() if then <= time]
        return so_far[-1] if so_far else (GoalState.WAITING, "")

    def version(self, time: float = math.inf) -> Version | None:
        return next((each for each in reversed(self.versions) if each.time <= time), None)
