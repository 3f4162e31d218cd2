"""What is left to do, as stacks that share their tails. Equal stacks are one object."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from bdi_agent.model.formulas import Formula, conjuncts, substitute
from bdi_agent.planning.hierarchy.library import Subject
from bdi_agent.planning.hierarchy.recipes import Stage
from bdi_agent.planning.hierarchy.situations import Situation
from bdi_agent.planning.hierarchy.trail import Trail


class Body(NamedTuple):
    """The rest of a method, after this stage."""

    stage: Stage
    values: tuple[str, ...]
    """Of the stage's kept variables."""
    current: int | None
    """The subtask that the frames above are working on."""
    suspended: tuple[tuple[int, tuple[Work, ...]], ...] = ()
    """Subtasks that were left half done so that others could come between, each with its stack."""

    @property
    def finished(self) -> int:
        """Once the frames above are done."""
        return self.stage.started & ~sum(1 << index for index, _ in self.suspended)


class Check(NamedTuple):
    """A goal that must hold by now. A conjunction is worked at again until it does."""

    goal: Formula
    persists: bool


@dataclass(slots=True, eq=False)
class Table:
    """All who wait for one task from one state, and the states in which it has ended so far.

    The task is decomposed once for all of them, which is why recursion ends.
    """

    first_caller: Progress
    callers: list[Progress]
    results: dict[int, Progress] = field(default_factory=dict)


Work: TypeAlias = Body | Check | Table | None
"""None is the bottom of the stack."""


@dataclass(slots=True, eq=False)
class Frame:
    work: Work
    below: Frame | None
    height: int
    fewest_actions: float
    root: Root


class Root(NamedTuple):
    """How far the tasks that were asked for have got."""

    finished: int
    current: int | None
    attainable: int
    """A bit for each watched literal that the unfinished ones may still bring about."""
    body: Body | None = None


@dataclass(frozen=True, slots=True)
class Sought:
    """A goal that is handed to state-space search."""

    goal: Formula
    target: Formula
    """The goal, and perhaps more that is to stay true."""
    later: tuple[Subject, ...] = ()
    """Goals and actions that must be possible afterwards, in this order."""


class Progress(NamedTuple):
    """A node of the search: a plan so far, and what is left."""

    situation: Situation
    subject: Subject | Sought | None
    """To be decomposed before the frames go on."""
    frame: Frame
    trail: Trail
    cost: float
    estimate: float
    """The fewest actions that the subject takes."""
    regret: int
    """How often a method was passed over for one of lower utility, or for search."""
    switches: int

    @property
    def fewest_left(self) -> float:
        return self.estimate + self.frame.fewest_actions


class Frames:
    def __init__(self, tasks: int, root_of: Callable[[Body], Root]) -> None:
        self.bottom = Frame(None, None, 0, 0.0, Root(tasks, None, 0))
        self._root_of = root_of
        self._known: dict[tuple[Work, Frame], Frame] = {}

    def push(self, work: Work, below: Frame) -> Frame:
        frame = self._known.get((work, below))
        if frame is None:
            fewest = below.fewest_actions + _fewest_actions(work)
            root = below.root
            if below is self.bottom and isinstance(work, Body):
                root = self._root_of(work)
            frame = self._known[work, below] = Frame(work, below, below.height + 1, fewest, root)
        return frame

    def suspensions(self, top: Frame) -> Iterator[tuple[int, Frame]]:
        """Each way to leave the work in hand for an unordered task, nearest first.

        Gives how many partly ordered methods are left with it, and the stack that remains.
        """
        above: list[Work] = []
        passed = 0
        frame = top
        while frame.below is not None:
            work = frame.work
            if isinstance(work, Body) and not work.stage.recipe.is_sequence:
                if above and work.current is not None:
                    stack = work.current, tuple(reversed(above))
                    suspended = tuple(sorted((*work.suspended, stack), key=lambda s: s[0]))
                    yield passed, self.push(Body(*work[:2], None, suspended), frame.below)
                passed += 1
            above.append(work)
            frame = frame.below


def steps_ahead(frame: Frame, goal: Formula, actions: Container[str]) -> Iterator[Subject]:
    """The goals and actions that are to come, up to the first step that leaves a choice."""
    while frame.below is not None:
        if isinstance(work := frame.work, Body):
            if work.suspended:
                return
            recipe, known = work.stage.recipe, dict(zip(work.stage.kept, work.values, strict=True))
            for index in recipe.waiting(work.stage.started):
                subtask = recipe.subtasks[index]
                call, is_bound = subtask.call, recipe.uses[index] <= known.keys()
                if subtask.postponed or not is_bound or (call and call.name not in actions):
                    return
                yield call.ground(known) if call else substitute(subtask.goal, known)
        frame = frame.below
    if conjuncts(goal):
        yield goal


def _fewest_actions(work: Work) -> float:
    if not isinstance(work, Body):
        return 0.0
    halfway = (_fewest_actions(inner) for _, stack in work.suspended for inner in stack)
    return work.stage.fewest_actions + sum(halfway)
