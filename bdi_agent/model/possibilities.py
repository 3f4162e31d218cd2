"""The ways in which a partly given action can be done."""

from collections.abc import Iterator

from bdi_agent.model.evaluator import Query
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, is_variable, substitute
from bdi_agent.model.state import State


def possible_calls(pattern: Fact, state: State) -> Iterator[Fact]:
    """The calls that can start, of those that have the pattern's objects."""
    action = state.model.actions[pattern[0]]
    given = {name: term for name, term in action.bind(pattern).items() if not is_variable(term)}
    free = [parameter for parameter in action.parameters if parameter.name not in given]
    for way in Query(free, substitute(action.precondition, given)).solutions(state):
        yield Atom((action.name, *action.variables)).ground(given | way)
