"""Reads truths and numbers out of messages, which may be any objects with fields."""

import math
from collections.abc import Iterator
from typing import Any

from bdi_agent.model.declared.bindings import FieldPath, Reading
from bdi_agent.model.facts import Value
from bdi_agent.model.formulas import Binding

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
# A float32 field keeps about seven digits of what was written.
_TOLERANCE = 1e-6


def leaves(message: Any, path: FieldPath, owner: Any = None) -> Iterator[tuple[Any, Any]]:
    """The values at a path, each with the message that holds it. A list gives all its items."""
    is_list = hasattr(message, "__len__") and not isinstance(message, str | bytes)
    if is_list and path and path[0].lstrip("-").isdigit():
        if -len(message) <= int(path[0]) < len(message):
            yield from leaves(message[int(path[0])], path[1:], owner)
    elif is_list:
        for item in message:
            yield from leaves(item, path, owner)
    elif path:
        yield from leaves(getattr(message, path[0]), path[1:], message)
    else:
        yield ord(message) if isinstance(message, bytes) else message, owner


def read(reading: Reading, message: Any, binding: Binding, was_true: bool = False) -> Value:
    """None if the message says nothing: the item is missing, or is no number."""
    found = list(leaves(message, reading.field))
    if reading.numeric:
        number = float(found[0][0]) * reading.scale if found else math.nan
        return number if math.isfinite(number) else None
    usable = [(value, owner) for value, owner in found if value == value]
    if not usable:
        whole_list = not found and not any(step.lstrip("-").isdigit() for step in reading.field)
        return False if whole_list else None
    if reading.equals:
        wanted = [text.filled(binding) for text in reading.equals]
        return any(_equal(v, text, owner, reading.scale) for v, owner in usable for text in wanted)
    if reading.above is None and reading.below is None:
        return any(bool(value) for value, _ in usable)
    slack = reading.hysteresis if was_true else 0.0
    numbers = (float(value) * reading.scale for value, _ in usable)
    return any(
        (reading.above is None or number > reading.above - slack)
        and (reading.below is None or number < reading.below + slack)
        for number in numbers
    )


def constant(owner: Any, name: str) -> Any:
    """The value of a message's or a type's constant; None if it has none of that name."""
    return getattr(owner, name, None) if name.isupper() else None


def number_in(text: str, owner: Any) -> float | None:
    """What the text means for a field that is no string: a number, a truth or a constant."""
    named = constant(owner, text)
    try:
        meant = _TRUTHS.get(text.lower(), text) if named is None else named
        return float(ord(meant) if isinstance(meant, bytes) else meant)
    except ValueError:
        return None


def _equal(value: Any, text: str, owner: Any, scale: float) -> bool:
    if isinstance(value, str):
        # The names of objects have lost their case.
        return value.strip().casefold() == str(constant(owner, text) or text).casefold()
    wanted = number_in(text, owner)
    if wanted is None:
        return False
    if float(value).is_integer() and scale == 1:
        return float(value) == wanted
    return math.isclose(float(value) * scale, wanted, rel_tol=_TOLERANCE)
