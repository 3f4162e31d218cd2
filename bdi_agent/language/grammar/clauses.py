"""The grammar of statements and of questions about them."""

from collections.abc import Iterator

from bdi_agent.language.grammar.complements import DIFFERENT, ComplementParser, packed
from bdi_agent.language.grammar.parser import Found, remembered
from bdi_agent.language.grammar.phrases import ROBOT
from bdi_agent.language.grammar.trees import (
    Choice,
    Clause,
    Comparison,
    Existence,
    Joined,
    Mark,
    Negated,
    Option,
    Predicate,
    Thing,
)
from bdi_agent.language.lexicon.frames import SLOT
from bdi_agent.language.lexicon.inflection import Form, bases_of, key_of
from bdi_agent.language.lexicon.words import (
    BE,
    PREPOSITIONS,
    SELF,
    Words,
    is_open,
    listed,
    number_of,
    word_set,
)

_FILLERS = word_set("also now still already always currently really then both either all")
_MODALS = listed(
    "must, should, will, shall, can, may, has to, have to, needs to, need to, has got to, does, do"
)
_ENDINGS = (*listed("at once, at the same time, any more, anymore"), ())
_DENIALS = listed("not, never, no longer")
COMPARISONS = {
    ">=": listed("at least, no less than"),
    "<=": listed("at most, no more than"),
    ">": listed("more than, greater than, above, over, higher than"),
    "<": listed("less than, below, under, lower than"),
    "=": (*listed("equal to, exactly"), ()),
}
_CHANGES = {
    "increase": listed("increases by, goes up by, rises by, is increased by"),
    "decrease": listed("decreases by, goes down by, falls by, drops by, is decreased by"),
}


class ClauseParser(ComplementParser):
    @remembered
    def statement(self, at: int) -> Found[Predicate]:
        """Clauses joined by "and", or by "or"."""
        return self._series(("clause", ()), at + (self.word(at) == "either"))

    @remembered
    def clause(self, at: int) -> Found[Predicate]:
        for (key, things), start in self.subjects(at):
            for predicate, end in self._series(("verb", key), start):
                yield Clause(things, predicate), end
        if self.word(at) == "there":
            for (verb, negative, _), start in self._auxiliaries(at + 1):
                for thing, end in self.things(start) if verb == "be" else ():
                    yield Negated(Existence(thing)) if negative else Existence(thing), end
        for amount, start in self.amounts(at):
            for (verb, negative, _), middle in self._auxiliaries(start):
                for compared, end in self._comparisons(amount, middle) if verb == "be" else ():
                    yield Negated(compared) if negative else compared, end
            for operation, phrases in _CHANGES.items():
                for middle in self.after(start, phrases):
                    for right, end in self._quantities(middle):
                        yield Comparison(operation, amount, right), end

    @remembered
    def question(self, at: int) -> Found[Predicate]:
        """With the verb before the subject. "Isn't it?" asks the same as "Is it?"."""
        first = self.word(at)
        if first not in BE and first not in ("do", "does", "have", "has"):
            return
        at += 1 + (self.word(at + 1) == "not")
        for (key, things), start in self.subjects(at):
            rule = "be" if first in BE else "have" if first[0] == "h" else "do"
            if rule == "have" and self.word(start) == "been":
                rule, start = "be", start + 1
            for predicate, end in self._series((rule, key), start):
                yield Clause(things, predicate), end
        if first in BE:
            for thing, end in self.things(at + 1) if self.word(at) == "there" else ():
                yield Existence(thing), end
            for amount, start in self.amounts(at):
                yield from self._comparisons(amount, start)

    def states(self, at: int) -> Found[Predicate]:
        """Clauses without their verb, as in "I want A on B"."""
        return self._series(("state", ()), at)

    def possibility(self, at: int) -> Found[Predicate]:
        for (key, things), middle in self.subjects(at):
            for start in self.after(middle, listed("can, may, can also")):
                rule = "be" if self.word(start) == "be" else "do"
                for predicate, end in self._series((rule, key), start + (rule == "be")):
                    yield Clause(things, predicate), end

    def _state(self, at: int) -> Found[Predicate]:
        for (key, things), middle in self.subjects(at):
            for start in self.after(middle, (*listed("to be, to become"), ())):
                for predicate, end in self._series(("be", key), start):
                    yield Clause(things, predicate), end

    @remembered
    def subjects(self, at: int) -> Found[tuple[Words, tuple[Thing, ...]]]:
        for thing, end in self.things(at):
            if not (thing.mark is Mark.NEW_NAME and self.word(end) in ("are", "am", "can")):
                yield (SLOT, (thing,)), end
        for end in self.after(at, ROBOT):
            yield (SELF, ()), end
        for key, pattern in self.lexicon.subjects_in(self.words[at:]).items():
            for filled, end in self.match(pattern, at):
                yield (key, tuple(thing for _, thing in filled)), end

    @remembered
    def amounts(self, at: int) -> Found[Choice]:
        frames = self.lexicon.by_verb.get((False, key_of("")), ())
        return packed((Option(f, got), end) for f in frames for got, end in self.match(f.rest, at))

    def _quantities(self, at: int) -> Iterator[tuple[Choice | float, int]]:
        if (number := number_of(self.word(at))) is not None:
            yield number, at + 1
        yield from self.amounts(at)

    def _comparisons(self, left: Choice, at: int) -> Found[Predicate]:
        for operator, phrases in COMPARISONS.items():
            for start in self.after(at, phrases):
                for right, end in self._quantities(start):
                    yield Comparison(operator, left, right), end

    @remembered
    def _series(self, kind: tuple[str, Words], at: int) -> Found[Predicate]:
        """One or more of a kind of phrase, joined all by "and" or all by "or"."""
        for (parts, link), end in self._items(kind, at):
            if len(parts) == 1:
                yield parts[0], end
            elif link:
                yield Joined(link == "or", parts), end

    @remembered
    def _items(self, kind: tuple[str, Words], at: int) -> Found[tuple[tuple[Predicate, ...], str]]:
        for first, end in self._item(kind, at):
            yield ((first,), ""), end
            start = self.past_comma(end)
            link = {"and": "and", "but": "and", "or": "or"}.get(self.word(start), "")
            if link or start > end:
                for (others, later), last in self._items(kind, start + bool(link)):
                    # After "not", an "or" is under the negation.
                    under = link == "or" and kind[0] == "be" and isinstance(first, Negated)
                    if not under and (not link or later in ("", link)):
                        yield ((first, *others), link or later), last

    def _item(self, kind: tuple[str, Words], at: int) -> Found[Predicate]:
        rule, key = kind
        if rule in ("clause", "state"):
            yield from self.clause(at) if rule == "clause" else self._state(at)
            return
        at = self._past_fillers(at)
        if rule == "verb":
            yield from self._verb_phrases(key, at)
            return
        for start in self.after(at, _DENIALS):
            yield from self._denied(rule, key, start, wide=False)
        if self.word(at) == "neither":
            for first, middle in self._phrases(rule, key, at + 1):
                for start in self.after(self.past_comma(middle), listed("nor")):
                    for second, end in self._phrases(rule, key, start):
                        yield Joined(False, (Negated(first), Negated(second))), end
        yield from self._phrases(rule, key, at)

    def _phrases(self, rule: str, key: Words, at: int) -> Found[Predicate]:
        if rule == "do":
            return self._verbs(key, at)
        return self.complements(key, rule, at + (rule == "have" and self.word(at) == "got"))

    def _denied(self, rule: str, key: Words, at: int, wide: bool) -> Found[Predicate]:
        """ "Is not open and locked" denies the first; "cannot be" denies the two together."""
        wide = wide or self.word(at) == "both"
        for part, end in self._series((rule, key), at):
            if wide or not isinstance(part, Joined) or part.either:
                for last in self.after(end, _ENDINGS):
                    yield Negated(part), last

    def _verb_phrases(self, key: Words, at: int) -> Found[Predicate]:
        for (verb, negative, modal), start in self._auxiliaries(at):
            if not negative:
                yield from self._series((verb, key), start)
            elif modal or verb != "be":
                yield from self._denied(verb, key, start, wide=modal)
        yield from self._verbs(key, at)
        if self.word(at) in ("has", "have") and self.word(at + 1) == "got":
            yield from self.complements(key, "have", at + 2)

    @remembered
    def _auxiliaries(self, at: int) -> Found[tuple[str, bool, bool]]:
        """Whether "be" or a verb of its own follows, whether it is denied, and if by a modal."""
        if self.word(at) in BE or self.word(at) in ("becomes", "become"):
            self.furthest = max(self.furthest, at + 1)
            yield ("be", False, False), at + 1
            for end in self.after(at + 1, _DENIALS):
                yield ("be", True, self.word(at + 1) == "never"), end
        for end in self.after(at, listed("never, no longer")):
            yield ("do", True, False), end
        for end in self.after(at, listed("has been, have been, has not been, have not been")):
            yield ("be", end > at + 2, False), end
        for middle in self.after(at, _MODALS):
            middle = self._past_fillers(middle)
            for end in (middle, *self.after(middle, _DENIALS)):
                negative, end = end > middle, self._past_fillers(end)
                if self.word(end) == "be":
                    yield ("be", negative, True), end + 1
                else:
                    yield ("do", negative, self.words[at] not in ("do", "does")), end

    def _past_fillers(self, at: int) -> int:
        while self.word(at) in _FILLERS or (self.word(at), self.word(at + 1)) == ("first", "be"):
            at += 1
        return at

    @remembered
    def _verbs(self, key: Words, at: int) -> Found[Predicate]:
        word = self.word(at)
        if word not in BE and (is_open(word) or word in ("has", "have")):
            bases = bases_of(word, Form.PRESENT)
            known = [base for base in bases if (True, key_of(base)) in self.lexicon.by_verb]
            yield from self.complements(key, (known or bases)[0], at + 1)

    @remembered
    def relatives(self, at: int) -> Found[tuple[Predicate, bool]]:
        word = self.word(at)
        if word in ("that", "which", "who"):
            for predicate, end in self._verb_phrases(SLOT, at + 1):
                if not isinstance(predicate, Joined):
                    yield (predicate, False), end
        for start in self.after(at, listed("other than, except, but")):
            for thing, end in self.things(start):
                if thing.mark in (Mark.NAME, Mark.THE):
                    yield (Choice((Option(DIFFERENT, (("?2", thing),)),)), False), end
        if word in PREPOSITIONS:
            for choice, end in packed(self.known_complements(SLOT, "be", at)):
                yield (choice, True), end
