"""The methods in a plan, and what lies inside and round their nodes."""

from collections.abc import Collection
from functools import lru_cache

from bdi_agent.model.formulas import unify
from bdi_agent.model.methods import Method
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Kind, Node, Plan, node_at


@lru_cache(maxsize=8)
def methods_of(model: Model) -> dict[str, Method]:
    return {method.name: method for method in model.methods}


def binding_of(node: Node, method: Method) -> dict[str, str]:
    """The objects for the method's variables, as far as the node shows them."""
    names = (parameter.name for parameter in method.body.parameters)
    return (unify(method.head, node.call) or {}) | dict(zip(names, node.arguments, strict=False))


def lineage(plan: Plan, node: Node) -> tuple[Node, ...]:
    """The node, and each one round it."""
    nodes = [node]
    while parent := plan.by_id.get(nodes[-1].parent):
        nodes.append(parent)
    return tuple(nodes)


def reopened(plan: Plan, ids: Collection[int]) -> Plan:
    """The plan with these nodes as open subgoals again, to be planned when they are reached."""
    gone: set[int] = set()
    nodes = []
    for node in plan.nodes:
        if node.parent in gone or node.parent in ids:
            gone.add(node.id)
        elif node.id in ids:
            nodes.append(
                Node(node.id, node.parent, Kind.SUBGOAL, node.call, node.formula, after=node.after)
            )
        else:
            nodes.append(node)
    return Plan(tuple(nodes), tuple(point for point in plan.timeline if node_at(point) not in gone))
