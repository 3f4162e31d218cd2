"""What is reported and asked about other actors, and what the agent makes of them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bdi_agent.events.goals import GoalSummary
from bdi_agent.events.planning import PlanAnswer, PlanRequest
from bdi_agent.model.facts import Fact, Value


@dataclass(frozen=True, slots=True)
class Observed:
    """Another actor was seen to do this."""

    actor: str
    call: Fact


@dataclass(frozen=True, slots=True)
class Attend:
    """Follow the beliefs from now on. Until this or a first request, the part does no work."""


class Verb(StrEnum):
    OBSERVE = "observe"
    """The text is an act."""
    DOING = "doing"
    VIEW = "view"
    """What it wants, and where its beliefs differ from ours; or the answer to a question."""
    TELL = "tell"
    RETRACT = "retract"
    WANT = "want"
    """The text is its goal from now on; empty for none."""
    FORGET = "forget"
    PREDICT = "predict"
    """The text is a goal; by default the one that it wants, or else seems to pursue."""
    EXPLAIN = "explain"


@dataclass(frozen=True, slots=True)
class AboutActor:
    """Answered by an ActorAnswer with the same id, which may have to wait for the planner."""

    verb: Verb
    actor: str
    """A name; or `john/mary` for what John thinks Mary thinks."""
    text: str = ""
    id: int = 0


class Stance(StrEnum):
    BYSTANDER = "bystander"
    HELPER = "helper"
    RIVAL = "rival"
    """It hinders us on the way to a goal of its own."""
    SABOTEUR = "saboteur"
    """It keeps hindering us, and no goal of its own accounts for that."""


class Candidate(NamedTuple):
    goal: str
    """PDDL: a formula or tasks, with variables for what the acts have yet to show."""
    probability: float
    methods: tuple[str, ...] = ()
    """Those that it is in the middle of, from the top down."""
    next: tuple[str, ...] = ()
    done: bool = False


class Standing(StrEnum):
    DONE = "done"
    SUSPECT = "suspect"
    """The plan may have stopped at this step."""
    FAILED = "failed"
    """It has stopped here: what the step needs of others was done, and the step was not."""
    RULED_OUT = "ruled out"
    """The plan never got as far as this step."""


class Finding(NamedTuple):
    """What became of one step of an actor's expected plan."""

    step: Fact
    standing: Standing
    reason: str
    doubts: tuple[Fact, ...] = ()
    """Unknown facts that would tell more."""


@dataclass(frozen=True, slots=True)
class ActorAnswer:
    id: int
    done: bool
    """False if the request was refused."""
    reason: str = ""
    """The answer in words, or why it was refused."""
    goal: str = ""
    stance: Stance = Stance.BYSTANDER
    candidates: tuple[Candidate, ...] = ()
    """The likeliest first."""
    steps: tuple[str, ...] = ()
    """The acts that were seen; or the predicted plan."""
    findings: tuple[Finding, ...] = ()
    facts: tuple[str, ...] = ()
    """Where a view differs from our beliefs; or the cases that make a question true."""
    value: Value = None
    """The answer to a question; or whether a plan was found."""


@dataclass(frozen=True, slots=True)
class Appraisal:
    """Follows each observed act."""

    actor: str
    call: Fact
    stance: Stance
    reason: str
    goal: str = ""
    """What it most probably pursues; empty if nothing fits."""
    hindered: tuple[str, ...] = ()
    """The ids of our goals that this act set back."""
    contested: tuple[Fact, ...] = ()
    """The facts that it changed in doing so."""
    times: int = 0
    """How many of its recent acts have set us back."""


@dataclass(frozen=True, slots=True)
class LetDown:
    """A goal of ours has waited too long for what another actor was to bring about."""

    id: str
    awaited: str


@dataclass(frozen=True, slots=True)
class Account:
    """Where an actor's expected plan stands. Another follows whenever more is found out."""

    id: str
    """That of the LetDown; or the actor's name, if its own time ran out."""
    actor: str
    """Empty if no actor was expected to bring it about."""
    reason: str
    findings: tuple[Finding, ...] = ()
    final: bool = True


@dataclass(frozen=True, slots=True)
class Imagine:
    """A request to plan as another actor would. Our own planning goes first."""

    request: PlanRequest


@dataclass(frozen=True, slots=True)
class Imagined:
    answer: PlanAnswer


@dataclass(frozen=True, slots=True)
class IntentionsWanted:
    pass


@dataclass(frozen=True, slots=True)
class Intentions:
    goals: tuple[GoalSummary, ...]
