"""Tells a sentence that is wrapped over lines from lines that merely lack their full stops."""

import re
from collections.abc import Iterator, Sequence

from bdi_agent.language.lexicon.words import PARTICLES, PREPOSITIONS, word_set

_NARROWEST_COLUMN = 30
_LINKS = PREPOSITIONS | word_set("and or then but if")
_NEVER_LAST = _LINKS - PARTICLES | word_set("the an another is are must be")
_STOP = re.compile(r"[.?!;][\"')\u201d]*(?:\s+|$)")
_LABEL = re.compile(r"[A-Z]\d*\b")


def unwrapped(lines: Sequence[str]) -> Iterator[str]:
    """Lines that came together. Half a sentence could teach or order what the whole does not."""
    held: list[str] = []
    text = ""
    for line in filter(None, map(str.strip, lines)):
        if held and not _runs_on(text, held[-1], line):
            yield from held
            held, text = [], ""
        # Only a stop, or a break in mid-phrase, shows that the lines were one sentence.
        is_one = _STOP.search(line) or text.rpartition(" ")[2] in _NEVER_LAST | PARTICLES
        text = f"{text} {line}".lstrip()
        held = [text] if is_one else [*held, line]
    yield from held


def _runs_on(text: str, last_line: str, line: str) -> bool:
    begun = _STOP.split(text)[-1]
    if not begun:
        return False
    last, is_full = begun.split()[-1], len(last_line) >= _NARROWEST_COLUMN
    if last in _NEVER_LAST or last.endswith(","):
        return True
    if line[0].islower():
        return begun[0].isupper() and (is_full or line.split()[0] in _LINKS)
    uses_stops = begun != text
    return is_full and (uses_stops or last in PARTICLES) and _LABEL.match(line) is not None
