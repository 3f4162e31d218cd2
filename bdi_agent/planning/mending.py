"""Follows a plan that no longer works, and bridges each gap where it is met."""

import math
from collections.abc import Sequence
from contextlib import suppress

from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import TRUE, Formula, conjuncts, substitute
from bdi_agent.model.transitions import perform
from bdi_agent.planning.analysis.conflicts import Conflicts
from bdi_agent.planning.analysis.literals import is_static
from bdi_agent.planning.analysis.outline import Outline
from bdi_agent.planning.budget import Budget, OutOfTimeError
from bdi_agent.planning.parts.nearby import objects_in, reach_nearby
from bdi_agent.planning.sequences import advance
from bdi_agent.planning.steps import Task

# With more facts than this to restore at once, the old plan is no guide.
_WIDEST_GAP = 12
_SMALL_DETOUR = 2
_OBJECTS_NEAR_AT_HAND = 64


def mended(old: Sequence[Fact], task: Task, budget: Budget) -> list[Fact] | None:
    """Calls that reach the goal, mostly the old ones; None if some gap cannot be bridged."""
    conflicts = Conflicts(task.state)
    calls = _not_yet_done(old, task, conflicts)
    walk = _Walk(calls, task, conflicts, budget)
    # What was lost is often near at hand now, and far away by the time that it is needed.
    path = walk.to_the_goal(patient=False)
    if path is None or (walk.hurried and len(path) > len(old) + _SMALL_DETOUR):
        with suppress(OutOfTimeError):
            other = walk.to_the_goal(patient=True)
            if other is not None and (path is None or len(other) < len(path)):
                return other
    return path


def _not_yet_done(calls: Sequence[Fact], task: Task, conflicts: Conflicts) -> Sequence[Fact]:
    """Without the steps whose results hold already, and will last until their turn."""
    outline = Outline(calls, task.goal, task.state.model)
    if not outline.exact:
        return calls
    untouched, relied_on = [outline.holding(task.state)], [0]
    for step in outline.steps:
        untouched.append(untouched[-1] & ~step.takes)
        relied_on.append(relied_on[-1] | step.needs)
    needed, kept = outline.goal, []
    for at in reversed(range(len(calls))):
        step = outline.steps[at]
        results = step.gives & needed
        if results & ~untouched[at] or _clash(results, relied_on[at], outline, conflicts):
            needed = needed & ~step.gives | step.needs
            kept.append(calls[at])
    return kept[::-1]


def _clash(some: int, others: int, outline: Outline, conflicts: Conflicts) -> bool:
    """Whether one of some literals cannot hold together with one of the others."""
    wanted = outline.literals(some)
    if not wanted:
        return False
    rest = outline.literals(others)
    members = conflicts.index(fact for fact, value in rest if value)
    return any(
        (fact, not value) in rest or (value and any(conflicts.rivals(fact, members)))
        for fact, value in wanted
    )


class _Walk:
    def __init__(
        self, calls: Sequence[Fact], task: Task, conflicts: Conflicts, budget: Budget
    ) -> None:
        self.hurried = False
        """Whether it has restored a fact that could have waited."""
        self._calls = calls
        self._goal = task.goal
        self._budget = budget
        self._start = self._world = task.state
        self._conflicts = conflicts
        self._outline = Outline(calls, task.goal, task.state.model)
        self._holding = 0
        self._needed = self._due = self._outline.needs(calls)
        self._urgent = self._urgent_needs()

    def _urgent_needs(self) -> list[int]:
        """What cannot wait: the next step's needs, and facts that the plan builds on for good.

        A fact that a later step uses up can wait for that step, which may then do without it.
        """
        urgent, used_up = [self._needed[-1]], 0
        for step, needed in zip(self._outline.steps[::-1], self._needed[-2::-1], strict=True):
            used_up |= step.takes
            urgent.append(needed & (step.needs | ~used_up))
        return urgent[::-1]

    def to_the_goal(self, patient: bool) -> list[Fact] | None:
        """A patient walk restores a fact when it must; the other at once, if it is near."""
        self._world = self._start.copy()
        self._holding = self._outline.holding(self._world)
        self._due = self._urgent if patient else self._needed
        path: list[Fact] = []
        at, end = 0, len(self._calls)
        while at < end or not truth(self._goal, self._world):
            if at < end and self._take(at):
                path.append(self._calls[at])
                at += 1
                continue
            entry = self._best_entry(at)
            lost = self._needed[at] & ~self._holding
            self.hurried |= bool(lost & ~self._urgent[at])
            can_wait = not patient and lost and not lost & self._urgent[at]
            bridge = self._bridge(at, entry, _OBJECTS_NEAR_AT_HAND if can_wait else math.inf)
            if bridge is None or (at == end and not bridge):
                return None
            advance(self._world, bridge)
            self._holding = self._outline.holding(self._world)
            path += bridge
            # A step that cannot run even when its start is prepared is left behind.
            at = entry + (entry == at and not bridge)
        return path

    def _take(self, at: int) -> bool:
        if self._due[at] & ~self._holding or perform(self._calls[at], self._world) is None:
            return False
        step = self._outline.steps[at]
        self._holding = self._holding & ~step.takes | step.gives
        return True

    def _best_entry(self, at: int) -> int:
        """Where to rejoin the plan: where least is missing, and as late as is safe to judge."""
        direction = -1 if self._outline.exact else 1
        entries = sorted(
            range(at, len(self._needed)),
            key=lambda entry: (
                (self._needed[entry] & ~self._holding).bit_count(),
                direction * entry,
            ),
        )
        return next(entry for entry in entries if self._could_ever_run(entry))

    def _could_ever_run(self, at: int) -> bool:
        model = self._world.model
        parts = conjuncts(self._condition(at)) if at < len(self._calls) else ()
        return all(truth(part, self._world) for part in parts if is_static(part, model))

    def _condition(self, at: int) -> Formula:
        if at == len(self._calls):
            return self._goal
        action = self._world.model.actions[self._calls[at][0]]
        return substitute(action.precondition, action.bind(self._calls[at]))

    def _bridge(self, at: int, entry: int, most_objects: float) -> list[Fact] | None:
        postponed = self._needed[at] & ~self._holding & ~self._due[entry]
        wanted = self._needed[entry] & ~postponed
        missing = [fact for fact, _ in self._outline.literals(wanted & ~self._holding)]
        if len(missing) > _WIDEST_GAP:
            return None
        conflicts = self._conflicts
        rivals = (
            holder
            for fact in missing
            for group in conflicts.groups(fact)
            for holder in conflicts.holders(group, self._world)
        )
        return reach_nearby(
            self._world,
            self._outline.literals(wanted),
            objects_in((*rivals, *self._calls[at:entry])),
            self._budget,
            TRUE if self._outline.exact else self._condition(entry),
            most_objects=most_objects,
        )
