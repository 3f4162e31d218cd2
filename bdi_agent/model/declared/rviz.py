"""What an agent's objects look like in RViz, and what a click on them means."""

from dataclasses import dataclass

from bdi_agent.model.formulas import TRUE, Atom, Formula, Parameter

THIS = "?this"
"""The object that is drawn or clicked."""
WHERE = "?where"
TITLE_VARIABLE = r"\?[\w-]+"


@dataclass(frozen=True, slots=True)
class Order:
    """Something that a person can ask for, about any object that fits THIS."""

    title: str
    variables: tuple[Parameter, ...]
    condition: Formula = TRUE
    achieve: tuple[Formula, ...] = ()
    """A task is written as an atom."""
    tell: tuple[Formula, ...] = ()
    priority: int = 0


@dataclass(frozen=True, slots=True)
class Support:
    """THIS lies on WHERE, or else on the robot, as probably as the condition holds."""

    variables: tuple[Parameter, ...]
    condition: Formula


@dataclass(frozen=True)
class RvizSpec:
    """Where a field is None, the domain decides."""

    menu: tuple[Order, ...] | None = None
    goal_tool: Order | None = None
    clicked_point: Order | None = None
    reach: float = 1.5
    lies_at: tuple[Support, ...] | None = None
    carried: tuple[Support, ...] = ()
    labels: tuple[Atom, ...] = ()
    fade_after: float = 30.0
