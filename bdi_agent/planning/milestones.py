"""Searches for a way to one goal that leaves a sequence of later goals and actions possible."""

from collections.abc import Sequence
from dataclasses import replace

from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import TRUE, Atom, Equal, Formula, Not, conjunction
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.search import search
from bdi_agent.planning.steps import Found, solved


def search_ahead(
    state: State, goal: Formula, later: Sequence[Fact | Formula], budget: Budget, elapsed: float
) -> Found:
    """Plans for the whole sequence at once, and gives the steps up to the first goal.

    Any action may serve a goal, but none may come just before an action of the sequence.
    """
    prefix = "milestone"
    while any(name.startswith(prefix) for name in (*state.model.actions, *state.model.predicates)):
        prefix += "-"
    milestones: list[Fact | Formula] = [goal, *later]
    last = milestones[-1]
    closing: Formula = TRUE
    if later and not isinstance(last, tuple):
        milestones, closing = milestones[:-1], last
    marks = [Atom((f"{prefix}{at}",)) for at in range(len(milestones))]
    model = _marked(state.model, milestones, marks, Atom((prefix,)))
    marked = State(model, state.values.items())
    found = search(marked, conjunction((marks[-1], closing)), budget, elapsed)
    if not found.solved:
        return found
    at = found.calls.index(marks[0].terms)
    return solved(s for s in found.steps[:at] if s.start + s.duration <= found.steps[at].start)


def _marked(
    model: Model, milestones: Sequence[Fact | Formula], marks: Sequence[Atom], busy: Atom
) -> Model:
    """The model with an action for each milestone, which records that it was passed in its turn."""
    calls = {at for at, milestone in enumerate(milestones) if isinstance(milestone, tuple)}
    actions = {
        name: _requiring(action, Not(busy)) if calls else action
        for name, action in model.actions.items()
    }
    for at, (milestone, mark) in enumerate(zip(milestones, marks, strict=True)):
        if isinstance(milestone, tuple):
            action = model.actions[milestone[0]]
            action = _requiring(action, *map(Equal, action.variables, milestone[1:]))
        else:
            action = Action(mark.name, precondition=milestone)
        effects = [Effect(Operation.ADD, mark)]
        if calls:
            action = _requiring(action, Not(mark))
            effects.append(Effect(Operation.ADD if at + 1 in calls else Operation.DELETE, busy))
        action = replace(_requiring(action, *marks[:at][-1:]), name=mark.name)
        if action.durative:
            actions[mark.name] = replace(action, end_effects=(*action.end_effects, *effects))
        else:
            actions[mark.name] = replace(action, effects=(*action.effects, *effects))
    predicates = {**model.predicates, **{atom.name: () for atom in (*marks, busy)}}
    return replace(model, predicates=predicates, actions=actions)


def _requiring(action: Action, *conditions: Formula) -> Action:
    return replace(action, precondition=conjunction((action.precondition, *conditions)))
