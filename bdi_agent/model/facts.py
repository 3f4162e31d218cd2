"""Ground facts and their values."""

from typing import NamedTuple, TypeAlias

Fact: TypeAlias = tuple[str, ...]
"""A name and its objects, such as ("on", "a", "b"). Calls of actions and tasks look the same."""

Value: TypeAlias = bool | float | None
"""True, false, a number, or None for unknown."""


class Assignment(NamedTuple):
    fact: Fact
    value: Value


class Likelihood(NamedTuple):
    fact: Fact
    probability: float


class Update(NamedTuple):
    """A ground effect. A relative one adds to the number that it finds."""

    fact: Fact
    value: Value
    relative: bool = False


def show(fact: Fact) -> str:
    return f"({' '.join(fact)})"


def show_number(number: float) -> str:
    """The shortest exact decimal, never with an exponent, which PDDL lacks."""
    if number == int(number):
        return str(int(number))
    from decimal import Decimal  # most models have no fractions, and start sooner without it

    return f"{Decimal(repr(float(number))):f}"


def show_value(fact: Fact, value: Value) -> str:
    if value is None:
        return f"(unknown {show(fact)})"
    if isinstance(value, bool):
        return show(fact) if value else f"(not {show(fact)})"
    return f"(= {show(fact)} {show_number(value)})"
