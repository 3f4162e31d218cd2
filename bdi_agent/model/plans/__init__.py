"""The one shape of a plan: a flat table of nodes, with orderings and causal links."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, TypeAlias

from bdi_agent.model.facts import Fact, Value, show
from bdi_agent.model.formulas import TRUE, Formula

Point: TypeAlias = int
"""A node's start (twice its id) or its end (one more)."""

ROOT = 0
NO_PARENT = -1
NOW: Point = -1
"""The producer of what already holds."""

ANY = "*"
"""(name, ANY) stands for every fact of that name."""


def start_of(node: int) -> Point:
    return 2 * node


def end_of(node: int) -> Point:
    return 2 * node + 1


def node_at(point: Point) -> int:
    return point >> 1


def is_end(point: Point) -> bool:
    return bool(point & 1)


class Kind(StrEnum):
    ACTION = "action"
    SUBGOAL = "subgoal"
    """An open task (`call`) or goal (`formula`), which goes back to deliberation when reached."""
    WAIT = "wait"
    """Ends when the world, by itself, makes `formula` true."""
    BELIEVE = "believe"
    """Makes the agent believe the literals in `formula`. The robot does nothing."""
    TABLE = "table"
    """Runs the condition-action table in `call`, which chooses its actions as it goes."""
    SEQUENCE = "sequence"
    """Its children run in the order listed."""
    PARALLEL = "parallel"
    """Its children keep only the orderings that they need."""


_VERBS = {
    Kind.SUBGOAL: "plan for ",
    Kind.WAIT: "wait for ",
    Kind.BELIEVE: "believe ",
    Kind.TABLE: "follow ",
}
OPEN_KINDS = (Kind.SUBGOAL, Kind.TABLE)
"""Steps whose actions are not chosen yet."""


class Node(NamedTuple):
    id: int
    parent: int
    kind: Kind
    call: Fact = ()
    """The action, or the task that this node performs."""
    formula: Formula = TRUE
    """What holds at its end: for the root, the goal; for an action, what it should find."""
    method: str = ""
    context: Formula = TRUE
    """What the method needs at its start."""
    after: tuple[int, ...] = ()
    """The siblings in a parallel node that the method puts before this one."""
    start: float = 0.0
    duration: float = 0.0
    """With `start`, the planner's schedule for a durative action or a wait, in seconds."""
    senses: tuple[Fact, ...] = ()
    """What the action is meant to find out."""
    arguments: tuple[str, ...] = ()
    """For a supervised method: the objects for its variables, as far as its start settles them."""

    @property
    def is_step(self) -> bool:
        return self.kind not in (Kind.SEQUENCE, Kind.PARALLEL)

    @property
    def subject(self) -> str:
        return show(self.call) if self.call else str(self.formula)

    def __str__(self) -> str:
        return _VERBS.get(self.kind, "") + self.subject


class Ordering(NamedTuple):
    before: Point
    after: Point
    delay: float = 0.0


class Link(NamedTuple):
    """From the producer until the consumer, the plan relies on a fact's value."""

    producer: Point
    consumer: Point
    fact: Fact
    value: Value


@dataclass(frozen=True)
class Plan:
    nodes: tuple[Node, ...] = ()
    """The root first, and each parent before its children."""
    timeline: tuple[Point, ...] = ()
    """Every point, in one order that works."""
    orderings: tuple[Ordering, ...] = ()
    links: tuple[Link, ...] = ()
    """Planners leave these two empty; `causality.link` derives them."""

    @cached_property
    def by_id(self) -> dict[int, Node]:
        return {node.id: node for node in self.nodes}

    @cached_property
    def children(self) -> dict[int, list[Node]]:
        children: dict[int, list[Node]] = {node.id: [] for node in self.nodes}
        for node in self.nodes[1:]:
            children[node.parent].append(node)
        return children

    @cached_property
    def steps(self) -> list[Node]:
        """The actions, waits and open subgoals, in the order that they start."""
        starting = (self.by_id[point >> 1] for point in self.timeline if not point & 1)
        return [node for node in starting if node.is_step]

    @property
    def actions(self) -> list[Node]:
        return [node for node in self.steps if node.kind is Kind.ACTION]

    @cached_property
    def is_open(self) -> bool:
        """Some of its actions are still to be chosen."""
        return any(node.kind in OPEN_KINDS for node in self.nodes)

    def remainder(self, passed: Collection[Point]) -> Plan:
        """What is left, unlinked. A step under way stays whole; a method's context has been met."""
        nodes = tuple(
            node._replace(
                context=TRUE if start_of(node.id) in passed else node.context,
                after=tuple(other for other in node.after if end_of(other) not in passed),
            )
            if node.after or start_of(node.id) in passed
            else node
            for node in self.nodes
            if node.id == ROOT or end_of(node.id) not in passed
        )
        left = {node.id for node in nodes}
        return Plan(nodes, tuple(point for point in self.timeline if node_at(point) in left))


NO_PLAN = Plan()


def in_order(nodes: Iterable[Node]) -> Plan:
    """The plan that takes these nodes one at a time. They must be listed depth first."""
    table = tuple(nodes)
    timeline: list[Point] = []
    unfinished: list[int] = []
    for node in table:
        while unfinished and unfinished[-1] != node.parent:
            timeline.append(end_of(unfinished.pop()))
        timeline.append(start_of(node.id))
        unfinished.append(node.id)
    return Plan(table, (*timeline, *map(end_of, reversed(unfinished))))


def root_for(goal: Formula) -> Node:
    return Node(ROOT, NO_PARENT, Kind.PARALLEL, formula=goal)
