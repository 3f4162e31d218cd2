"""A short plan that finds a fact out before the work that relies on it begins."""

from collections.abc import Iterator
from itertools import islice

from bdi_agent.deliberation.recovery.sources import look_for
from bdi_agent.model.actions import Action
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import TRUE, Atom, Formula, atoms
from bdi_agent.model.methods import Network
from bdi_agent.model.plans import ROOT, Kind, Node, Plan, in_order, root_for
from bdi_agent.model.plans.splicing import left_open, subjects_of
from bdi_agent.model.state import State
from bdi_agent.model.transitions import perform, shortest_duration, startable

_MOST_MOVES = 256


def check_of(fact: Fact, state: State, goal: Formula, tasks: Network, first_id: int) -> Plan | None:
    """A look from here, or after one move. Then all that was asked for is left open."""
    state = state.copy()
    nodes = [root_for(goal)]
    for call in _steps(fact, state):
        action = state.model.actions[call[0]]
        seconds = shortest_duration(action, state, action.bind(call))
        nodes.append(Node(first_id + len(nodes) - 1, ROOT, Kind.ACTION, call, duration=seconds))
        perform(call, state)
    if not nodes[1:]:
        return None
    nodes[-1] = nodes[-1]._replace(formula=Atom(fact), senses=(fact,))
    if fact[0] in state.model.functions:
        nodes[-1] = nodes[-1]._replace(formula=TRUE)
    return in_order([*nodes, *left_open(subjects_of(tasks) or [((), goal)], nodes[-1].id + 1)])


def _steps(fact: Fact, state: State) -> list[Fact]:
    if look := look_for(fact, state):
        return [look]
    for action in _moves(fact, state):
        for move in [*islice(startable(action, state), _MOST_MOVES)]:
            if (earlier := perform(move, state)) is None:
                continue
            look = look_for(fact, state)
            found = look and _can_undo(action, earlier, state)
            state.restore(earlier)
            if look and found:
                return [move, look]
    return []


def _moves(fact: Fact, state: State) -> Iterator[Action]:
    """The actions that change nothing but what a look needs, and numbers."""
    model = state.model
    looks = (model.actions[call[0]] for call in model.sensing_calls(fact))
    names = {atom.name for look in looks for atom in atoms(look.precondition)}
    harmless = {*model.functions, *(base for name in names for base in model.base_names(name))}
    for action in model.actions.values():
        if action.all_effects and all(e.target.name in harmless for e in action.all_effects):
            yield action


def _can_undo(action: Action, earlier: dict[Fact, bool | float | None], state: State) -> bool:
    """A check must not strand the robot."""
    wanted = [(f, value) for f, value in earlier.items() if f[0] not in state.model.functions]
    for move in [*islice(startable(action, state), _MOST_MOVES)]:
        if (there := perform(move, state)) is not None:
            is_back = all(state.get(fact) == value for fact, value in wanted)
            state.restore(there)
            if is_back:
                return True
    return False
