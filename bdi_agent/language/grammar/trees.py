"""What the grammar makes of a sentence, before anything is resolved."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from bdi_agent.language.lexicon.frames import Frame
from bdi_agent.language.lexicon.words import Words


class RefusalError(Exception):
    """Why a sentence, or one reading of it, cannot be taken. Its text is the reply."""


class TangledError(Exception):
    """A sentence has too many ways to be read."""


class Mark(Enum):
    """How a noun phrase picks out what it is about."""

    NAME = auto()
    NEW_NAME = auto()
    ALL_OF = auto()
    ONE_OF = auto()
    ROBOT = auto()
    IT = auto()
    THEM = auto()
    ITSELF = auto()
    SOME = auto()
    ANOTHER = auto()
    THE = auto()
    OWN = auto()
    THE_OTHER = auto()
    FORMER = auto()
    LATTER = auto()
    EVERY = auto()
    NO = auto()
    TWO = auto()
    ONLY_ONE = auto()
    WHICH = auto()
    GENERIC = auto()
    """A plural without an article."""


class Noun(NamedTuple):
    types: tuple[str, ...]
    new: bool = False


@dataclass(frozen=True)
class Thing:
    mark: Mark
    words: Words
    """As they were said, for a reply that must point at them."""
    noun: Noun | None = None
    names: tuple[str, ...] = ()
    """The objects that go by this name."""
    ordinal: int = 0
    other: bool = False
    modifiers: tuple[Predicate, ...] = ()
    attached: bool = False
    """It ends in a modifier without "that is", which might instead belong to the verb."""
    members: tuple[Thing, ...] = ()


class Option(NamedTuple):
    frame: Frame
    things: tuple[tuple[str, Thing], ...]
    """For the frame's slots, as they came."""


class Choice(NamedTuple):
    """The frames that fit the same words. Types decide between them."""

    options: tuple[Option, ...]


class Negated(NamedTuple):
    part: Predicate


class Joined(NamedTuple):
    either: bool
    parts: tuple[Predicate, ...]


class Clause(NamedTuple):
    subjects: tuple[Thing, ...]
    """For the slots of its frames' subjects."""
    predicate: Predicate


class Existence(NamedTuple):
    thing: Thing


class Comparison(NamedTuple):
    operator: str
    """As in PDDL, or an operation on a number."""
    left: Choice
    right: Choice | float


Predicate: TypeAlias = Choice | Negated | Joined | Clause | Existence | Comparison


class Act(NamedTuple):
    verb: str
    what: Predicate
    """A choice of calls and goals, or what is to be made true or waited for."""
    waits: bool = False
    together: bool = False
    """Only "and" joins it to the act before."""
