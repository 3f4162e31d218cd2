"""Looks into a plan's tree, and replaces parts of it."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula, as_assignment, conjuncts, substitute
from bdi_agent.model.model import Model
from bdi_agent.model.plans import (
    NO_PARENT,
    ROOT,
    Kind,
    Node,
    Plan,
    Point,
    is_end,
    node_at,
    start_of,
)
from bdi_agent.model.projection import assumptions, project
from bdi_agent.model.state import State
from bdi_agent.planning.hierarchy.library import Subject


def subject_of(node: Node) -> Subject:
    return node.call or node.formula


def enclosing(plan: Plan, node: Node) -> Iterator[Node]:
    """The node and each one above it, but for the root."""
    while node.parent != NO_PARENT:
        yield node
        node = plan.by_id[node.parent]


def subtrees(plan: Plan, tops: Sequence[Node]) -> list[Node]:
    """These nodes and all below them, each parent before its children."""
    nodes = list(tops)
    for node in nodes:
        nodes += plan.children[node.id]
    return nodes


def state_before(plan: Plan, point: Point, state: State, running: Collection[int]) -> State:
    reached = state.copy()
    project(Plan(plan.nodes, plan.timeline[: plan.timeline.index(point)]), reached, running)
    return reached


def points_around(plan: Plan, siblings: Sequence[Node]) -> tuple[list[Point], list[Point]]:
    """The timeline without these subtrees: up to the first one's start, and from there on."""
    gone = {node.id for node in subtrees(plan, siblings)}
    at = next(at for at, point in enumerate(plan.timeline) if node_at(point) in gone)
    return list(plan.timeline[:at]), [p for p in plan.timeline[at:] if node_at(p) not in gone]


def with_goals_open(plan: Plan, points: Sequence[Point]) -> tuple[Plan, list[Point]]:
    """This stretch of the timeline, as if each goal that starts in it were still to be planned."""
    opened: dict[int, Node] = {}
    hidden: set[int] = set()
    for node in _starting(plan, points):
        if node.parent in opened or node.parent in hidden:
            hidden.add(node.id)
        elif not node.is_step and not node.call:
            opened[node.id] = node._replace(kind=Kind.SUBGOAL)
    nodes = tuple(opened.get(node.id, node) for node in plan.nodes)
    return Plan(nodes, plan.timeline), [p for p in points if node_at(p) not in hidden]


def needs_of(plan: Plan, points: Sequence[Point], model: Model) -> list[Formula]:
    """Conditions that must hold before this stretch of the timeline, as it does not supply them."""
    needs: dict[Formula, None] = {}
    written: set[Fact] = set()
    written_somewhere: set[str] = set()
    for point in points:
        node = plan.by_id[node_at(point)]
        condition = node.formula if is_end(point) else node.context
        if node.kind is Kind.ACTION:
            action = model.actions[node.call[0]]
            binding = action.bind(node.call, node.duration)
            if is_end(point):
                written |= {effect.target.ground(binding) for effect in action.all_effects}
                written_somewhere |= {e.target.name for e in action.all_effects if e.variables}
                continue
            condition = substitute(action.precondition, binding)
        elif node.is_step:
            if node.call or (assumed := assumptions(node.formula, model)) is None:
                break
            written |= {update.fact for update in assumed}
            continue
        for part in conjuncts(condition):
            fact, _ = as_assignment(part) or ((), None)
            if not written or (
                fact
                and fact not in written
                and fact[0] not in written_somewhere
                and fact[0] not in model.derived
            ):
                needs[part] = None
    return list(needs)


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

    earlier, later = (_starting(plan, points) for points in (before, after))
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


def _starting(plan: Plan, points: Sequence[Point]) -> list[Node]:
    return [plan.by_id[node_at(point)] for point in points if not is_end(point)]


def _end_time(nodes: Sequence[Node]) -> float:
    return max((node.start + node.duration for node in nodes if node.is_step), default=0.0)


def continuing(plan: Plan, under_way: Sequence[Node]) -> Plan:
    """If the plan begins by doing again an action that is under way, let that one go on."""
    for old in under_way:
        first = next((s for s in plan.steps if all(s.id != n.id for n in under_way)), None)
        if old.id in plan.by_id or first is None or first.call != old.call:
            continue
        new_id = {first.id: old.id}
        nodes = (
            n._replace(id=new_id.get(n.id, n.id), after=tuple(new_id.get(o, o) for o in n.after))
            for n in plan.nodes
        )
        moved = start_of(old.id - first.id)
        points = (p + moved if node_at(p) == first.id else p for p in plan.timeline)
        plan = Plan(tuple(nodes), tuple(points))
    return plan
