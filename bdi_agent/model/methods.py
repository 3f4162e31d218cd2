"""The plan library: methods for tasks and for goals."""

from dataclasses import dataclass
from enum import StrEnum

from bdi_agent.model.formulas import TRUE, Atom, Expression, Formula, Number, Parameter, atoms
from bdi_agent.model.plans import Kind

NO_UTILITY = Number(0.0)


@dataclass(frozen=True, slots=True)
class Subtask:
    """A step of a method: a call of an action or task, or else a goal to achieve."""

    call: Atom | None = None
    goal: Formula = TRUE
    postponed: bool = False
    """Assumed while planning, and refined just before it is needed."""
    kind: Kind = Kind.SUBGOAL
    """What a postponed step becomes in a plan. A wait, a belief or a table is never refined."""


@dataclass(frozen=True, slots=True)
class Network:
    """Steps, listed in an order that the orderings allow."""

    subtasks: tuple[Subtask, ...] = ()
    orderings: tuple[tuple[int, int], ...] = ()
    """Pairs of positions in `subtasks`: the first ends before the second starts."""
    parameters: tuple[Parameter, ...] = ()
    """Objects that the planner may choose. In a method, these are all of its variables."""
    constraints: Formula = TRUE

    @property
    def is_sequence(self) -> bool:
        pairs = set(self.orderings)
        return all((at - 1, at) in pairs for at in range(1, len(self.subtasks)))


NO_TASKS = Network()


def sequence(*subtasks: Subtask, parameters: tuple[Parameter, ...] = ()) -> Network:
    return Network(subtasks, tuple((at - 1, at) for at in range(1, len(subtasks))), parameters)


class Row(StrEnum):
    """What a table does after one of its rows."""

    REPEAT = "repeat"
    RETURN = "return"
    STOP = "stop"


@dataclass(frozen=True, slots=True)
class Method:
    """A way to perform `task`, or else to make the literal `achieves` true."""

    name: str
    body: Network
    task: Atom | None = None
    achieves: Formula = TRUE
    context: Formula = TRUE
    utility: Expression = NO_UTILITY
    supervised: bool = False
    """Its context is watched while it runs, and it fails as a whole when one of its steps does."""
    cleanup: Formula = TRUE
    """Achieved if it is cancelled, fails or is suspended."""
    handler: Atom | None = None
    """The task that is performed if it fails."""
    row: Row | None = None
    """Set if `task` is a condition-action table, and this is one of its rows."""
    likeliest: Formula = TRUE
    """Of the bindings that fit a row, the one that makes this fact most probable is taken."""

    @property
    def head(self) -> Atom:
        """The task, or the fact that it makes true or false."""
        return self.task or atoms(self.achieves)[0]
