"""What actions do to a state."""

from collections.abc import Iterable, Iterator

from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.evaluator import Query, cases, number, truth
from bdi_agent.model.facts import Fact, Update, Value
from bdi_agent.model.formulas import Atom, Binding, Formula, conjuncts, is_variable, substitute
from bdi_agent.model.state import State


def updates(effects: Iterable[Effect], state: State, binding: Binding) -> list[Update]:
    """The ground changes that these effects make here. Deletions come first, so additions win."""
    deletions: list[Update] = []
    others: list[Update] = []
    for effect in effects:
        made = deletions if effect.operation is Operation.DELETE else others
        if effect.scope is None:
            made.append(_update(effect, state, binding))
            continue
        for case, certain in cases(effect.scope, state, binding):
            update = _update(effect, state, case)
            if certain:
                made.append(update)
            elif update.relative or update.value != state.get(update.fact):
                deletions.insert(0, Update(update.fact, None))
    return deletions + others


def _update(effect: Effect, state: State, binding: Binding) -> Update:
    fact, operation = effect.target.ground(binding), effect.operation
    if effect.amount is None:
        return Update(fact, operation is Operation.ADD)
    amount = number(effect.amount, state, binding)
    if amount is None or operation is Operation.ASSIGN:
        return Update(fact, amount)
    if operation in (Operation.INCREASE, Operation.DECREASE):
        return Update(fact, amount if operation is Operation.INCREASE else -amount, relative=True)
    now = state.get(fact)
    if operation is Operation.SCALE_UP:
        return Update(fact, None if now is None else now * amount)
    return Update(fact, None if now is None or not amount else now / amount)


def shortest_duration(action: Action, state: State, binding: Binding) -> float:
    """The least time that the action's bounds allow; 0 for an action that is not durative."""
    lower = [bound.right for bound in action.duration or () if bound.operator in ("=", ">=", ">")]
    return max((number(bound, state, binding) or 0.0 for bound in lower), default=0.0)


def perform(call: Fact, state: State) -> dict[Fact, Value] | None:
    """Carry out a whole action alone, if it can be. `State.restore` of the result undoes it."""
    action = state.model.actions[call[0]]
    binding = action.bind(call)
    if not truth(action.precondition, state, binding):
        return None
    decided = updates(action.effects, state, binding)
    if not action.durative:
        return state.apply(decided)
    binding = action.bind(call, shortest_duration(action, state, binding))
    earlier = state.apply(updates(action.start_effects, state, binding))
    if truth(action.invariant, state, binding) and truth(action.end_condition, state, binding):
        return state.apply(decided + updates(action.end_effects, state, binding)) | earlier
    state.restore(earlier)
    return None


def startable(action: Action, state: State) -> Iterator[Fact]:
    """Every call of the action whose precondition holds."""
    for binding in Query(action.parameters, action.precondition).solutions(state):
        yield (action.name, *(binding[name] for name in action.variables))


def possible_calls(pattern: Fact, state: State) -> Iterator[Fact]:
    """The calls that can start, of those that have the pattern's objects."""
    action = state.model.actions[pattern[0]]
    given = {name: term for name, term in action.bind(pattern).items() if not is_variable(term)}
    free = [parameter for parameter in action.parameters if parameter.name not in given]
    for way in Query(free, substitute(action.precondition, given)).solutions(state):
        yield Atom((action.name, *action.variables)).ground(given | way)


def unmet(condition: Formula, state: State, binding: Binding) -> str | None:
    """Words for the first part of a condition that does not hold; None if all do."""
    for part in conjuncts(condition):
        value = truth(part, state, binding)
        if not value:
            return f"{substitute(part, binding)} is {'unknown' if value is None else 'false'}"
    return None


def undoing(changes: list[Update], state: State) -> list[Update]:
    """What takes back these updates, if they are made in this state."""
    return [
        Update(fact, -value, True)
        if relative and value is not None
        else Update(fact, state.get(fact))
        for fact, value, relative in reversed(changes)
    ]
