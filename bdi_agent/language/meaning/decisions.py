"""Goes through the ways to take a sentence by reading it again with other choices."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from bdi_agent.language.grammar.trees import TangledError

Chosen = TypeVar("Chosen")
_MOST_EFFORT = 2000


class Decisions:
    """Where a sentence could be taken in several ways, says which to take this time."""

    def __init__(self, effort: Iterator[int], planned: Sequence[int] = ()) -> None:
        """`effort` counts the frames tried for the whole sentence."""
        self._effort = effort
        self._planned = planned
        self.taken: list[tuple[int, int]] = []

    def spend(self) -> None:
        if next(self._effort) > _MOST_EFFORT:
            raise TangledError

    def choose(self, options: Sequence[Chosen]) -> Chosen:
        if len(options) == 1:
            return options[0]
        at = self._planned[len(self.taken)] if len(self.taken) < len(self._planned) else 0
        self.taken.append((at, len(options)))
        return options[at]

    def following(self) -> "Decisions | None":
        for depth, (at, count) in reversed(list(enumerate(self.taken))):
            if at + 1 < count:
                return Decisions(self._effort, [*(each for each, _ in self.taken[:depth]), at + 1])
        return None
