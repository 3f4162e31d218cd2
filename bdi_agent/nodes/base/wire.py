"""Events to and from ROS messages whose fields have the same names."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from rosidl_parser.definition import AbstractNestedType, NamespacedType

from bdi_agent.msg import Fact, State, Value
from bdi_agent.records.codec import fieldwise, from_plain, to_plain

Event = TypeVar("Event")
_TRUTHS = {Value.TRUE: True, Value.FALSE: False}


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


def _kind(value: bool | float | None) -> Any:
    if value is None:
        return Value.UNKNOWN
    return Value.TRUE if value is True else Value.FALSE if value is False else Value.NUMBER


def _value(kind: int, number: float) -> bool | float | None:
    return number if kind == Value.NUMBER else _TRUTHS.get(kind)


def _number(value: bool | float | None) -> float:
    return 0.0 if value is None or isinstance(value, bool) else float(value)


def _pack_state(assignments: list[dict[str, Any]]) -> Any:
    values = [each["value"] for each in assignments]
    return State(
        facts=[" ".join(each["fact"]) for each in assignments],
        kinds=[*map(_kind, values)],
        numbers=[*map(_number, values)],
    )


def _unpack_state(state: Any) -> list[dict[str, Any]]:
    if not len(state.facts) == len(state.kinds) == len(state.numbers):
        raise ValueError("the lists of its state differ in length")
    values = map(_value, state.kinds, state.numbers)
    return [{"fact": f.split(), "value": v} for f, v in zip(state.facts, values, strict=True)]


@cache
def _converter(message_type: Any) -> _Converter:
    if message_type is Value:
        return _Converter(
            lambda value: Value(kind=_kind(value), number=_number(value)),
            lambda value: _value(value.kind, value.number),
        )
    if message_type is State:
        return _Converter(_pack_state, _unpack_state)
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
