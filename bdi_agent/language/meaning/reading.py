"""Finds the one meaning of a sentence, or says why there is none."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import count
from typing import NamedTuple

from bdi_agent.language.grammar.acts import EVERYDAY_VERBS
from bdi_agent.language.grammar.sentences import Parse, SentenceParser
from bdi_agent.language.grammar.templates import TEMPLATE_WORDS, Kind
from bdi_agent.language.grammar.trees import RefusalError, TangledError
from bdi_agent.language.lexicon.inflection import Form, bases_of, key_of, singular
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.lexicon.words import (
    EASING,
    GRAMMATICAL,
    PARTICLES,
    PREPOSITIONS,
    Sentence,
    Words,
    listed,
    number_of,
    parts_of,
)
from bdi_agent.language.meaning.decisions import Decisions
from bdi_agent.language.meaning.discourse import Context, Mode
from bdi_agent.language.meaning.interpretation import STATEMENTS, Reader
from bdi_agent.language.meaning.meanings import Meaning, Teaching
from bdi_agent.model.bounds import MOST_WORDS
from bdi_agent.model.formulas import is_variable

_MOST_TRIES = 400
_OPENERS = (*((word,) for word in sorted(EASING)), *listed("after that, all right"), ("no", ","))
_CLOSERS = listed(
    "right now, now, for me, thanks, thank you, robot, again, too, as well, quickly, slowly,"
    " carefully, gently, instead, at a time"
)
_FORGETTING = listed("forget that, forget the rule that, it is no longer true that")


class Reading(NamedTuple):
    meaning: Meaning
    mentioned: tuple[str, ...]
    """Its objects, the one that it is about first."""
    several: frozenset[str]
    """Those that it speaks of together."""


def readings(sentence: Sentence, context: Context) -> list[Reading]:
    """The best ones: more than one if it is ambiguous. Raises RefusalError if there is none."""
    if len(sentence.words) > MOST_WORDS:
        raise RefusalError(f"That sentence has more than {MOST_WORDS} words. Please split it.")
    words = _only_in_place(_joined_as_known(sentence.words, context.lexicon))
    refusals = []
    for wording in _wordings(words):
        opening = next((each for each in _FORGETTING if wording[: len(each)] == each), ())
        forgets = bool(opening) and wording != opening
        try:
            found = _best(wording[len(opening) :] if forgets else wording, sentence.asks, context)
        except _StuckError as stuck:
            refusals.append(stuck)
        except (TangledError, RecursionError):
            raise RefusalError(
                "That is too tangled for me. Please use shorter sentences."
            ) from None
        else:
            return [_forgetting(each) for each in found] if forgets else found
    raise RefusalError(str(max(reversed(refusals), key=lambda stuck: stuck.parsed)))


class _StuckError(Exception):
    def __init__(self, reason: str, parsed: bool) -> None:
        super().__init__(reason)
        self.parsed = parsed


def _forgetting(reading: Reading) -> Reading:
    if not isinstance(reading.meaning, Teaching):
        raise RefusalError("I can only forget a fact, a rule or a plan.")
    return reading._replace(meaning=replace(reading.meaning, forget=True))


def _joined_as_known(words: Words, lexicon: Lexicon) -> Words:
    """ "Pick-up" is "pick up", but a name keeps its hyphen."""
    model = lexicon.model
    named = (model.actions, model.tasks, model.predicates, model.functions, model.types)

    def splits(word: str) -> bool:
        parts = parts_of(word)
        known = any(word in names for names in named) or parts in lexicon.nouns
        return len(parts) > 1 and word not in model.objects and known

    return tuple(part for word in words for part in (parts_of(word) if splits(word) else (word,)))


def _only_in_place(words: Words) -> Words:
    """ "Can only be on one" says "can be on only one"."""
    moved = re.sub(r"\bcan only ((?:(?!if )\S+ ){1,3})one\b", r"can \1only one", " ".join(words))
    return tuple(moved.split(" "))


def _wordings(words: Words) -> Iterator[Words]:
    """As it was said; then without the words that only ease it in or out; then without commas."""
    bare, before = words, None
    while bare != before:
        before = bare
        for phrase in (*_OPENERS, (",",)):
            if bare[: len(phrase)] == phrase and bare[len(phrase) :]:
                bare = bare[len(phrase) :]
        for phrase in (*_CLOSERS, (",",)):
            if bare[-len(phrase) :] == phrase and bare[: -len(phrase)]:
                bare = bare[: -len(phrase)]
    yield from filter(
        None, dict.fromkeys((words, bare, tuple(word for word in bare if word != ",")))
    )


def _best(words: Words, asks: bool, context: Context) -> list[Reading]:
    parser = SentenceParser(words, context.lexicon)
    parses = list(parser.parses())
    if asks:
        # "A is on B?" tells nothing.
        echoed = (Parse(Kind.WHETHER, p.parts) for p in parses if p.kind is Kind.FACTS)
        asked = [*(parse for parse in parses if parse.kind not in STATEMENTS), *echoed]
        if parses and not asked:
            raise _StuckError(
                "I cannot answer that. To teach it, leave out the question mark.", True
            )
        parses = asked
    found: dict[Meaning, tuple[int, Reading]] = {}
    refusals: list[tuple[int, int, str, Kind]] = []
    tries, effort = 0, count()
    for parse in parses:
        decisions: Decisions | None = Decisions(effort)
        while decisions and (tries := tries + 1) <= _MOST_TRIES:
            reader = Reader(context, Mode.RULE, words, decisions)
            try:
                meaning = reader.meaning(parse)
            except RefusalError as refusal:
                refusals.append((reader.cost, len(refusals), str(refusal), parse.kind))
            else:
                terms = (*reader.topics[::-1], *(each.term for each in reader.mentions))
                mentioned = tuple(term for term in dict.fromkeys(terms) if not is_variable(term))
                if meaning not in found or reader.cost < found[meaning][0]:
                    found[meaning] = reader.cost, Reading(meaning, mentioned, reader.several)
            decisions = decisions.following()
    least = min((cost for cost, _ in found.values()), default=0)
    best = [reading for cost, reading in found.values() if cost == least]
    if tries > _MOST_TRIES and len(best) < 2:
        raise TangledError
    if best:
        return best
    strange = [word for word in words if not _is_known(word, context.lexicon)]
    if not refusals:
        raise _StuckError(_lost(parser, strange), False)
    _, _, reason, kind = min(refusals)
    if strange and kind not in STATEMENTS and not any(word in reason for word in strange):
        reason = _unknown(strange[0])
    if words[-1] in PREPOSITIONS | PARTICLES and not strange and "refers to" not in reason:
        reason = f"Is something missing after '{words[-1]}'? {reason}"
    raise _StuckError(reason + _suggestion(strange, reason, context.lexicon), True)


def _is_known(word: str, lexicon: Lexicon) -> bool:
    if (
        word in lexicon.words
        or word in GRAMMATICAL
        or word in TEMPLATE_WORDS
        or word in EASING
        or word == ","
    ):
        return True
    if word in EVERYDAY_VERBS:
        return True
    keys = {key_of(base) for form in Form for base in bases_of(word, form)}
    is_verb = any((states, key) in lexicon.by_verb for key in keys for states in (True, False))
    return is_verb or singular(word) in lexicon.words or number_of(word) is not None


def _shown(word: str) -> str:
    return word[:40] if word.isprintable() else ascii(word[:40])[1:-1]


def _unknown(word: str) -> str:
    return f"I do not know the word '{_shown(word)}'."


def _suggestion(strange: list[str], reason: str, lexicon: Lexicon) -> str:
    for word in strange:
        if word in reason and "Did you mean" not in reason:
            for close in get_close_matches(word[:40], sorted(lexicon.words), n=1, cutoff=0.75):
                return f" Did you mean '{close}'?"
    return ""


def _lost(parser: SentenceParser, strange: list[str]) -> str:
    words, at, lexicon = parser.words, parser.furthest, parser.lexicon
    near = [word for word in strange if word in words[max(at - 1, 0) : at + 1]]
    if at >= len(words):
        place = f"something is missing after '{_shown(words[-1])}'"
    else:
        before = " ".join(map(_shown, words[max(at - 3, 0) : at]))
        where = f"after '{before}'" if at else "at the start"
        place = f"I did not expect '{_shown(words[at])}' {where}"
    reason = "".join(f" {_unknown(word)}" for word in (near or strange)[:1])
    return f"I cannot follow that: {place}.{reason}{_suggestion(strange, reason, lexicon)}"
