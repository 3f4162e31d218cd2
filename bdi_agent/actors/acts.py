"""An observed act, with the state that it was done in."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from bdi_agent.actors.effort import Effort
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Formula, as_assignment, conjuncts, substitute
from bdi_agent.model.model import TOTAL_COST, Model
from bdi_agent.model.state import State
from bdi_agent.model.transitions import shortest_duration, updates


class Act(NamedTuple):
    call: Fact
    before: Mapping[Fact, Value]
    changes: Mapping[Fact, Value]


def precondition_of(call: Fact, model: Model) -> Formula:
    action = model.actions[call[0]]
    return substitute(action.precondition, action.bind(call))


def implied_by(call: Fact, state: State) -> dict[Fact, Value]:
    """What must have held for the act to be done, where the state says otherwise."""
    literals = filter(None, map(as_assignment, conjuncts(precondition_of(call, state.model))))
    stored = (each for each in literals if each[0][0] not in state.model.derived)
    return {fact: value for fact, value in stored if state.get(fact) != value}


def changes_by(call: Fact, state: State) -> dict[Fact, Value]:
    """What the act would change here, whether or not its conditions seem to hold."""
    action = state.model.actions[call[0]]
    binding = action.bind(call, shortest_duration(action, state, action.bind(call)))
    decided = updates(action.effects, state, binding)
    earlier = state.apply(updates(action.start_effects, state, binding))
    earlier = state.apply(decided + updates(action.end_effects, state, binding)) | earlier
    later = state.restore(earlier)
    return {f: value for f, value in later.items() if value != earlier[f] and f != TOTAL_COST}


def act_in(state: State, call: Fact) -> Act:
    """Leaves the state as it must have been."""
    state.restore(implied_by(call, state))
    return Act(call, dict(state.values), changes_by(call, state))


class Moment:
    """An act while it is being understood."""

    def __init__(self, act: Act, model: Model) -> None:
        self.act = act
        self.model = model
        self.before = State(model, act.before.items())
        self._effort = Effort(self.before)
        self._served: dict[Formula, bool] = {}

    @cached_property
    def after(self) -> State:
        return State(self.model, (*self.act.before.items(), *self.act.changes.items()))

    @cached_property
    def _effort_after(self) -> Effort:
        return Effort(self.after)

    def serves(self, goal: Formula) -> bool:
        """Whether the act brings about something that the goal, or a step towards it, needs."""
        if goal not in self._served:
            self._served[goal] = self._effort.is_served(goal, self.act.changes)
        return self._served[goal]

    def sets_back(self, goal: Formula) -> bool:
        return self._effort_after.steps(goal) > self._effort.steps(goal)
