"""Looks for a precondition that an action's model lacks, by what sets its failures apart."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.recovery.failure import Clue
from bdi_agent.deliberation.recovery.history import SAME_MOMENT, Trial
from bdi_agent.deliberation.recovery.precautions import against
from bdi_agent.model.actions import Action, Operation
from bdi_agent.model.declared.causes import Cause
from bdi_agent.model.facts import Assignment, Fact, Value, show, show_value
from bdi_agent.model.formulas import Atom, atoms, leaves
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.model.transitions import possible_calls

_MOST_CANDIDATES = 2000


def neglected(failed: Sequence[Trial], worked: Sequence[Trial], mind: Mind) -> Iterator[Clue]:
    """`failed` ends with the present trial. Each clue's fact is over the action's variables."""
    model, trial = mind.model, failed[-1]
    action = model.actions[trial.call[0]]

    def value(pattern: Atom, when: Trial) -> Value:
        fact = pattern.ground(action.bind(when.call))
        present = mind.beliefs.state.get(fact)
        return present if when is trial else mind.history.value_at(fact, when.first_serial, present)

    for pattern in islice(_candidates(action, trial.call, model), _MOST_CANDIDATES):
        found = value(pattern, trial)
        if found is None or any(value(pattern, other) is found for other in worked):
            continue
        fact = pattern.ground(action.bind(trial.call))
        shifts = mind.history.shifts_of(fact)
        by_trying = bool(shifts) and shifts[-1].serial > trial.first_serial
        by_trying = by_trying and abs(shifts[-1].time - trial.ended) <= SAME_MOMENT
        if not by_trying and any(value(pattern, other) is not found for other in failed):
            continue
        contrasts = sum(value(pattern, other) is not None for other in worked)
        suspicious = _serves_nothing_else(fact, not found, model)
        if by_trying:
            weight, evidence = 10.0, f"{show_value(fact, found)} came to light as it failed"
        elif contrasts:
            weight = min(contrasts, 4) * min(len(failed), 3) / 2 + 7 * suspicious
            evidence = f"{show_value(fact, found)} is so, unlike each time that it worked"
        elif suspicious and _is_an_exception(fact, mind.beliefs.state):
            weight = 4 + 1.5 * min(len(failed), 4)
            evidence = f"{show_value(fact, found)} is so, unlike for most such objects"
        elif suspicious and found and _has_a_remedy(fact, model):
            weight = 6.0 if len(failed) > 1 else 4.5
            evidence = f"{show_value(fact, found)} is so, and an action serves only to end that"
        elif suspicious and not found and _is_one_step_away(fact, mind.beliefs.state):
            # Too weak to act on by itself, since that action may exist for the sake of other goals.
            weight = 3.5
            evidence = f"{show(fact)} is not so, and an action that could see to it was left out"
        else:
            continue
        needed = Assignment(pattern.terms, not found)
        yield Clue(Cause.NEGLECTED_PRECONDITION, weight, evidence, (needed,))


def _candidates(action: Action, call: Fact, model: Model) -> Iterator[Atom]:
    """The facts about its arguments, or about nothing, that its model does not mention."""
    mentioned = {atom for condition in action.conditions for atom in atoms(condition)}
    mentioned |= {effect.target for effect in action.all_effects}
    binding = action.bind(call)
    for name, parameters in model.predicates.items():
        for variables in permutations(action.variables, len(parameters)):
            pairs = zip(variables, parameters, strict=True)
            fits = all(binding[v] in model.objects_of(*p.types) for v, p in pairs)
            if fits and (pattern := Atom((name, *variables))) not in mentioned:
                yield pattern


def _is_an_exception(fact: Fact, state: State) -> bool:
    if len(fact) != 2:
        return False
    (parameter,), value = state.model.predicates[fact[0]], state.get(fact)
    values = [state.get((fact[0], name)) for name in state.model.objects_of(*parameter.types)]
    return values.count(not value) >= 3 * values.count(value)


def _has_a_remedy(fact: Fact, model: Model) -> bool:
    enders = (model.actions[call[0]] for call in against(fact, False, model).barred)
    return any(
        all(e.target.name in (fact[0], *model.functions) for e in action.all_effects)
        and all(e.operation is not Operation.ADD for e in action.all_effects)
        for action in enders
    )


def _is_one_step_away(fact: Fact, state: State) -> bool:
    makers = against(fact, True, state.model).barred
    return any(True for pattern in makers for _ in possible_calls(pattern, state))


def _serves_nothing_else(fact: Fact, value: bool, model: Model) -> bool:
    """An action can bring it about, yet none needs it: so why else is it in the domain?"""
    conditions = (each for action in model.actions.values() for each in action.conditions)
    needs = (leaf for each in conditions for leaf, positive in leaves(each) if positive is value)
    needed = any(isinstance(leaf, Atom) and leaf.name == fact[0] for leaf in needs)
    return not needed and bool(against(fact, value, model).barred)
