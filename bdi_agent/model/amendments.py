"""Adds to what an action needs and does, or takes from it, and keeps its callers working."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bdi_agent.model.actions import Action, Effect
from bdi_agent.model.formulas import (
    Equal,
    Formula,
    Not,
    Or,
    Parameter,
    Quantified,
    conjunction,
    conjuncts,
    free_variables,
    negation,
    substitute,
)
from bdi_agent.model.methods import Method, Network, Subtask, sequence
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Kind


def falls_under(types: Iterable[str], wider: Collection[str], model: Model) -> bool:
    """Whether whatever has one of `types` has one of `wider` too."""
    return all(not model.supertypes(kind).isdisjoint(wider) for kind in types)


def widened(parameter: Parameter, types: Sequence[str], model: Model) -> Parameter:
    """The parameter, open to these types as well."""
    new = [kind for kind in types if not falls_under([kind], parameter.types, model)]
    old = [kind for kind in parameter.types if not falls_under([kind], new, model)]
    return parameter._replace(types=(*old, *new))


def membership(variable: Parameter) -> Formula:
    """True if the variable, declared more widely elsewhere, has this type."""
    member = Parameter(f"{variable.name}-member", variable.types)
    return Quantified(False, (member,), Equal(member.name, variable.name))


def as_membership(formula: Formula) -> Parameter | None:
    """The reverse of `membership`; None for any other formula."""
    match formula:
        case Quantified(False, (member,), Equal(left, right)) if left == member.name:
            return Parameter(right, member.types)
    return None


def amended(action: Action, addition: Action, model: Model) -> Action:
    """Both together. What either says holds for the types that it names, and for no others."""
    pairs = zip(action.parameters, addition.parameters, strict=False)
    shared = [widened(old, new.types, model) for old, new in pairs]
    parameters = (*shared, *addition.parameters[len(shared) :])
    action, addition = (_for_own_types(each, parameters, model) for each in (action, addition))
    needs = dict.fromkeys((*conjuncts(action.precondition), *conjuncts(addition.precondition)))
    effects = tuple(effect for effect in addition.effects if effect not in action.all_effects)
    action = replace(action, parameters=parameters, precondition=conjunction(needs))
    if action.durative:
        return replace(action, end_effects=action.end_effects + effects)
    return replace(action, effects=action.effects + effects)


def reduced(action: Action, removal: Action, model: Model) -> Action:
    removal = _for_own_types(removal, action.parameters, model)
    needs = (n for n in conjuncts(action.precondition) if n not in conjuncts(removal.precondition))

    def kept(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(effect for effect in effects if effect not in removal.effects)

    return replace(
        action,
        precondition=conjunction(needs),
        effects=kept(action.effects),
        end_effects=kept(action.end_effects),
    )


def _for_own_types(action: Action, parameters: Sequence[Parameter], model: Model) -> Action:
    pairs = zip(action.parameters, parameters, strict=False)
    tests = [
        membership(own) for own, wide in pairs if not falls_under(wide.types, own.types, model)
    ]
    if not tests:
        return action
    needs = (
        need if _only_compares_objects(need) else Or((*map(negation, tests), need))
        for need in conjuncts(action.precondition)
    )
    effects = (replace(e, condition=conjunction((*tests, e.condition))) for e in action.effects)
    return replace(action, precondition=conjunction(needs), effects=tuple(effects))


def _only_compares_objects(need: Formula) -> bool:
    """Two arguments that are the same object have the same types, so these need no test."""
    return isinstance(need, Not) and isinstance(need.part, Equal)


def prepared(body: Network, settled: Collection[str], model: Model) -> Network:
    """A sequence in which each action comes after the subgoal of its preconditions.

    Objects that are not `settled` by then are chosen for the subgoal, and again for the action.
    """
    bound, steps = set(settled), []
    for step in stated_steps(body, model):
        used = free_variables(step.call or step.goal)
        if needs := _needs(step, model):
            free = tuple(p for p in body.parameters if p.name in used - bound)
            limits = [c for c in conjuncts(body.constraints) if free_variables(c) <= used | bound]
            goal = conjunction((*needs, *limits) if free else needs)
            steps.append(Subtask(goal=Quantified(False, free, goal) if free else goal))
        bound |= used
        steps.append(step)
    return replace(sequence(*steps, parameters=body.parameters), constraints=body.constraints)


def prepared_method(method: Method, model: Model) -> Method:
    settled = free_variables(method.head) | free_variables(method.context)
    return replace(method, body=prepared(method.body, settled, model))


def stated_steps(body: Network, model: Model) -> list[Subtask]:
    """The steps, without the subgoals that only see to the next action's preconditions."""
    steps = []
    for step, following in zip(body.subtasks, (*body.subtasks[1:], Subtask()), strict=False):
        goal = step.goal
        if isinstance(goal, Quantified) and not goal.universal:
            goal = goal.body
        needs = _needs(following, model)
        implied = needs and {*needs, *conjuncts(body.constraints)}.issuperset(conjuncts(goal))
        if step.call or step.postponed or step.kind is not Kind.SUBGOAL or not implied:
            steps.append(step)
    return steps


def _needs(step: Subtask, model: Model) -> tuple[Formula, ...]:
    if step.call is None or (action := model.actions.get(step.call.name)) is None:
        return ()
    return conjuncts(substitute(action.precondition, action.bind(step.call.terms)))
