"""How well a belief is borne out, and what looking could add."""

import math
from collections.abc import Iterable

from bdi_agent.deliberation.recovery.history import History, Shift, Trial
from bdi_agent.events.beliefs import Origin
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.fitting import has_call
from bdi_agent.model.formulas import Atom, Formula, conjuncts, unify
from bdi_agent.model.model import TOTAL_COST, Model
from bdi_agent.model.plans import ANY
from bdi_agent.model.state import State
from bdi_agent.model.support import support
from bdi_agent.model.transitions import possible_calls

_FIRST_HAND = (Origin.SENSED, Origin.TIMED)


def senses(call: Fact, fact: Fact, model: Model) -> bool:
    return any(unify(Atom(pattern), call) is not None for pattern in model.sensing_calls(fact))


def last_seen(
    fact: Fact, shifts: Iterable[Shift], history: History, model: Model, before: float = math.inf
) -> float | None:
    """When the robot last saw for itself the value that the fact had after these shifts."""
    last = max(shifts, default=None, key=lambda shift: shift.serial)
    times = [last.time] if last and last.source in _FIRST_HAND else []
    looks = (t for t in history.trials if t.succeeded and senses(t.call, fact, model))
    times += [t.ended for t in looks if t.ended < before and (not last or t.ended >= last.time)]
    return max(times, default=None)


def look_for(fact: Fact, state: State) -> Fact | None:
    """An action that would find the fact out from here, and that changes nothing."""
    for pattern in state.model.sensing_calls(fact):
        action = state.model.actions[pattern[0]]
        if any(effect.target.terms != TOTAL_COST for effect in action.all_effects):
            continue
        for call in possible_calls(pattern, state):
            return call
    return None


def lost_from(condition: Formula, serial: int, history: History, state: State) -> list[Fact]:
    """The facts that others have changed since then, and that make the condition false."""
    false = (part for part in conjuncts(condition) if truth(part, state) is False)
    facts = {fact for part in false for fact in support(part, state, {})}
    changed = history.changed_since(serial) if facts else ()
    suspects = (fact for fact in changed if fact in facts or (fact[0], ANY) in facts)
    return history.outside(suspects)


def changes(trial: Trial, fact: Fact) -> bool:
    return any(fact == changed for changed, _ in trial.flux)


def is_current(call: Fact, model: Model) -> bool:
    """Whether a call from the past still fits the model."""
    return call[0] in model.actions and has_call(model, call)
