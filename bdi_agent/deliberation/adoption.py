"""Fits a planner's answer to what the robot has done, and is doing, since it was asked."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from bdi_agent.model.facts import Fact
from bdi_agent.model.model import Model
from bdi_agent.model.plans import ROOT, Node, Plan, Point, end_of, is_end, node_at, start_of
from bdi_agent.model.plans.projection import Flaw
from bdi_agent.model.state import State

Linker = Callable[[Plan, State, Collection[int]], Plan | Flaw]


def fit(
    plan: Plan,
    state: State,
    finished: Sequence[Fact],
    running: Mapping[int, Fact],
    used_ids: Collection[int],
    fresh_ids: Iterator[int],
    link: Linker,
) -> Plan | Flaw:
    """The linked plan, without the `finished` calls, and going on with `running` ones if it can.

    `state` is from before the running actions. No other node keeps an id from `used_ids`.
    """
    flat = all(node.parent == ROOT for node in plan.nodes[1:])
    # Only a flat plan may be reordered: a method's order can matter in ways that no fact shows.
    candidates = plan.actions if flat else plan.actions[: len(finished) + len(running)]
    done = [node.id for call in finished if (node := _take(candidates, call))]
    going_on = {
        node.id: kept for kept, call in running.items() if (node := _take(candidates, call))
    }
    plan = plan.remainder(_passed_with(plan, done))
    fresh = {node.id: next(fresh_ids) for node in plan.nodes[1:] if node.id in used_ids}
    if going_on:
        ahead = _to_front(plan, going_on, state.model) if flat else plan
        linked = link(renumbered(ahead, fresh | going_on), state, going_on.values())
        if isinstance(linked, Plan):
            return linked
    return link(renumbered(plan, fresh), state, ())


def _take(candidates: list[Node], call: Fact) -> Node | None:
    at = next((at for at, node in enumerate(candidates) if node.call == call), None)
    return None if at is None else candidates.pop(at)


def _passed_with(plan: Plan, done: list[int]) -> set[Point]:
    """The points of these actions, and of the methods that they have begun or completed."""
    passed: set[Point] = set()
    for action in done:
        passed |= {start_of(action), end_of(action)}
        parent = plan.by_id[action].parent
        while parent != ROOT:
            passed.add(start_of(parent))
            if all(end_of(child.id) in passed for child in plan.children[parent]):
                passed.add(end_of(parent))
            parent = plan.by_id[parent].parent
    return passed


def _to_front(plan: Plan, actions: Collection[int], model: Model) -> Plan:
    def is_late(point: Point) -> bool:
        node = plan.by_id[node_at(point)]
        if node.id not in actions:
            return point != start_of(ROOT)
        return is_end(point) and model.actions[node.call[0]].durative

    return Plan(plan.nodes, tuple(sorted(plan.timeline, key=is_late)))


def renumbered(plan: Plan, ids: Mapping[int, int]) -> Plan:
    if not ids:
        return plan
    nodes = tuple(
        node._replace(
            id=ids.get(node.id, node.id),
            parent=ids.get(node.parent, node.parent),
            after=tuple(ids.get(other, other) for other in node.after),
        )
        for node in plan.nodes
    )
    points = (start_of(ids.get(node_at(p), node_at(p))) + is_end(p) for p in plan.timeline)
    return Plan(nodes, tuple(points))
