"""Reads YAML into pydantic models, with the line and column of every fault.

Scalars stay as typed until a field says what they are, so `on`, `no` and `9:30` are never mangled.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args, get_origin

import yaml
from pydantic import BaseModel, ValidationError

from bdi_agent.model.bounds import (
    MOST_FAULTS,
    MOST_NESTING,
    MOST_YAML_CHARACTERS,
    MOST_YAML_VALUES,
    too_many,
)
from bdi_agent.model.errors import Fault, InputError, unknown
from bdi_agent.model.pddl.syntax import NOT_UTF8, UNDECODED, Source, read_source
from bdi_agent.model.readers.yaml_syntax import TOO_DEEP, TOO_LARGE, compose, fault_at

Schema = TypeVar("Schema", bound=BaseModel)
Location = tuple[str | int, ...]

_NO_CHARACTER = re.compile("[\0\ud800-\udfff]")
_EXPECTED = {
    "model_type": "expected 'key: value' lines here",
    "dict_type": "expected 'key: value' lines here",
    "list_type": "expected a list here, with '- ' before each item",
    "string_type": "expected one text here; put quotes round it if it holds ': ' or brackets",
    "float_parsing": "expected a number such as 0.25",
    "int_parsing": "expected a whole number such as 3",
    "bool_parsing": "expected true or false",
}


class YamlFile(Generic[Schema]):
    """A checked file, which can still say where each key and value was written."""

    def __init__(self, path: Path, schema: type[Schema]) -> None:
        self._source = read_source(path, MOST_YAML_CHARACTERS)
        self._keys: dict[Location, yaml.Node] = {}
        self._values: dict[Location, yaml.Node] = {}
        self._characters = 0
        root = compose(self._source)
        try:
            self.content = schema.model_validate({} if root is None else self._plain(root, ()))
        except ValidationError as error:
            faults = (self._explain(each, schema) for each in error.errors()[:MOST_FAULTS])
            raise InputError(*faults) from None

    def value(self, *location: str | int) -> Source:
        """The text at a place, for a reader whose faults should point into this file."""
        return self._text(self._values[location])

    def values(self, *location: str | int) -> list[Source]:
        """The texts at a place that may hold one, a list of them, or nothing."""
        node = self._values.get(location)
        nodes = node.value if isinstance(node, yaml.SequenceNode) else [node] if node else []
        return [self._text(item) for item in nodes]

    def names(self, *location: str | int) -> list[str]:
        """The keys at a place, if there are any."""
        node = self._values.get(location)
        return [key.value for key, _ in node.value] if isinstance(node, yaml.MappingNode) else []

    def key(self, *location: str | int) -> Source:
        return self._text(self._keys[location])

    def _text(self, node: yaml.Node) -> Source:
        if not isinstance(node, yaml.ScalarNode):
            raise InputError(self._fault(node, _EXPECTED["string_type"]))
        name, mark = self._source.name, node.start_mark
        text, block = self._scalar(node), node.style in ("|", ">")
        if block and _is_pddl(text):
            return Source(name, text, mark.line + 2)
        return Source(name, text, mark.line + 1, mark.column + (node.style in ("'", '"')))

    def _scalar(self, node: yaml.Node) -> str:
        """PDDL keeps its lines as written, so that places are right and ';' ends with its line."""
        text, start, end = str(node.value), node.start_mark, node.end_mark
        if start.line == end.line or not _is_pddl(text):
            return text
        written = self._source.text[start.index : end.index]
        if node.style in ("|", ">"):  # type: ignore[attr-defined]
            return written.partition("\n")[2]
        written = re.sub(r"^&\S+", lambda anchor: " " * len(anchor[0]), written)
        lines = written.strip("'\"")
        # Escapes are rare, and only YAML's own reading has undone them.
        return lines if lines.split() == text.split() else text

    def _fault(self, node: yaml.Node, message: str) -> Fault:
        return fault_at(node.start_mark, self._source, message)

    def _plain(self, node: yaml.Node, location: Location) -> Any:
        self._values[location] = node
        # Aliases are written out here, so the limits are checked once more.
        if len(location) > MOST_NESTING or len(self._values) > MOST_YAML_VALUES:
            too_deep = len(location) > MOST_NESTING
            raise InputError(self._fault(node, TOO_DEEP if too_deep else TOO_LARGE))
        if isinstance(node, yaml.ScalarNode):
            self._check_text(node)
            return self._scalar(node)
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*location, at)) for at, item in enumerate(node.value)]
        mapping = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(self._fault(key, "a key must be plain text"))
            self._check_text(key)
            inner = (*location, key.value)
            if inner in self._keys:
                first = self._keys[inner].start_mark.line + 1
                message = f"'{key.value}' is already given on line {first}; merge the two"
                raise InputError(self._fault(key, message))
            self._keys[inner] = key
            mapping[key.value] = self._plain(value, inner)
        return mapping

    def _check_text(self, node: yaml.ScalarNode) -> None:
        self._characters += len(node.value)
        if self._characters > MOST_YAML_CHARACTERS:
            excess = too_many("characters", MOST_YAML_CHARACTERS)
            raise InputError(self._fault(node, f"with its aliases, the file is {excess}"))
        # PDDL's own reader finds such bytes, and lets them pass in its comments.
        if UNDECODED in node.value and not _is_pddl(node.value):
            raise InputError(self._fault(node, f"this {NOT_UTF8}"))
        if _NO_CHARACTER.search(node.value):
            raise InputError(self._fault(node, "an escape here is no character; remove it"))

    def _explain(self, error: Any, schema: type[BaseModel]) -> Fault:
        location: Location = ()
        # Besides keys, pydantic names the members of unions.
        for part in error["loc"]:
            location += (part,) * ((*location, part) in self._values)
        if error["type"] == "extra_forbidden" and location in self._keys:
            message = _unknown_key(str(location[-1]), _keys_at(schema, location[:-1]))
            return self._fault(self._keys[location], message)
        if error["type"] == "missing":
            message = f"the key '{error['loc'][-1]}' is missing; add it"
        else:
            said = error["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
            message = _EXPECTED.get(error["type"], said)
        if location not in self._values:
            return Fault(self._source.name, 1, 1, message)
        return self._fault(self._values[location], message)


def read_yaml(path: Path, schema: type[Schema]) -> Schema:
    return YamlFile(path, schema).content


def _is_pddl(text: str) -> bool:
    return text.lstrip().startswith(("(", ";"))


def _unknown_key(key: str, known: list[str]) -> str:
    if (name := key.partition(":")[0]) in known:
        return f"put a space after '{name}:'"
    if key == "<<":
        return "merging with '<<' is not supported; write the keys out"
    if key.isdigit():
        return f"unknown key '{key}'; if it ends a number, write that with a point, as in 0.25"
    return unknown("key", key, known)


def _keys_at(schema: type[BaseModel], location: Location) -> list[str]:
    """The keys of the section at a place. A user's own names on the way may look like keys."""
    annotations: list[Any] = [schema]
    for part in location:
        inner = []
        for kind in _alternatives(annotations):
            if _is_section(kind):
                inner += [field.annotation for key, field in _fields(kind) if key == part]
            else:
                inner += get_args(kind)[-1:]
        annotations = inner
    sections = filter(_is_section, _alternatives(annotations))
    return [key for section in sections for key, _ in _fields(section)]


def _alternatives(annotations: Any) -> Iterator[Any]:
    for kind in annotations:
        if get_args(kind) and get_origin(kind) not in (dict, list):
            yield from _alternatives(get_args(kind))
        else:
            yield kind


def _is_section(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, BaseModel)


def _fields(section: type[BaseModel]) -> list[tuple[str, Any]]:
    return [(field.alias or name, field) for name, field in section.model_fields.items()]
