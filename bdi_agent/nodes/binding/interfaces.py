"""Finds ROS interfaces by name, and what their fields hold."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from rosidl_parser.definition import (
    AbstractGenericString,
    AbstractNestedType,
    NamespacedType,
)

from bdi_agent.binding.readings import number_in
from bdi_agent.model.declared.bindings import FieldPath, Reading
from bdi_agent.model.errors import Fault, InputError, unknown


def fault_at(where: Fault, message: str) -> InputError:
    return InputError(where._replace(message=message))


def load_interface(name: str, where: Fault) -> Any:
    package, folder, title = name.split("/")
    try:
        known = interfaces_in(f"{package}.{folder}")
    except ImportError:
        advice = "install it, or source its workspace"
        raise fault_at(where, f"there is no {package}/{folder} for {name}; {advice}") from None
    if title not in known:
        raise fault_at(where, unknown(f"type in {package}/{folder}", title, known))
    return known[title]


@cache
def interfaces_in(module: str) -> dict[str, Any]:
    members = vars(import_module(module)).items()
    return {name: kind for name, kind in members if hasattr(type(kind), "__import_type_support__")}


def slots_of(kind: Any) -> dict[str, Any]:
    return dict(zip(kind.get_fields_and_field_types(), kind.SLOT_TYPES, strict=True))


def slot_of(kind: Any, name: str, where: Fault) -> Any:
    slots = slots_of(kind)
    if name not in slots:
        missing = unknown("field", name, slots) if slots else f"it has no fields, so no '{name}'"
        raise fault_at(where, f"in {kind.__name__}: {missing}")
    return slots[name]


def message_type(slot: Any) -> Any:
    """None if the slot holds no message."""
    if not isinstance(slot, NamespacedType):
        return None
    return getattr(import_module(".".join(slot.namespaces)), slot.name)


class Leaf(NamedTuple):
    owner: Any
    is_text: bool
    is_many: bool


def leaf_at(kind: Any, path: FieldPath, where: Fault) -> Leaf:
    """Raises InputError unless the path leads to numbers, truths or texts."""
    steps, many = list(path), False
    while True:
        slot = slot_of(kind, name := steps.pop(0), where)
        if isinstance(slot, AbstractNestedType):
            slot = slot.value_type
            if steps and steps[0].lstrip("-").isdigit():
                steps.pop(0)
            else:
                many = True
        inner = message_type(slot)
        if inner is None and steps:
            raise fault_at(where, f"'{name}' is a single value, and has no '{steps[0]}'")
        if inner is None:
            return Leaf(kind, isinstance(slot, AbstractGenericString), many)
        if not steps:
            fields = ", ".join(slots_of(inner))
            raise fault_at(where, f"'{name}' is a whole message; add one of its fields: {fields}")
        kind = inner


def settled(reading: Reading, kind: Any) -> Reading:
    """The reading with its field, if it can be made of this type. Raises InputError if not."""
    where = reading.where
    if not reading.field and "data" in slots_of(kind):
        reading = replace(reading, field=("data",))
    if not reading.field:
        return reading
    leaf, name = leaf_at(kind, reading.field, where), ".".join(reading.field)
    if leaf.is_text and not reading.equals:
        raise fault_at(where, f"'{name}' is text; make a fact of it with `equals`")
    if leaf.is_many and reading.numeric:
        raise fault_at(where, f"'{name}' is a list; name one item, as in ranges.0")
    for text in () if leaf.is_text else reading.equals:
        if not text.terms and number_in(written := text.filled({}), leaf.owner) is None:
            constants = constants_of(leaf.owner)
            problem = (
                unknown("constant", written, constants) if constants else f"'{written}' is not"
            )
            raise fault_at(where, f"'{name}' is a number or a truth; {problem}")
    return reading


def constants_of(kind: Any) -> dict[str, Any]:
    return {name: getattr(kind, name) for name in vars(type(kind)) if _is_constant(name)}


def _is_constant(name: str) -> bool:
    return name.isupper() and not name.startswith("_") and not name.endswith("__DEFAULT")
