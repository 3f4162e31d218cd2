"""A frame ties a pattern of words to what it means."""

from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from functools import cached_property, lru_cache

from bdi_agent.language.lexicon.inflection import (
    Form,
    bases_of,
    gerund,
    key_of,
    participle,
    third_person,
)
from bdi_agent.language.lexicon.words import (
    ARTICLES,
    BE,
    PARTICLES,
    PLACES,
    SELF,
    Words,
    is_slot,
    parts_of,
    word_set,
    words_of,
)
from bdi_agent.model.formulas import Formula, Parameter

SLOT = ("?",)
HOLDING = word_set("hold carry grip grasp wear")
_SUBJECTS = word_set("i you the my your there it")


class Sort(Enum):
    FACT = auto()
    """Says that its formula holds."""
    GOAL = auto()
    """Asks that its formula be made to hold."""
    CALL = auto()
    AMOUNT = auto()
    SAME = auto()
    """Says that its subject is of a kind, or is some object."""
    DIFFERENT = auto()


class Rank(IntEnum):
    """Of two readings, the one with the lower sum wins."""

    PHRASED = 0
    USUAL = 1
    VARIANT = 2
    LOOSE = 3
    IMPLIED = 8
    BARE = 15
    """An action named without its arguments, which will do only in a definition."""
    NEW = 20


@dataclass(frozen=True)
class Frame:
    sort: Sort
    meaning: Formula
    variables: tuple[Parameter, ...]
    subject: Words
    """Empty unless it is a statement."""
    verb: str
    rest: Words
    rank: int = Rank.PHRASED
    borrowed: bool = False
    """Its words have no meaning of their own here, and a lesson may yet give them one."""

    @cached_property
    def types(self) -> dict[str, tuple[str, ...]]:
        return dict(self.variables)

    @cached_property
    def slots(self) -> Words:
        return tuple(filter(is_slot, (*self.subject, *self.rest)))

    @cached_property
    def subject_key(self) -> Words:
        return skeleton(self.subject)

    @cached_property
    def shape(self) -> tuple[Words, str, Words]:
        """Equal for two frames that take the same sentences, but for types."""
        return self.subject_key, key_of(self.verb), skeleton(self.rest)

    @property
    def is_about_place(self) -> bool:
        return self.verb == "be" and len(self.rest) > 1 and self.rest[0] in PLACES

    @property
    def words(self) -> str:
        """As a phrasing has them."""
        verb = self.verb
        if self.subject:
            verb = third_person(verb) if self.subject != SELF else "am" if verb == "be" else verb
        return " ".join((*self.subject, verb, *self.rest))


def skeleton(pattern: Words) -> Words:
    return tuple("?" if is_slot(word) else word for word in pattern if word not in ARTICLES)


def pattern_of(text: str) -> Words:
    split = ((word,) if is_slot(word) else parts_of(word) for word in words_of(text))
    return tuple(part for parts in split for part in parts if part != ",")


@lru_cache(maxsize=8192)  # A lesson leaves nearly all of the lexicon as it was.
def frame_of(
    text: str, sort: Sort, meaning: Formula, variables: tuple[Parameter, ...], rank: int
) -> Frame:
    """Words for a formula are a statement if they have a subject, and otherwise an order."""
    words = pattern_of(text)
    if sort is Sort.AMOUNT:
        return Frame(sort, meaning, variables, (), "", words, rank)
    at = _verb_position(words) if sort is Sort.FACT else 0
    if not at:
        sort = Sort.GOAL if sort is Sort.FACT else sort
        return Frame(sort, meaning, variables, (), words[0], words[1:], rank)
    subject = SELF if words[:at] in (("you",), ("the", "robot")) else words[:at]
    verb = "be" if words[at] in BE else bases_of(words[at], Form.PRESENT)[0]
    return Frame(sort, meaning, variables, subject, verb, words[at + 1 :], rank)


def _verb_position(words: Words) -> int:
    if len(words) > 1 and (is_slot(words[0]) or words[0] in ("i", "you")):
        return 1 if words[1] != "'s" else next((i for i, w in enumerate(words) if w == "is"), 1)
    plain = (at for at, word in enumerate(words) if word in BE or word in ("has", "holds"))
    if words[0] not in _SUBJECTS:
        return 0 if {"that", "sure"} & {*words} else next(plain, 0)
    inflected = (at for at, word in enumerate(words) if at > 1 and word.endswith("s"))
    return next(plain, 0) or next(inflected, 0)


def variants(frame: Frame) -> list[Frame]:
    """Other ways to put the same thing: "pick it up", "it is held", "I hold it"."""
    verb, rest = frame.verb, frame.rest
    other = replace(frame, rank=max(frame.rank, Rank.VARIANT))
    if not frame.subject:
        if verb and len(rest) > 1 and rest[0] in PARTICLES and is_slot(rest[1]):
            return [replace(frame, rest=(rest[1], rest[0], *rest[2:]))]
        if verb and len(rest) == 2 and is_slot(rest[0]) and rest[1] in PARTICLES:
            return [replace(frame, rest=rest[::-1])]
        return []
    if verb != "be":
        return [replace(other, verb="be", rest=(gerund(verb), *rest))]
    found = []
    if frame.rank and frame.is_about_place and rest[0] in ("in", "at"):
        swapped = ("in" if rest[0] == "at" else "at", *rest[1:])
        found.append(replace(frame, rest=swapped, rank=Rank.LOOSE))
    for base in bases_of(rest[0], Form.GERUND)[:1] if len(rest) > 1 else ():
        found.append(replace(other, verb=base, rest=rest[1:]))
        if frame.subject == SELF and len(rest) == 2 and is_slot(rest[1]):
            found.append(replace(other, subject=rest[1:], rest=(participle(base),)))
            found += [replace(other, verb="have", rest=rest[1:])] * (base in HOLDING)
    if len(rest) == 1 and frame.subject_key == SLOT:
        for base in HOLDING.intersection(bases_of(rest[0], Form.PAST)):
            found.append(replace(other, subject=SELF, rest=(gerund(base), *frame.subject)))
            found.append(replace(other, subject=SELF, verb=base, rest=frame.subject))
    return found
