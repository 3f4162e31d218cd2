"""Events to and from dicts, lists and scalars, guided by their type annotations."""

import dataclasses
import json
from collections.abc import Callable
from enum import Enum
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from bdi_agent.events.beliefs import Belief
from bdi_agent.model import text
from bdi_agent.model.formulas import Formula
from bdi_agent.model.methods import Network
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Plan
from bdi_agent.model.plans.shape import well_shaped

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
    if hint is Belief:
        write, read = _record_codec(Belief)
        return _Codec(write, lambda plain: _about_something(read(plain)))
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
        return _Codec(attrgetter("_value_"), hint)
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
        return _record_codec(hint)
    return _AS_IT_IS


def _about_something(belief: Belief) -> Belief:
    if not belief.fact:
        raise ValueError("a belief has no fact")
    return belief


def fieldwise(
    whole: str, part: str, read: str, converters: dict[str, Any], make: Any = None
) -> Any:
    """A function of `x` that converts each of its fields. As one expression, it is thrice as fast.

    `read` gets the field {0} from `x`, `part` names its converted value {1}, and `whole` joins
    the parts. A field's converter may be None. The names come only from our own classes.
    """
    parts = (
        part.format(name, f"_{name}({read.format(name)})" if convert else read.format(name))
        for name, convert in converters.items()
    )
    scope = {f"_{name}": convert for name, convert in converters.items()}
    return eval(f"lambda x: {whole.format(', '.join(parts))}", {**scope, "make": make})


def _record_codec(record: Any) -> _Codec:
    codecs = {name: _codec(hint) for name, hint in get_type_hints(record).items()}
    encoders = {name: None if c is _AS_IT_IS else c.encode for name, c in codecs.items()}
    decoders = {name: None if c is _AS_IT_IS else c.decode for name, c in codecs.items()}
    return _Codec(
        fieldwise("{{{}}}", "{!r}: {}", "x.{}", encoders),
        fieldwise("make({})", "{}={}", "x[{!r}]", decoders, record),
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
