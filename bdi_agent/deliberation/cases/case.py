"""One remembered episode, as it is stored."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bdi_agent.deliberation.recovery.precautions import Restraint
from bdi_agent.events.cases import CaseKind
from bdi_agent.model.declared.causes import Cause
from bdi_agent.model.facts import Assignment, Fact, show, show_value
from bdi_agent.model.formulas import TRUE
from bdi_agent.model.plans import NO_PLAN, Node, Plan, root_for

_NO_ANCHOR = root_for(TRUE)


class Occasion(NamedTuple):
    """What went wrong, or came right."""

    step: Fact = ()
    facts: tuple[Assignment, ...] = ()
    """As they turned out to be. Without any, the step failed for no reason that showed."""

    def is_like(self, other: "Occasion") -> bool:
        if not (self.facts or other.facts):
            return self.step == other.step
        return not {*map(_gist, self.facts)}.isdisjoint(map(_gist, other.facts))

    def __str__(self) -> str:
        return " ".join(show_value(*each) for each in self.facts) or f"{show(self.step)} fails"


def _gist(assignment: Assignment) -> tuple[Fact, bool]:
    """A number hardly ever comes again, so only which one it was counts."""
    return assignment.fact, assignment.value is True


class Branch(NamedTuple):
    """Another way to perform the task, or reach the goal, of one node of a plan."""

    anchor: Node = _NO_ANCHOR
    plan: Plan = NO_PLAN
    """Its root's children take the node's place."""
    replaces: str = ""
    """If set, they only finish the node: a digest of what it must have left to do."""
    former: tuple[int, ...] = ()
    """The ids that those nodes had. The ones that the branch has too are to go on as they are."""


class Span(NamedTuple):
    """The values of a number under which the planner has made the same choice."""

    fact: Fact
    lowest: float
    highest: float


class Circumstances(NamedTuple):
    """All that bore on a choice of the planner's."""

    digest: str = ""
    spans: tuple[Span, ...] = ()


class Lesson(NamedTuple):
    """How plans must be narrowed, so that the failure does not come again."""

    restraint: Restraint = Restraint()
    seconds: float = 0.0
    """For how long, once it has come again; 0 if there is no such way."""


class Guard(NamedTuple):
    """The anticipation of a costly failure."""

    left: int = 0
    """The missions for which it still holds."""
    term: int = 0
    since: float = 0.0
    lasts: float = 0.0
    """Seconds, at most."""
    worth: float = 0.0
    """How many more actions it may take to forestall the failure."""
    checks: bool = False
    avoids: bool = False
    prevents: bool = False


class Definition(NamedTuple):
    """Of an action or a method, when the case was made."""

    name: str
    digest: str


@dataclass(frozen=True, slots=True)
class Case:
    id: int
    kind: CaseKind
    goal: str
    branch: Branch
    definitions: tuple[Definition, ...]
    circumstances: Circumstances
    wider: Branch = field(default_factory=Branch)
    """The same repair with what else it had to change, such as the way back."""
    occasion: Occasion = field(default_factory=Occasion)
    cause: Cause = Cause.BAD_LUCK
    index: tuple[str, ...] = ()
    """The failed action, and each goal above it up to the one that was replaced."""
    features: str = ""
    """Of the anchor: what it would have in common with one for other objects."""
    growth: int = 0
    """How many actions the repair added to the plan."""
    idle: tuple[str, ...] = ()
    """The actions of its plan on which, even then, nothing was seen to depend."""
    spared: tuple[str, ...] = ()
    """The other goals, which its plan left possible."""
    lesson: Lesson = field(default_factory=Lesson)
    cost: float = 0.0
    guard: Guard = field(default_factory=Guard)
    worked: int = 0
    recalled: int = 0
    used: int = 0
    """The higher, the more lately."""

    @property
    def branches(self) -> list[Branch]:
        """Whether the wider one fits is quicker to tell."""
        return [branch for branch in (self.wider, self.branch) if branch.plan.nodes]

    @property
    def key(self) -> str:
        """Two episodes with the same key make one case."""
        if self.kind is CaseKind.ROUTINE:
            return f"{self.goal} {self.circumstances.digest}"
        place = self.branch.anchor.subject if self.branch.anchor.id else self.goal
        return f"{self.kind} {place} {self.occasion.step} {[*map(_gist, self.occasion.facts)]}"
