"""What deliberation asks of the planner, and its answers."""

from dataclasses import dataclass
from enum import StrEnum

from bdi_agent.model.facts import Assignment, Fact, Likelihood
from bdi_agent.model.formulas import TRUE, Formula
from bdi_agent.model.methods import NO_TASKS, Network
from bdi_agent.model.model import Model
from bdi_agent.model.plans import NO_PLAN, Plan


class Purpose(StrEnum):
    FIRST = "first"
    REPAIR = "repair"
    """`old_plan` no longer works: mend it, or else plan afresh."""
    REFINE = "refine"
    """`old_plan` has reached the open subgoal `subgoal`: graft a plan for it."""
    IMPROVE = "improve"
    """`old_plan` works: use the time to find a cheaper one."""


@dataclass(frozen=True, slots=True)
class PlanRequest:
    """Stands alone: the planner remembers nothing."""

    id: int
    model: Model
    state: tuple[Assignment, ...]
    """What differs from the model's defaults, before any action that is still under way."""
    goal: Formula = TRUE
    tasks: Network = NO_TASKS
    """As first asked for. Once there is an old plan, that says which of them are left."""
    timeout: float = 30.0
    purpose: Purpose = Purpose.FIRST
    old_plan: Plan = NO_PLAN
    """What is left of it, without orderings and links."""
    running: tuple[int, ...] = ()
    """The old plan's actions that are under way. They go on if the new plan begins with them."""
    subgoal: int = 0
    first_id: int = 1
    """New nodes are numbered from here. The root is 0, and nodes that are kept keep their ids."""
    elapsed: float = 0.0
    """Seconds since the start that the model's timed facts count from."""
    spare: tuple[Formula, ...] = ()
    """Other goals. The plan leaves them possible, if some plan does."""
    likelihoods: tuple[Likelihood, ...] = ()


@dataclass(frozen=True, slots=True)
class CancelPlanning:
    id: int


class Verdict(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    """Proved, and no unknown fact could change that."""
    NOT_FOUND = "not found"
    TIMEOUT = "timeout"


@dataclass(frozen=True, slots=True)
class PlanAnswer:
    id: int
    verdict: Verdict
    plan: Plan = NO_PLAN
    """All that is left to do, from the request's state."""
    reason: str = ""
    blockers: tuple[Fact, ...] = ()
    """Sensed facts, or all of a name, whose change might allow a plan."""
    contradictory: bool = False
    """No change of the world could allow one."""
