"""Text to sentences of words. Case, spacing, contractions and politeness are handled here, once."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

Words: TypeAlias = tuple[str, ...]


def listed(text: str) -> tuple[Words, ...]:
    """The phrases in a text such as "on, on top of"."""
    return tuple(tuple(phrase.split()) for phrase in text.split(","))


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


SELF = ("i",)
ARTICLES = word_set("a an the my your")
BE = word_set("is are am 's")
PARTICLES = word_set("up down out away back on off in over")
PLACES = word_set(
    "on in at under above below beneath underneath behind beside near inside outside over between"
    " next"
)
PREPOSITIONS = PLACES | word_set(
    "to from with for about of into onto upon atop off by through across against around along"
    " towards toward within using via past"
)
LONG_PREPOSITIONS = listed(
    "next to, in front of, on top of, out of, to the left of, to the right of, inside of, off of"
)
SYNONYMS = {
    "on": listed("on, onto, on to, upon, atop, on top of"),
    "in": listed("in, into, in to, inside, inside of, within"),
    "into": listed("into, in, in to, inside"),
    "onto": listed("onto, on, on to, upon, on top of"),
    "from": listed("from, off, off of, out of, from on top of"),
    "to": listed("to, back to, over to"),
    "under": listed("under, underneath, beneath"),
    "with": listed("with, using"),
}
EASING = word_set(
    "ok okay now so well hey then and next also just robot actually oh first finally alright hello"
    " hi quickly slowly carefully gently immediately"
)
"""Words that may open a sentence without changing it."""
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
THINGS = word_set("thing things object objects one ones")
GRAMMATICAL = frozenset({*ARTICLES, *BE, *PREPOSITIONS, *PARTICLES, *ORDINALS, *THINGS}) | word_set(
    "i me you it its they them itself yourself we he she his her their our this that these those"
    " there here some any another other every each all no both either neither nor none and or but"
    " then if when whenever unless while until before after once not never always also now still"
    " already just only very too so than as because be been being was were do does did has have"
    " had must should will would can could may might shall what which who where why how latter"
    " former last same different something anything nothing everything else somewhere anywhere"
    " become becomes called named longer two more less least most maybe perhaps probably yes"
    " again finally currently really"
)

_TOKEN = re.compile(
    r"(?<![\w.])-?\d+(?:\.\d+)?(?![\w-])|'s\b|\??\w+(?:-\w+)*|[^\s\"'`\u201c\u201d]"
)
_END = re.compile(r"((?:(?<!\d)\.|\.(?!\d)|[?!;])[.?!;\s]*)")
_OPEN = re.compile(r"(?=.*[^\W\d_])[^\W_][\w-]{0,39}")
_NUMBER = re.compile(r"-?\d{1,15}(\.\d{1,30})?")
_CONTRACTIONS = [
    (re.compile(pattern), full)
    for pattern, full in (
        (r"\b(can'?t|cannot)\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\b(is|are|do|does|did|has|have|must|should|would|could)n'?t\b", r"\1 not"),
        (r"\b(what|where|who|how|why|that|there)'?s\b", r"\1 is"),
        (r"\bit's\b", "it is"),
        (r"\b(you|they|what|where)'?re\b", r"\1 are"),
        (r"\bi'm\b", "i am"),
        (r"(?<=\w)'d\b", " would"),
        (r"(?<=\w)'ll\b", " will"),
        (r"(?<=\w)'ve\b", " have"),
        (r"\bnevermind\b", "never mind"),
        (r"(,\s*)?(?<![\w-])(please|kindly)(?![\w-])(\s*,)?", " "),
    )
]


class Sentence(NamedTuple):
    words: Words
    asks: bool = False
    """It ends with a question mark."""


def sentences(text: str) -> list[Sentence]:
    pieces = _END.split(unicodedata.normalize("NFKC", text))
    found = zip(pieces[::2], [*pieces[1::2], ""], strict=True)
    return [Sentence(words, "?" in end) for piece, end in found if (words := words_of(piece))]


def words_of(text: str) -> Words:
    text = text.lower().replace("\u2019", "'")
    for contraction, full in _CONTRACTIONS:
        text = contraction.sub(full, text)
    return tuple(_TOKEN.findall(text.replace(":", ",").strip(", \t\r\n")))


def parts_of(name: str) -> Words:
    return tuple(part for part in re.split(r"[-_.]+", name) if part) or (name,)


def is_slot(word: str) -> bool:
    return word[0] == "?" and len(word) > 1


def is_open(word: str) -> bool:
    """Whether it could be a name, a noun, an adjective or a verb."""
    return word not in GRAMMATICAL and _OPEN.fullmatch(word) is not None


def number_of(word: str) -> float | None:
    if word in NUMBERS:
        return float(NUMBERS.index(word))
    return float(word) if _NUMBER.fullmatch(word) else None


def is_slip_for(word: str, known: str) -> bool:
    """Whether it is the known word but for a vowel, or an inner letter lost, added or swapped."""
    at = next((at for at, (a, b) in enumerate(zip(word, known, strict=False)) if a != b), 0)
    if not at or len(known) < 5:
        return False
    ours, theirs = word[at:], known[at:]
    swapped = ours[:2] == theirs[1::-1] and ours[2:] == theirs[2:]
    vowel = {ours[0], theirs[0]} <= set("aeiou") and ours[1:] == theirs[1:]
    return swapped or vowel or ours[1:] == theirs or ours == theirs[1:]


def series(items: list[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def in_turn(steps: Sequence[str]) -> str:
    if steps[2:]:
        return f"{', then '.join(steps[:-1])}, and then {steps[-1]}"
    return " and then ".join(steps)


def as_sentence(text: str, end: str = ".") -> str:
    return text[:1].upper() + text[1:] + end
