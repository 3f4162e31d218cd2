"""What a step of a plan is for."""

from dataclasses import replace

from bdi_agent.model.actions import Operation
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Formula, as_assignment, atoms, conjuncts, substitute
from bdi_agent.model.graphs import grouped
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Kind, Link, Plan, is_end, node_at


def purposes(plan: Plan, step: int) -> list[Link]:
    """The shortest chain of links from a step to a goal; or else its first link, if it has one."""
    between = (link for link in plan.links if node_at(link.producer) != node_at(link.consumer))
    given = grouped((node_at(link.producer), link) for link in between)
    routes: dict[int, list[Link]] = {step: []}
    queue = [step]
    for node in queue:
        for link in given.get(node, ()):
            consumer, route = plan.by_id[node_at(link.consumer)], [*routes[node], link]
            if is_end(link.consumer) and consumer.kind is not Kind.ACTION:
                return route
            if consumer.id not in routes:
                routes[consumer.id] = route
                queue.append(consumer.id)
    return given.get(step, [])[:1]


def plainly_linked(plan: Plan, model: Model) -> Plan:
    """With the links that show without a state: from plain effects to plain conditions.

    A link without a value is from a step that changes a number to one that reads it.
    """
    links: list[Link] = []
    producers: dict[Fact, tuple[int, Value]] = {}
    for point in plan.timeline:
        node = plan.by_id[node_at(point)]
        action = model.actions.get(node.call[0]) if node.kind is Kind.ACTION else None
        if not is_end(point):
            conditions = action.conditions if action else ()
            needed = [substitute(each, action.bind(node.call)) for each in conditions if action]
        else:
            needed = [] if action else [node.formula]
        for fact, value in (need for formula in needed for need in _needs(formula, model)):
            if fact in producers and producers[fact][1] == value:
                links.append(Link(producers[fact][0], point, fact, value))
        if action and is_end(point):
            for fact, value in plain_effects(node.call, model).items():
                producers[fact] = point, value
    return replace(plan, links=tuple(links))


def plain_effects(call: Fact, model: Model) -> dict[Fact, Value]:
    """Those that always happen. A number that may change is among them, with no value."""
    if (action := model.actions.get(call[0])) is None:
        return {}
    binding = action.bind(call)
    return {
        effect.target.ground(binding): (
            effect.operation is Operation.ADD if effect.amount is None else None
        )
        for effect in action.all_effects
        if effect.scope is None or (effect.amount is not None and not effect.variables)
    }


def _needs(formula: Formula, model: Model) -> list[tuple[Fact, Value]]:
    literals = filter(None, map(as_assignment, conjuncts(formula)))
    numbers = (atom.terms for atom in atoms(formula) if atom.name in model.functions)
    return [*literals, *((fact, None) for fact in numbers)]
