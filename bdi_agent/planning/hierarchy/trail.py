"""The choices that a search has made, and the plan that they amount to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import TRUE, Binding, Formula, conjuncts, substitute
from bdi_agent.model.plans import (
    NO_PARENT,
    ROOT,
    Kind,
    Node,
    Plan,
    Point,
    end_of,
    start_of,
)
from bdi_agent.planning.hierarchy.library import Subject
from bdi_agent.planning.hierarchy.recipes import Recipe
from bdi_agent.planning.steps import end_time


class Opened(NamedTuple):
    """A method was chosen; or, without one, work on a conjunction began."""

    subject: Subject
    recipe: Recipe | None
    binding: Binding


class Closed(NamedTuple):
    """The conjunction holds."""


class Acted(NamedTuple):
    call: Fact
    duration: float


class Postponed(NamedTuple):
    subject: Subject
    kind: Kind


class Searched(NamedTuple):
    """A goal that needed no method. The plan is empty if the goal held already."""

    goal: Formula
    plan: Plan


class Picked(NamedTuple):
    """A subtask of a partly ordered method was started or taken up again."""

    position: int


class Suspended(NamedTuple):
    passed: int
    """How many partly ordered methods were left with the work in hand."""


class Nested(NamedTuple):
    """The choices that were made within a table."""

    trail: Trail


Event: TypeAlias = Opened | Closed | Acted | Postponed | Searched | Picked | Suspended | Nested
Trail: TypeAlias = "tuple[Event, Trail] | None"
"""The latest event first."""


def plan_of(trail: Trail, root: Recipe, goal: Formula, first_id: int) -> Plan:
    builder = _Builder(root, goal, first_id)
    for event in _in_order(trail):
        builder.add(event)
    return Plan(tuple(builder.nodes), (*builder.timeline, end_of(ROOT)))


def _in_order(trail: Trail) -> Iterator[Event]:
    events = []
    outer: list[Trail] = [trail]
    while outer:
        trail = outer.pop()
        while trail is not None:
            event, trail = trail
            if type(event) is Nested:
                outer.append(trail)
                trail = event.trail
            else:
                events.append(event)
    return reversed(events)


@dataclass(slots=True)
class _Unfinished:
    id: int
    left: int
    """Children still to end; negative for a conjunction, which does not know."""
    unordered: _Unordered | None


@dataclass(slots=True)
class _Unordered:
    recipe: Recipe
    picked: int = 0
    ids: dict[int, int] = field(default_factory=dict)
    suspended: dict[int, list[_Unfinished]] = field(default_factory=dict)


class _Builder:
    def __init__(self, root: Recipe, goal: Formula, first_id: int) -> None:
        kind = Kind.SEQUENCE if root.is_sequence else Kind.PARALLEL
        self.nodes = [Node(ROOT, NO_PARENT, kind, formula=goal)]
        self.timeline: list[Point] = [start_of(ROOT)]
        self._next_id = first_id
        self._clock = 0.0
        self._stack = [_Unfinished(ROOT, -1, None if root.is_sequence else _Unordered(root))]
        self._contexts: dict[tuple[object, ...], Formula] = {}

    def add(self, event: Event) -> None:
        if type(event) is Opened:
            self._open(*event)
        elif type(event) is Acted:
            self._end(self._start(Kind.ACTION, event.call, duration=event.duration))
            self._clock += event.duration
        elif type(event) is Closed:
            self._end(self._stack.pop().id)
        elif type(event) is Postponed:
            self._end(self._start(event.kind, event.subject))
        elif type(event) is Searched:
            self._adopt(*event)
        elif type(event) is Picked:
            unordered = self._stack[-1].unordered
            assert unordered is not None
            unordered.picked = event.position
            self._stack += unordered.suspended.pop(event.position, ())
        elif type(event) is Suspended:
            places = [(at, u.unordered) for at, u in enumerate(self._stack) if u.unordered]
            at, unordered = places[-1 - event.passed]
            unordered.suspended[unordered.picked] = self._stack[at + 1 :]
            del self._stack[at + 1 :]

    def _open(self, subject: Subject, recipe: Recipe | None, binding: Binding) -> None:
        if recipe is None:
            self._stack.append(_Unfinished(self._start(Kind.PARALLEL, subject), -1, None))
            return
        # A long plan meets the same few contexts again and again.
        key = recipe, *binding.items()
        if key not in self._contexts:
            context = recipe.method.context
            self._contexts[key] = substitute(context, binding) if conjuncts(context) else TRUE
        kind = Kind.SEQUENCE if recipe.is_sequence else Kind.PARALLEL
        node = self._start(kind, subject, recipe.method.name, self._contexts[key])
        if recipe.method.supervised:
            arguments = tuple(binding.get(name, name) for name in recipe.types)
            self.nodes[-1] = self.nodes[-1]._replace(arguments=arguments)
        if recipe.subtasks:
            unordered = None if recipe.is_sequence else _Unordered(recipe)
            self._stack.append(_Unfinished(node, len(recipe.subtasks), unordered))
        else:
            self._end(node)

    def _adopt(self, goal: Formula, plan: Plan) -> None:
        """The plan's steps are numbered from 1, so its ids move up by that of the goal's node."""
        parent = self._start(Kind.PARALLEL, goal)
        steps = plan.nodes[1:]
        self.nodes += [
            step._replace(id=parent + step.id, parent=parent, start=self._clock + step.start)
            for step in steps
        ]
        self.timeline += [start_of(parent) + point for point in plan.timeline[1:-1]]
        self._next_id += len(steps)
        self._clock += end_time(steps)
        self._end(parent)

    def _start(
        self,
        kind: Kind,
        subject: Subject,
        method: str = "",
        context: Formula = TRUE,
        duration: float = 0.0,
    ) -> int:
        node, parent = self._next_id, self._stack[-1]
        self._next_id += 1
        after: tuple[int, ...] = ()
        if unordered := parent.unordered:
            unordered.ids[unordered.picked] = node
            after = tuple(
                unordered.ids[at] for at in unordered.recipe.predecessors[unordered.picked]
            )
        call, formula = (subject, TRUE) if isinstance(subject, tuple) else ((), subject)
        self.nodes.append(
            Node(
                node, parent.id, kind, call, formula, method, context, after, self._clock, duration
            )
        )
        self.timeline.append(start_of(node))
        return node

    def _end(self, node: int) -> None:
        """End a node, and each method that it was the last of."""
        self.timeline.append(end_of(node))
        self._stack[-1].left -= 1
        while not self._stack[-1].left:
            self.timeline.append(end_of(self._stack.pop().id))
            self._stack[-1].left -= 1
