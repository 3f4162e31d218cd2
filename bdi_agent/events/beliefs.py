"""What goes into perception, and the numbered changes that come out."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bdi_agent.model.facts import Assignment, Fact, Likelihood, Update, Value
from bdi_agent.model.model import Model
from bdi_agent.model.objects import TypedObject

NO_PROBABILITY = -1.0
LOOKING_TIME = 2.0
"""The seconds that sensors get to answer a LookAgain."""


class Origin(StrEnum):
    GIVEN = "given"
    TOLD = "told"
    SENSED = "sensed"
    ACTED = "acted"
    TIMED = "timed"
    INFERRED = "inferred"
    LIKELY = "likely"
    """Its probability has passed a threshold."""
    ASSUMED = "assumed"
    WITHDRAWN = "withdrawn"
    """Nothing supports a value any more, so the fact is back at its default."""


class Belief(NamedTuple):
    fact: Fact
    value: Value
    source: Origin
    time: float


class Revision(NamedTuple):
    epoch: int = 0
    number: int = 0


@dataclass(frozen=True, slots=True)
class Percept:
    """Values that sensors report, to be believed together."""

    values: tuple[Assignment, ...]
    objects: tuple[TypedObject, ...] = ()
    """Those that the agent does not know yet are added first."""
    likelihoods: tuple[Likelihood, ...] = ()
    """Doubtful readings. Each replaces what the same witness last said of its fact."""
    witness: str = ""
    continuous: bool = False
    """Any change of a fact that needs no sensing action would be reported, so none goes stale."""
    lasts: float = 0.0
    """Seconds after which each fact goes back to what was believed before; 0 for never."""


@dataclass(frozen=True, slots=True)
class Tell:
    facts: str
    retract: bool = False
    probability: float = 1.0
    witness: str = ""


@dataclass(frozen=True, slots=True)
class ChangeObjects:
    add: str = ""
    """A typed list, as in PDDL."""
    remove: str = ""


@dataclass(frozen=True, slots=True)
class Reload:
    """The agent's files as they now are. Answered by a Reply that names what no longer fits."""

    model: Model
    facts: tuple[Assignment, ...]


@dataclass(frozen=True, slots=True)
class Teach:
    """Add to the model, for good. Answered by a Reply."""

    lesson: str


@dataclass(frozen=True, slots=True)
class LookAgain:
    """Sensors that report only changes are to report all that they know."""


@dataclass(frozen=True, slots=True)
class Latest:
    """The newest revision, which shows a replica that it has missed the last changes."""

    epoch: int
    number: int


@dataclass(frozen=True, slots=True)
class Ask:
    question: str
    advise: bool = False
    """Also find what would be most worth finding out."""


class Case(NamedTuple):
    objects: tuple[str, ...]
    holds: Value
    probability: float = NO_PROBABILITY


class Question(NamedTuple):
    fact: Fact
    worth: float
    """How far its answer is expected to move the probability that was asked about."""


@dataclass(frozen=True, slots=True)
class Answer:
    done: bool
    reason: str = ""
    value: Value = None
    probability: float = NO_PROBABILITY
    variables: tuple[str, ...] = ()
    cases: tuple[Case, ...] = ()
    """The bindings that make it true, then those for which it is unknown, the likeliest first."""
    questions: tuple[Question, ...] = ()
    """The best first."""


@dataclass(frozen=True, slots=True)
class Why:
    """Answered by a Reply that holds the proof."""

    fact: str


@dataclass(frozen=True, slots=True)
class Reply:
    """The answer to a request that either works or is refused."""

    done: bool
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Effects:
    """What an action did that no sensor reports. Applied once, however often it is sent."""

    key: str
    updates: tuple[Update, ...]
    recheck: tuple[Fact, ...] = ()
    """If given, the key is answered only when one of these has been reported anew."""
    patience: float = 0.0
    """Or after this many seconds; 0 for no limit."""


@dataclass(frozen=True, slots=True)
class BeliefChanges:
    revision: Revision
    beliefs: tuple[Belief, ...]
    key: str = ""
    """Of the effects that this revision includes."""
    likelihoods: tuple[Likelihood, ...] = ()
    """Of unknown facts. A fact's probability lapses when the fact gets a value."""
    added: tuple[TypedObject, ...] = ()
    removed: tuple[str, ...] = ()
    checking: bool = False
    """Perception has restarted and waits for the sensors. Nothing may start on these beliefs."""


@dataclass(frozen=True, slots=True)
class GivenUp:
    """A belief that lost a contradiction."""

    belief: Belief
    kept: tuple[Belief, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class SnapshotWanted:
    pass


@dataclass(frozen=True, slots=True)
class BeliefSnapshot:
    revision: Revision
    model: Model
    beliefs: tuple[Belief, ...]
    started: float
    """The time that the model's timed facts count from."""
    likelihoods: tuple[Likelihood, ...] = ()
    time: float = 0.0
    checking: bool = False
