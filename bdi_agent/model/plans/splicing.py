"""Replaces parts of a plan's tree."""

from collections.abc import Sequence
from itertools import pairwise

from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula
from bdi_agent.model.methods import Network
from bdi_agent.model.plans import ROOT, Kind, Node, Plan, Point, is_end, node_at


def subjects_of(tasks: Network) -> list[tuple[Fact, Formula]]:
    """Each step's call or goal; none if the planner has yet to choose objects for them."""
    steps = () if tasks.parameters else tasks.subtasks
    return [(step.call.terms if step.call else (), step.goal) for step in steps]


def left_open(subjects: Sequence[tuple[Fact, Formula]], first_id: int) -> list[Node]:
    """Open subgoals under the root, one after another."""
    return [
        Node(at, ROOT, Kind.SUBGOAL, call, formula, after=(at - 1,) if at > first_id else ())
        for at, (call, formula) in enumerate(subjects, first_id)
    ]


def subtrees(plan: Plan, tops: Sequence[Node]) -> list[Node]:
    """These nodes and all below them, each parent before its children."""
    nodes = list(tops)
    for node in nodes:
        nodes += plan.children[node.id]
    return nodes


def points_around(plan: Plan, siblings: Sequence[Node]) -> tuple[list[Point], list[Point]]:
    """The timeline without these subtrees: up to the first one's start, and from there on."""
    gone = {node.id for node in subtrees(plan, siblings)}
    at = next(at for at, point in enumerate(plan.timeline) if node_at(point) in gone)
    return list(plan.timeline[:at]), [p for p in plan.timeline[at:] if node_at(p) not in gone]


def replaced(plan: Plan, siblings: Sequence[Node], part: Plan) -> Plan:
    """The plan with the children of the part's root in place of these nodes."""
    before, after = points_around(plan, siblings)
    gone = {node.id for node in subtrees(plan, siblings)}
    return _spliced(plan, siblings[0].parent, before, after, gone, part)


def inserted(plan: Plan, point: Point, part: Plan) -> Plan:
    """The plan with the part's nodes just before a node's start, or last within it for an end."""
    at, node = plan.timeline.index(point), plan.by_id[node_at(point)]
    parent = node.id if is_end(point) else node.parent
    return _spliced(plan, parent, plan.timeline[:at], plan.timeline[at:], set(), part)


def _spliced(
    plan: Plan,
    parent: int,
    before: Sequence[Point],
    after: Sequence[Point],
    gone: set[int],
    part: Plan,
) -> Plan:
    tops = [node.id for node in part.children[ROOT]]
    predecessors = [
        other
        for n in plan.children[parent]
        if n.id in gone
        for other in n.after
        if other not in gone
    ]
    must_follow = dict.fromkeys(tops, tuple(dict.fromkeys(predecessors)))
    if plan.by_id[parent].kind is Kind.PARALLEL and part.nodes[0].kind is Kind.SEQUENCE:
        must_follow |= {second: (first,) for first, second in pairwise(tops)}

    earlier, later = (starting(plan, points) for points in (before, after))
    clock = _end_time(earlier)
    new = [
        node._replace(
            parent=parent if node.parent == ROOT else node.parent,
            after=node.after + must_follow.get(node.id, ()),
            start=node.start + clock,
        )
        for node in part.nodes[1:]
    ]
    shift = max(clock, _end_time(new)) - min((n.start for n in later if n.is_step), default=0.0)
    later = [node._replace(start=node.start + shift) for node in later] if shift else later
    for at, node in enumerate(later):
        if not gone.isdisjoint(node.after):
            kept = (other for other in node.after if other not in gone)
            later[at] = node._replace(after=tuple(dict.fromkeys((*kept, *(tops or predecessors)))))
    return Plan((*earlier, *new, *later), (*before, *part.timeline[1:-1], *after))


def starting(plan: Plan, points: Sequence[Point]) -> list[Node]:
    return [plan.by_id[node_at(point)] for point in points if not is_end(point)]


def _end_time(nodes: Sequence[Node]) -> float:
    return max((node.start + node.duration for node in nodes if node.is_step), default=0.0)
