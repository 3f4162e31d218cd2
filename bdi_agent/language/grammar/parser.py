"""What all rules of the grammar share. Each rule gives every way to read on from a position."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeAlias, TypeVar, cast

from bdi_agent.language.grammar.trees import TangledError
from bdi_agent.language.lexicon.lexicon import Lexicon
from bdi_agent.language.lexicon.words import (
    Words,
)

Tree = TypeVar("Tree")
Found: TypeAlias = Iterable[tuple[Tree, int]]
"""Trees, each with the position after it."""
Rule = TypeVar("Rule", bound=Callable[..., Iterable[Any]])
_MOST_TREES = 20_000


def remembered(rule: Rule) -> Rule:
    """Works a rule out once for each position."""

    @wraps(rule)
    def recall(parser: "Parser", *arguments: object) -> list[Any]:
        key = (rule, *arguments)
        if key not in parser.memory:
            found = parser.memory[key] = []
            for each in rule(parser, *arguments):
                found.append(each)
                parser.spend()
        return parser.memory[key]

    return cast(Rule, recall)


class Parser:
    def __init__(self, words: Words, lexicon: Lexicon) -> None:
        self.words = words
        self.lexicon = lexicon
        self.memory: dict[object, list[Any]] = {}
        self.furthest = 0
        self._trees = 0

    def spend(self) -> None:
        self._trees += 1
        if self._trees > _MOST_TREES:
            raise TangledError

    def word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def after(self, at: int, phrases: Iterable[Words]) -> list[int]:
        """The end of each of these phrases that stands here."""
        words = self.words
        ends = [at + len(phrase) for phrase in phrases if words[at : at + len(phrase)] == phrase]
        self.furthest = max(self.furthest, *ends) if ends else self.furthest
        return ends

    def past_comma(self, at: int) -> int:
        return at + (self.word(at) == ",")
