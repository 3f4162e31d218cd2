"""The grammar of what follows the verb of a statement, in known words or in new ones."""

from collections.abc import Iterator
from dataclasses import replace

from bdi_agent.language.grammar.parser import Found, remembered
from bdi_agent.language.grammar.phrases import PhraseParser
from bdi_agent.language.grammar.trees import (
    Choice,
    Mark,
    Option,
    Predicate,
    Thing,
)
from bdi_agent.language.lexicon.frames import SLOT, Frame, Rank, Sort
from bdi_agent.language.lexicon.inflection import Form, bases_of, key_of, singular
from bdi_agent.language.lexicon.words import (
    LONG_PREPOSITIONS,
    PARTICLES,
    PREPOSITIONS,
    SELF,
    SYNONYMS,
    Words,
    is_open,
    listed,
)
from bdi_agent.model.formulas import TRUE

_SAME = Frame(Sort.SAME, TRUE, (), ("?1",), "be", ("?2",), Rank.LOOSE)
DIFFERENT = replace(_SAME, sort=Sort.DIFFERENT)
_CONVERSES = {
    "under": ("on", "above", "over"),
    "below": ("above", "over"),
    "above": ("below", "under"),
}


def packed(options: Found[Option]) -> Iterator[tuple[Choice, int]]:
    by_end: dict[int, list[Option]] = {}
    for option, end in options:
        by_end.setdefault(end, []).append(option)
    return ((Choice(tuple(found)), end) for end, found in by_end.items())


class ComplementParser(PhraseParser):
    @remembered
    def complements(self, key: Words, verb: str, at: int) -> Found[Choice]:
        """What follows a verb."""
        options = list(self.known_complements(key, verb, at))
        if key == SLOT and verb == "be":
            options += self._converses(at)
            for start in self.after(at, listed("a kind of, a type of, a sort of, kinds of")):
                for noun, end in self._nouns(start, False):
                    kind = Thing(Mark.SOME, self.words[start:end], noun)
                    options.append((Option(_SAME, (("?2", kind),)), end))
            for frame, phrases in ((_SAME, ((),)), (DIFFERENT, listed("different from"))):
                for start in self.after(at, phrases):
                    options += [(Option(frame, (("?2", t),)), e) for t, e in self.things(start)]
        if key == SLOT or (key == SELF and not self.lexicon.robot):
            options += self._new_complements(key, verb, at)
        return packed(options)

    def known_complements(self, key: Words, verb: str, at: int) -> Found[Option]:
        opening = key, key_of(verb)
        for frame in self.lexicon.statements_in(self.words[at:]):
            if frame.shape[:2] == opening:
                for filled, end in self.match(frame.rest, at):
                    yield Option(frame, filled), end

    def _converses(self, at: int) -> Found[Option]:
        """ "Is B under A?" asks whether A is on B, unless "under" has a meaning of its own."""

        def frames(word: str) -> list[Frame]:
            return self.lexicon.by_shape.get((SLOT, key_of("be"), (word, *SLOT)), [])

        for word, opposites in _CONVERSES.items():
            if self.after(at, SYNONYMS.get(word, [(word,)])) and not frames(word):
                for frame in next(filter(None, map(frames, opposites)), ()):
                    upper, lower = frame.slots
                    turned = replace(
                        frame,
                        subject=(lower,),
                        rest=(word, upper),
                        rank=Rank.IMPLIED,
                        borrowed=True,
                    )
                    yield from ((Option(turned, ((upper, t),)), e) for t, e in self.things(at + 1))

    def prepositions(self, at: int) -> list[Words]:
        """The longest one that stands here, as its plainest synonym."""
        for end in self.after(at, LONG_PREPOSITIONS):
            long = self.words[at:end]
            return [{"on": ("on",), "inside": ("in",), "off": ("off",)}.get(long[0], long)]
        return [(self.words[at],)] if self.word(at) in PREPOSITIONS else []

    def _new_complements(self, key: Words, verb: str, at: int) -> Found[Option]:
        lexicon, word = self.lexicon, self.word(at)
        doings = bases_of(word, Form.GERUND) if verb == "be" else (verb,)
        if any((False, key_of(doing)) in lexicon.by_verb for doing in doings):
            return
        patterns: list[Words] = [(*mark, "?2") for mark in self.prepositions(at)]
        if verb != "be":
            patterns += [("?2",), *([()] if verb != "have" else [])]
            patterns += [(word,)] * (is_open(word) and word not in lexicon.words)
        elif word == "between":
            patterns = [("between", "?2", "and", "?3")]
        elif word in PARTICLES:
            patterns.append((word,))
        elif (
            is_open(word) and len(word) > 1 and (word,) not in lexicon.names and not singular(word)
        ):
            following, mass = self.word(at + 1), self.word(at + 2)
            patterns += [(word,), *((word, *mark, "?2") for mark in self.prepositions(at + 1))]
            patterns += [(word, "than", "?2"), *[(word, "?2")] * bool(bases_of(word, Form.GERUND))]
            patterns += [(word, following)] * (following in PARTICLES)
            if following in ("of", "with") and is_open(mass) and mass not in lexicon.words:
                patterns.append((word, following, mass))
        subject = ("?1",) if key == SLOT else SELF
        for pattern in patterns:
            frame = Frame(Sort.FACT, TRUE, (), subject, verb, pattern, Rank.NEW + (verb != "be"))
            if frame.shape not in lexicon.by_shape:
                yield from ((Option(frame, got), end) for got, end in self.match(pattern, at))

    @remembered
    def adjectives(self, at: int) -> Found[Predicate]:
        if is_open(self.word(at)) and (self.word(at),) not in self.lexicon.nouns:
            for choice, end in self.complements(SLOT, "be", at):
                plain = tuple(o for o in choice.options if not o.things)
                if plain and end == at + 1 and self.word(end):
                    yield Choice(plain), end
