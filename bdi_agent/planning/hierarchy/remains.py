"""Turns what is left of a plan back into tasks, so that it can be planned again."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bdi_agent.model.formulas import (
    TRUE,
    Atom,
    Formula,
    atoms,
    free_variables,
    substitute,
    unify,
)
from bdi_agent.model.methods import Network, Subtask, sequence
from bdi_agent.model.plans import Kind, Node, Plan
from bdi_agent.planning.hierarchy.library import Library
from bdi_agent.planning.hierarchy.recipes import Recipe

BRIDGE = ":repair"
"""Stands as the method of steps that a repair put in, and that no method asked for."""


def asked_for(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if node.method != BRIDGE]


def network_of(plan: Plan, siblings: Sequence[Node]) -> Network:
    """The tasks, goals and actions that these nodes stand for, in the order that they must keep."""
    nodes = asked_for(siblings)
    subtasks = tuple(map(_as_subtask, nodes))
    if not nodes or plan.by_id[nodes[0].parent].kind is Kind.SEQUENCE:
        return sequence(*subtasks)
    position = {node.id: at for at, node in enumerate(nodes)}
    orderings = (
        (position[other], at)
        for at, n in enumerate(nodes)
        for other in n.after
        if other in position
    )
    return Network(subtasks, tuple(orderings))


def binding_of(plan: Plan, node: Node, recipe: Recipe) -> dict[str, str] | None:
    """The values of a method's variables, as far as its node and remaining children show them."""
    method = recipe.method
    pairs = [(method.task or method.achieves, _as_formula(node))]
    if node.context != TRUE:
        pairs.append((method.context, node.context))
    if recipe.is_sequence:
        children = reversed(asked_for(plan.children[node.id]))
        for subtask, child in zip(reversed(recipe.subtasks), children, strict=False):
            pairs.append((subtask.call or subtask.goal, _as_formula(child)))
    binding: dict[str, str] = {}
    for written, ground in pairs:
        patterns, facts = atoms(written), atoms(ground)
        if len(patterns) != len(facts):
            return None
        for pattern, fact in zip(patterns, facts, strict=True):
            if (found := unify(Atom(pattern.ground(binding)), fact.terms)) is None:
                return None
            binding |= {name: value for name, value in found.items() if name in recipe.types}
    return binding


def rest_of_method(plan: Plan, child: Node, library: Library) -> tuple[list[Node], Network] | None:
    """A child with those after it, and their subtasks, free again of what they alone had chosen."""
    parent = plan.by_id[child.parent]
    recipe = library.recipes.get(parent.method)
    if recipe is None or not recipe.is_sequence:
        return None
    siblings = plan.children[parent.id]
    rest = siblings[siblings.index(child) :]
    passed = len(recipe.subtasks) - len(asked_for(rest))
    if (binding := binding_of(plan, parent, recipe)) is None:
        return None
    settled = recipe.bound_after((1 << passed) - 1)
    known = {name: value for name, value in binding.items() if name in settled}
    body = recipe.method.body
    needed = free_variables(body.constraints).union(*recipe.uses[passed:])
    if not needed & settled <= known.keys():
        return None
    subtasks = (
        replace(s, call=s.call and Atom(s.call.ground(known)), goal=substitute(s.goal, known))
        for s in body.subtasks[passed:]
    )
    free = tuple(p for p in body.parameters if p.name in needed - settled)
    network = sequence(*subtasks, parameters=free)
    return rest, replace(network, constraints=substitute(body.constraints, known))


def begun(plan: Plan, library: Library, running: Collection[int]) -> set[int]:
    """The nodes that are under way or have lost a finished step, and those above them.

    A method that has finished only a call of its own task, as a route does that is partly driven,
    can start again from here without skipping anything, and does not count.
    """
    found = set(running)
    for node in reversed(plan.nodes):
        recipe = library.recipes.get(node.method)
        subtasks = recipe.subtasks if recipe else ()
        lost = subtasks[: max(0, len(subtasks) - len(asked_for(plan.children[node.id])))]
        restartable = recipe is None or (
            (recipe.is_sequence or not lost)
            and all(step.call and step.call.terms[:1] == node.call[:1] for step in lost)
        )
        if node.id in found or not restartable:
            found |= {node.id, node.parent}
    return found


def _as_subtask(node: Node) -> Subtask:
    step = Subtask(Atom(node.call)) if node.call else Subtask(goal=node.formula)
    if node.kind in (Kind.WAIT, Kind.BELIEVE, Kind.TABLE):
        return replace(step, postponed=True, kind=node.kind)
    return step


def _as_formula(node: Node) -> Formula:
    return Atom(node.call) if node.call else node.formula
