"""Events to and from dicts, lists and scalars, guided by their type annotations."""

import dataclasses
import json
from collections.abc import Callable
from enum import Enum
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from bdi_agent.model import text
from bdi_agent.model.formulas import Formula
from bdi_agent.model.methods import Network
from bdi_agent.model.model import Model
from bdi_agent.model.plan_shape import well_shaped
from bdi_agent.model.plans import Plan

Event = TypeVar("Event")
_MODEL_KEYS = ("version", "domain", "problem", "additions")


class _Codec(NamedTuple):
    encode: Callable[[Any], Any]
    decode: Callable[[Any], Any]


def _same(value: Any) -> Any:
    return value


_AS_IT_IS = _Codec(_same, _same)


def to_plain(event: object) -> dict[str, Any]:
    kind: Any = type(event)
    plain: dict[str, Any] = _codec(kind).encode(event)
    return plain


def from_plain(plain: dict[str, Any], kind: type[Event]) -> Event:
    """Keys that the event lacks are ignored."""
    hint: Any = kind
    event: Event = _codec(hint).decode(plain)
    return event


@cache
def _codec(hint: Any) -> _Codec:
    if hint == Formula:
        return _Codec(text.formula_to_text, text.formula_from_text)
    if hint is Network:
        return _Codec(text.network_to_text, text.network_from_text)
    if hint is Plan:
        write, read = _record_codec(Plan)
        return _Codec(write, lambda plain: well_shaped(read(plain)))
    if hint is Model:
        return _Codec(
            lambda model: dict(zip(_MODEL_KEYS, _write_model(model), strict=True)),
            lambda plain: _read_model(*(plain[key] for key in _MODEL_KEYS)),
        )
    if get_origin(hint) is tuple:
        encode, decode = item = _codec(get_args(hint)[0])
        if item is _AS_IT_IS:
            return _Codec(list, tuple)
        return _Codec(lambda items: [*map(encode, items)], lambda items: (*map(decode, items),))
    if hint is float:
        return _Codec(float, float)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return _Codec(lambda member: member.value, hint)
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
        return _record_codec(hint)
    return _AS_IT_IS


def _record_codec(record: Any) -> _Codec:
    fields = [(name, *_codec(hint)) for name, hint in get_type_hints(record).items()]
    return _Codec(
        lambda value: {name: encode(getattr(value, name)) for name, encode, _ in fields},
        lambda plain: record(**{name: decode(plain[name]) for name, _, decode in fields}),
    )


@lru_cache(maxsize=8)
def _write_model(model: Model) -> tuple[Any, ...]:
    plain = to_plain(text.model_to_text(model))
    return *[plain.pop(key) for key in _MODEL_KEYS[:-1]], json.dumps(plain)


@lru_cache(maxsize=8)
def _read_model(version: int, domain: str, problem: str, additions: str) -> Model:
    try:
        plain = {"version": version, "domain": domain, "problem": problem, **json.loads(additions)}
        return text.model_from_text(from_plain(plain, text.ModelText))
    except (KeyError, TypeError, RecursionError, json.JSONDecodeError) as error:
        raise ValueError(f"the model's additions are malformed: {error!r}") from None
