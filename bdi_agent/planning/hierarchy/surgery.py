"""Looks into a plan's tree, and replaces parts of it."""

from collections.abc import Collection, Iterator, Sequence

from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula, as_assignment, conjuncts, substitute
from bdi_agent.model.model import Model
from bdi_agent.model.plans import (
    NO_PARENT,
    Kind,
    Node,
    Plan,
    Point,
    is_end,
    node_at,
    start_of,
)
from bdi_agent.model.plans.projection import assumptions, project
from bdi_agent.model.plans.splicing import starting
from bdi_agent.model.state import State
from bdi_agent.planning.hierarchy.library import Subject


def subject_of(node: Node) -> Subject:
    return node.call or node.formula


def enclosing(plan: Plan, node: Node) -> Iterator[Node]:
    """The node and each one above it, but for the root."""
    while node.parent != NO_PARENT:
        yield node
        node = plan.by_id[node.parent]


def state_before(plan: Plan, point: Point, state: State, running: Collection[int]) -> State:
    reached = state.copy()
    project(Plan(plan.nodes, plan.timeline[: plan.timeline.index(point)]), reached, running)
    return reached


def with_goals_open(plan: Plan, points: Sequence[Point]) -> tuple[Plan, list[Point]]:
    """This stretch of the timeline, as if each goal that starts in it were still to be planned."""
    opened: dict[int, Node] = {}
    hidden: set[int] = set()
    for node in starting(plan, points):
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
