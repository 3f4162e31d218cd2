"""Other actors, as an agent file declares them."""

from typing import NamedTuple

from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.formulas import TRUE, Formula


class Actor(NamedTuple):
    name: str
    """`john/mary` is Mary as John sees her."""
    believes: tuple[Assignment, ...] = ()
    """Where it differs from whoever holds the view."""
    wants: str = ""
    may_want: tuple[str, ...] = ()
    can: tuple[Fact, ...] = ()
    """Patterns of the calls that its plans are made of; none for every action."""
    domain: str = ""
    """PDDL: actions of its own, beside the agent's."""
    notices: Formula = TRUE
    """While this is false, it misses what changes."""
    due_after: Formula = TRUE
    due_within: float = 0.0
    """Seconds that what it wants should take, from when `due_after` holds; 0 for no limit."""
    investigate: bool = False
    """The agent may act to find out why it is overdue."""
    priority: int = 1
    """Of the goals by which it does."""
