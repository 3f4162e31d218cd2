"""Events to and from ROS messages whose fields have the same names."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from rosidl_parser.definition import AbstractNestedType, NamespacedType

from bdi_agent.msg import Fact, Value
from bdi_agent.records.codec import fieldwise, from_plain, to_plain

Event = TypeVar("Event")


class _Converter(NamedTuple):
    pack: Callable[[Any], Any]
    unpack: Callable[[Any], Any]


def to_message(event: object, message_type: Any) -> Any:
    return pack(to_plain(event), message_type)


def from_message(message: Any, event_type: type[Event]) -> Event:
    return from_plain(unpack(message), event_type)


def pack(plain: dict[str, Any], message_type: Any) -> Any:
    """The message that holds these fields, less those that it has no place for."""
    return _converter(message_type).pack(plain)


def unpack(message: Any) -> dict[str, Any]:
    kind: Any = type(message)
    plain: dict[str, Any] = _converter(kind).unpack(message)
    return plain


def _pack_value(value: bool | float | None) -> Any:
    if value is None:
        return Value(kind=Value.UNKNOWN)
    if isinstance(value, bool):
        return Value(kind=Value.TRUE if value else Value.FALSE)
    return Value(kind=Value.NUMBER, number=float(value))


def _unpack_value(value: Any) -> bool | float | None:
    return {Value.TRUE: True, Value.FALSE: False, Value.NUMBER: value.number}.get(value.kind)


@cache
def _converter(message_type: Any) -> _Converter:
    if message_type is Value:
        return _Converter(_pack_value, _unpack_value)
    if message_type is Fact:
        return _Converter(lambda terms: Fact(terms=terms), lambda fact: fact.terms)
    names = message_type.get_fields_and_field_types()
    fields = dict(zip(names, map(_field, message_type.SLOT_TYPES), strict=True))
    unpackers = {name: field and field.unpack for name, field in fields.items()}
    packers: dict[tuple[str, ...], Any] = {}

    def pack_known(plain: dict[str, Any]) -> Any:
        if (given := tuple(plain)) not in packers:
            shared = {n: field and field.pack for n, field in fields.items() if n in given}
            packers[given] = fieldwise("make({})", "{}={}", "x[{!r}]", shared, message_type)
        return packers[given](plain)

    return _Converter(pack_known, fieldwise("{{{}}}", "{!r}: {}", "x.{}", unpackers))


def _field(slot: Any) -> _Converter | None:
    """None for a value that passes as it is."""
    if isinstance(slot, NamespacedType):
        return _converter(_class_of(slot))
    if not isinstance(slot, AbstractNestedType):
        return None
    if not isinstance(slot.value_type, NamespacedType):
        return _Converter(list, list)
    into, out_of = _converter(_class_of(slot.value_type))
    return _Converter(lambda items: [*map(into, items)], lambda items: [*map(out_of, items)])


def _class_of(slot: Any) -> Any:
    return getattr(import_module(".".join(slot.namespaces)), slot.name)
