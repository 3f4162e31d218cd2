"""Restates `(when (at start C) (at end E))`, which Kairos cannot plan with if actions overlap.

The start notes in a made-up fact that the condition held, and the end reads and clears the note.
"""

from dataclasses import replace
from functools import lru_cache

from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.formulas import TRUE, Atom
from bdi_agent.model.model import Model


@lru_cache(maxsize=8)
def with_notes(model: Model) -> Model:
    """A model with the same plans; an equal one if no effect needs a note."""
    predicates, actions = dict(model.predicates), dict(model.actions)
    for action in model.actions.values():
        for at, effect in enumerate(action.effects if action.durative else ()):
            if effect.condition != TRUE:
                signature = action.parameters + effect.variables
                note = Atom((f"condition {at + 1} of {action.name}", *(v.name for v in signature)))
                predicates[note.name] = signature
                actions[action.name] = _noting(actions[action.name], effect, note)
    return replace(model, predicates=predicates, actions=actions)


def _noting(action: Action, effect: Effect, note: Atom) -> Action:
    noted = Effect(Operation.ADD, note, None, effect.variables, effect.condition)
    cleared = Effect(Operation.DELETE, note, None, effect.variables)
    return replace(
        action,
        effects=tuple(other for other in action.effects if other is not effect),
        start_effects=(*action.start_effects, noted),
        end_effects=(*action.end_effects, replace(effect, condition=note), cleared),
    )
