"""What a sentence comes to, in the model's own terms."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from bdi_agent.language.grammar.templates import Kind
from bdi_agent.model.actions import Action
from bdi_agent.model.declared.knowledge import Constraint, Demon
from bdi_agent.model.declared.wishes import GoalKind
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.formulas import TRUE, Atom, Formula, Parameter
from bdi_agent.model.methods import NO_TASKS, Method, Network
from bdi_agent.model.model import Rule


class Subtype(NamedTuple):
    kind: str
    parent: str


class Member(NamedTuple):
    name: str
    kind: str


@dataclass(frozen=True)
class Possibility:
    """That a predicate applies to these types."""

    fact: Atom
    variables: tuple[Parameter, ...]


Piece: TypeAlias = Subtype | Member | Possibility | Action | Method | Constraint | Rule | Demon
"""Of an action, a piece may hold just some of the preconditions and effects."""


@dataclass(frozen=True)
class Teaching:
    pieces: tuple[Piece, ...] = ()
    facts: tuple[Assignment, ...] = ()
    declarations: tuple[str, ...] = ()
    """The sections of a lesson that bring in its new words."""
    phrasings: tuple[str, ...] = ()
    new_words: tuple[str, ...] = ()
    forget: bool = False


@dataclass(frozen=True)
class Request:
    steps: Network
    """One goal alone, or anything else in order."""
    kind: GoalKind = GoalKind.ACHIEVE
    condition: Formula = TRUE


@dataclass(frozen=True)
class Inquiry:
    """A question, or a remark about the conversation."""

    kind: Kind
    formula: Formula = TRUE
    variables: tuple[Parameter, ...] = ()
    """Those that are asked for."""
    steps: Network = NO_TASKS
    subject: str = ""
    counts: bool = False


@dataclass(frozen=True)
class Sighting:
    actor: str
    call: Fact


Meaning: TypeAlias = Teaching | Request | Inquiry | Sighting
