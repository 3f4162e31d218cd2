"""Checks that a plan from outside this process is the table that the rest of the code expects."""

import math

from bdi_agent.model.plans import NO_PARENT, NOW, ROOT, Kind, Plan, end_of, start_of


def well_shaped(plan: Plan) -> Plan:
    """Raises ValueError. Whether its steps exist, and would work, is for a model to say."""
    parents = {NO_PARENT}
    for at, node in enumerate(plan.nodes):
        first = at == 0
        if node.id < 0 or (node.id == ROOT) != first or (node.parent == NO_PARENT) != first:
            raise ValueError("a plan must list its root first, and have no other")
        if node.id in parents or node.parent not in parents:
            raise ValueError(f"node {node.id} of the plan stands twice, or before its parent")
        if node.kind in (Kind.ACTION, Kind.TABLE) and not node.call:
            raise ValueError(f"node {node.id} of the plan does not say what it calls")
        if not math.isfinite(node.start + node.duration):
            raise ValueError(f"node {node.id} of the plan has a time that is not a number")
        parents.add(node.id)
    points = {point for id in plan.by_id for point in (start_of(id), end_of(id))}
    if len(plan.timeline) != len(points) or points != set(plan.timeline):
        raise ValueError("a plan's timeline must hold each node's start and end once")
    named = {point for pair in (*plan.orderings, *plan.links) for point in pair[:2]}
    named.update(end_of(other) for node in plan.nodes for other in node.after)
    if not named <= {NOW, *points}:
        raise ValueError("the plan orders or links nodes that it does not have")
    if not all(math.isfinite(ordering.delay) for ordering in plan.orderings):
        raise ValueError("the plan has a delay that is not a number")
    return plan
