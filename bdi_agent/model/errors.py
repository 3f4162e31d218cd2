"""Faults in what a user wrote, with their place."""

from bisect import bisect
from collections.abc import Iterable
from typing import NamedTuple

_NEIGHBOURS = 500


class Fault(NamedTuple):
    source: str
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        place = f"{self.source}:{self.line}:{self.column}" if self.line else self.source
        return f"{place}: {self.message}"


class InputError(Exception):
    """Every fault found in one reading."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = sorted(set(faults))

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that a name is unknown, and suggest what may have been meant."""
    from difflib import get_close_matches  # only a faulty input pays for the import

    choices = sorted(known)
    # Among very many names, only the neighbours in the alphabet are worth the time to compare.
    at = bisect(choices, name)
    if close := get_close_matches(name, choices[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS], n=1):
        return f"unknown {kind} '{name}'; did you mean '{close[0]}'?"
    if not choices:
        return f"unknown {kind} '{name}'; declare it first"
    listed = ", ".join(choices[:12]) + (", ..." if len(choices) > 12 else "")
    return f"unknown {kind} '{name}'; expected one of: {listed}"
