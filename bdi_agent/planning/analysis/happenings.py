"""Actions as instants: a plain action is one, and a durative action is a start and an end."""

from functools import lru_cache
from typing import NamedTuple

from bdi_agent.model.actions import Action, Effect
from bdi_agent.model.formulas import Formula, conjunction
from bdi_agent.model.model import Model


class Happening(NamedTuple):
    action: Action
    condition: Formula
    """Holds just before it."""
    effects: tuple[Effect, ...]


def happenings(action: Action) -> tuple[Happening, ...]:
    if not action.durative:
        return (Happening(action, action.precondition, action.effects),)
    ending = conjunction((action.invariant, action.end_condition))
    return (
        Happening(action, action.precondition, action.start_effects),
        Happening(action, ending, action.effects + action.end_effects),
    )


def effects_of(model: Model) -> list[Effect]:
    return [effect for action in model.actions.values() for effect in action.all_effects]


@lru_cache(maxsize=8)
def writers(model: Model) -> dict[str, list[tuple[Happening, Effect]]]:
    """For each predicate and function, the effects that change it."""
    found: dict[str, list[tuple[Happening, Effect]]] = {
        name: [] for name in (*model.predicates, *model.functions)
    }
    for action in model.actions.values():
        for happening in happenings(action):
            for effect in happening.effects:
                found[effect.target.name].append((happening, effect))
    return found
