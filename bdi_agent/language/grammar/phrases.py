"""The grammar of noun phrases, and the matching of frames."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from bdi_agent.language.grammar.parser import Found, Parser, remembered
from bdi_agent.language.grammar.trees import (
    Choice,
    Mark,
    Noun,
    Option,
    Predicate,
    Thing,
)
from bdi_agent.language.lexicon.inflection import singular
from bdi_agent.language.lexicon.words import (
    ARTICLES,
    GRAMMATICAL,
    ORDINALS,
    SYNONYMS,
    THINGS,
    Words,
    is_open,
    is_slot,
    listed,
)

Filled: TypeAlias = tuple[tuple[str, Thing], ...]

ANYTHING = Noun(("object",))
_DETERMINERS = [
    (words, mark, other)
    for text, mark, other in (
        ("a, an, some, any, one, one of the, any of the", Mark.SOME, False),
        ("another, a different, some other, any other, a further", Mark.ANOTHER, True),
        ("the, that, this, the same, those, these", Mark.THE, False),
        ("my, your", Mark.OWN, False),
        ("the other", Mark.THE_OTHER, False),
        ("the former", Mark.FORMER, False),
        ("the latter, the last", Mark.LATTER, False),
        ("every, each, all, all the, all of the, each of the", Mark.EVERY, False),
        ("every other, all other, all the other", Mark.EVERY, True),
        ("no, none of the", Mark.NO, False),
        ("no other", Mark.NO, True),
        ("two, two different, more than one, several", Mark.TWO, False),
        ("only one, at most one, just one", Mark.ONLY_ONE, False),
        ("which, what, which of the, how many", Mark.WHICH, False),
    )
    for words in listed(text)
]
_PRONOUNS = [
    (words, Thing(mark, words, noun, other=other))
    for text, mark, noun, other in (
        ("it, that, this, that one, this one", Mark.IT, None, False),
        ("them, they, both, both of them", Mark.THEM, None, False),
        ("itself, themselves", Mark.ITSELF, None, False),
        ("something, anything, somewhere, anywhere", Mark.SOME, ANYTHING, False),
        (
            "something else, anything else, somewhere else, anywhere else",
            Mark.ANOTHER,
            ANYTHING,
            True,
        ),
        ("another", Mark.ANOTHER, None, True),
        ("everything", Mark.EVERY, ANYTHING, False),
        ("everything else", Mark.EVERY, ANYTHING, True),
        ("nothing", Mark.NO, ANYTHING, False),
        ("nothing else", Mark.NO, ANYTHING, True),
        ("what, which, who", Mark.WHICH, ANYTHING, False),
        ("the other", Mark.THE_OTHER, None, False),
        ("the former", Mark.FORMER, None, False),
        ("the latter, the last", Mark.LATTER, None, False),
    )
    for words in listed(text)
]
ROBOT = listed("you, i, the robot, yourself")


class PhraseParser(Parser, ABC):
    @abstractmethod
    def adjectives(self, at: int) -> Found[Predicate]: ...

    @abstractmethod
    def relatives(self, at: int) -> Found[tuple[Predicate, bool]]:
        """What may follow a noun, and whether it comes without "that is"."""

    def match(self, pattern: Words, at: int) -> Found[Filled]:
        """Articles before a pattern's own words make no difference."""
        if not pattern:
            self.furthest = max(self.furthest, at)
            yield (), at
            return
        first, rest = pattern[0], pattern[1:]
        if is_slot(first):
            for thing, end in self.things(at):
                for filled, last in self.match(rest, end):
                    yield ((first, thing), *filled), last
            return
        if first in ARTICLES and rest and not is_slot(rest[0]):
            ends = [at]
        elif first in SYNONYMS and rest:
            ends = self.after(at, SYNONYMS[first])
        else:
            skips = first not in GRAMMATICAL and self.word(at) in ARTICLES
            ends = [at + skips + 1] if self.word(at + skips) == first else []
        if first in ("at", "to") and self.word(at) == "home":
            ends.append(at)
        for end in ends:
            yield from self.match(rest, end)

    @remembered
    def things(self, at: int) -> Found[Thing]:
        yield from self.single_things(at)
        for first, end in self._listable(at):
            for (others, mark), last in self._more_things(end):
                yield Thing(mark, self.words[at:last], members=(first, *others)), last

    def _listable(self, at: int) -> Found[Thing]:
        marks = (Mark.NAME, Mark.NEW_NAME, Mark.THE, Mark.GENERIC)
        plain = (found for found in self.single_things(at) if not found[0].modifiers)
        best: dict[int, Thing] = {}
        for thing, end in plain:
            if thing.mark in marks:
                best.setdefault(end, thing)
        return [(thing, end) for end, thing in best.items()]

    @remembered
    def _more_things(self, at: int) -> Found[tuple[tuple[Thing, ...], Mark]]:
        start = self.past_comma(at)
        if (word := self.word(start)) in ("and", "or"):
            mark = Mark.ALL_OF if word == "and" else Mark.ONE_OF
            for thing, end in self._listable(start + 1):
                yield ((thing,), mark), end
                for (others, later), last in self._more_things(end):
                    if later is mark and self.word(end) == word:
                        yield ((thing, *others), mark), last
        elif start > at or (at and len(self.word(at - 1)) == len(word) == 1):
            for thing, end in self._listable(start):
                for (others, mark), last in self._more_things(end):
                    yield ((thing, *others), mark), last

    @remembered
    def single_things(self, at: int) -> Found[Thing]:
        if at >= len(self.words):
            return
        yield from self._names(at)
        for words, thing in _PRONOUNS:
            for end in self.after(at, (words,)) if words[0] == self.words[at] else ():
                yield from self._modified(thing, at, end) if thing.noun else [(thing, end)]
        if self.lexicon.robot:
            for end in self.after(at, ROBOT):
                yield Thing(Mark.ROBOT, self.words[at:end]), end
        for words, mark, other in _DETERMINERS:
            for end in self.after(at, (words,)) if words[0] == self.words[at] else ():
                yield from self._described(Thing(mark, (), other=other), at, end)
        if self.word(at) in ("a", "the") and self.word(at + 1) in ORDINALS:
            ordinal = ORDINALS.index(self.words[at + 1]) + 1
            mark = (
                Mark.THE if self.words[at] == "the" else Mark.ANOTHER if ordinal > 1 else Mark.SOME
            )
            thing = Thing(
                mark, self.words[at : at + 2], ordinal=ordinal, other=mark is Mark.ANOTHER
            )
            yield thing, at + 2
            yield from self._described(thing, at, at + 2)
        yield from self._described(Thing(Mark.GENERIC, ()), at, at)
        yield from self._new_names(at)

    def _names(self, at: int) -> Iterator[tuple[Thing, int]]:
        lexicon = self.lexicon
        starts = [at, at + 1] if self.word(at) in (*ARTICLES, "any", "some") else [at]
        for start in starts:
            for names, end in self._known_names(start):
                is_noun = self.words[start:end] in lexicon.nouns
                # "A map" is the object `map`, but "a B" is no English.
                if start == at or not (is_noun or (len(names[0]) == 1 and self.words[at] != "the")):
                    yield Thing(Mark.NAME, self.words[at:end], names=names), end
                    for (noun, many), last in self._known_nouns(end):
                        if not many and len(names[0]) > 1:
                            yield Thing(Mark.NAME, self.words[at:last], noun, names), last
            for (noun, many), end in self._known_nouns(start):
                for names, last in self._known_names(end) if not many else ():
                    if start == at or self.words[at] == "the":
                        yield Thing(Mark.NAME, self.words[at:last], noun, names), last

    def _known_names(self, at: int) -> Iterator[tuple[tuple[str, ...], int]]:
        known, word = self.lexicon.names, self.word(at)
        for end in range(at + 1, min(at + self.lexicon.longest, len(self.words)) + 1):
            if names := known.get(self.words[at:end]):
                self.furthest = max(self.furthest, end)
                yield tuple(names), end
        one = singular(word) if word not in self.lexicon.words else None
        if one and len(one) > 2 and (one,) in known:
            yield tuple(known[one,]), at + 1

    def _new_names(self, at: int) -> Iterator[tuple[Thing, int]]:
        word, lexicon = self.word(at), self.lexicon
        if (word,) not in lexicon.names and (is_open(word) or word in ("a", "i")):
            yield Thing(Mark.NEW_NAME, (word,), names=(word,)), at + 1
        label = self.word(at + 1)
        if is_open(word) and len(word) > 1 and self.words[at : at + 2] not in lexicon.names:
            noun = lexicon.nouns.get((word,))
            if label.isdecimal() or (len(label) == 1 and label.isalpha()):
                known = noun and label.isalpha()
                name = label if known else f"{word}-{label}"
                if (name,) not in lexicon.names:
                    yield Thing(Mark.NEW_NAME, (word, label), names=(name,)), at + 2

    @remembered
    def _known_nouns(self, at: int) -> Found[tuple[Noun, bool]]:
        if self.word(at) in self.lexicon.kinds:
            yield (ANYTHING, False), at + 1
        for end in range(at + 1, min(at + self.lexicon.longest, len(self.words)) + 1):
            if entry := self.lexicon.nouns.get(self.words[at:end]):
                self.furthest = max(self.furthest, end)
                yield (Noun((entry[0],)), entry[1]), end
                for (other, many), last in (
                    self._known_nouns(end + 1) if self.word(end) == "or" else ()
                ):
                    yield (Noun((entry[0], *other.types)), many), last

    def _nouns(self, at: int, generic: bool) -> Iterator[tuple[Noun | None, int]]:
        """None for "one"."""
        known = list(self._known_nouns(at))
        yield from ((noun, end) for (noun, many), end in known if many or not generic)
        word = self.word(at)
        if word in THINGS and not known and (not generic or word in ("things", "objects")):
            yield None if word.startswith("one") else ANYTHING, at + 1
        if word == "can" and not generic and not known:
            yield Noun((word,), new=True), at + 1
        for end in (at + 1, at + 2):
            words = self.words[at:end]
            if len(words) < end - at or not all(map(is_open, words)) or len(words[-1]) < 2:
                return
            if words not in self.lexicon.nouns and (not generic or singular(words[-1])):
                yield Noun(("-".join(words),), new=True), end

    def _described(self, thing: Thing, start: int, at: int) -> Iterator[tuple[Thing, int]]:
        if kind := self.lexicon.kinds.get(self.word(at)):
            many = singular(self.word(at)) in self.lexicon.kinds
            mark = Mark.EVERY if many and thing.mark is Mark.THE else thing.mark
            modifiers = (*thing.modifiers, Choice((Option(kind, ()),)))
            if many or mark is not Mark.GENERIC:
                described = replace(thing, mark=mark, noun=ANYTHING, modifiers=modifiers)
                yield from self._modified(described, start, at + 1)
            return
        for noun, end in self._nouns(at, thing.mark is Mark.GENERIC):
            if (
                thing.mark is Mark.THE
                and self.lexicon.nouns.get(self.words[at:end], ("", False))[1]
            ):
                yield from self._modified(replace(thing, mark=Mark.EVERY, noun=noun), start, end)
                continue
            is_name = self.words[at:end] in self.lexicon.names
            if not (noun and noun.new and is_name and thing.mark in (Mark.THE, Mark.OWN)):
                yield from self._modified(replace(thing, noun=noun), start, end)
        if len(thing.modifiers) < 3:
            for adjective, end in self.adjectives(at):
                described = replace(thing, modifiers=(*thing.modifiers, adjective))
                yield from self._described(described, start, end)

    def _modified(self, thing: Thing, start: int, at: int) -> Iterator[tuple[Thing, int]]:
        yield replace(thing, words=self.words[start:at]), at
        if not thing.attached and len(thing.modifiers) < 4:
            follows = self.words[at : at + 2] in (("and", "that"), ("and", "which"))
            for (relative, bare), end in self.relatives(at + (follows and bool(thing.modifiers))):
                longer = replace(thing, modifiers=(*thing.modifiers, relative), attached=bare)
                yield from self._modified(longer, start, end)
