"""Reads YAML into pydantic models, with the line and column of every fault.

Scalars stay as typed until a field says what they are, so `on`, `no` and `9:30` are never mangled.
"""

from pathlib import Path
from typing import Any, Generic, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError

from bdi_agent.model.errors import Fault, InputError, unknown
from bdi_agent.model.pddl.syntax import MOST_NESTING, Source, read_source

Schema = TypeVar("Schema", bound=BaseModel)
Location = tuple[str | int, ...]

_QUOTE_HINT = "inside [...] or {...}, put quotes round text that has a '?'"
# Aliases can make a small file stand for a huge one.
_MOST_VALUES = 1_000_000


class YamlFile(Generic[Schema]):
    """A checked file, which can still say where each key and value was written."""

    def __init__(self, path: Path, schema: type[Schema]) -> None:
        self._source = read_source(path)
        self._keys: dict[Location, yaml.Node] = {}
        self._values: dict[Location, yaml.Node] = {}
        try:
            root = yaml.compose(self._source.text, yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            hint = f"; {_QUOTE_HINT}" if "?" in str(error.problem) else ""
            hint = "; indent with spaces" if "\\t" in str(error.problem) else hint
            raise InputError(self._fault(error.problem_mark, f"{error.problem}{hint}")) from None
        except (yaml.YAMLError, RecursionError) as error:
            raise InputError(Fault(str(path), 0, 0, f"is not YAML: {error}")) from None
        try:
            self.content = schema.model_validate({} if root is None else self._plain(root, ()))
        except ValidationError as error:
            raise InputError(*(self._explain(e, schema) for e in error.errors())) from None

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
        assert isinstance(node, yaml.ScalarNode)
        name, mark = self._source.name, node.start_mark
        if node.style:
            if node.style in "'\"":
                return Source(name, node.value, mark.line + 1, mark.column + 1)
            # A block's lines are taken as written, so that columns and ';' comments stay right.
            block = self._source.text[mark.index : node.end_mark.index].partition("\n")[2]
            return Source(name, block, mark.line + 2)
        return Source(name, node.value, mark.line + 1, mark.column)

    def _fault(self, mark: Any, message: str) -> Fault:
        return Fault(self._source.name, mark.line + 1, mark.column + 1, message)

    def _plain(self, node: yaml.Node, location: Location) -> Any:
        self._values[location] = node
        if len(location) > MOST_NESTING or len(self._values) > _MOST_VALUES:
            raise InputError(self._fault(node.start_mark, "nested too deeply, or too large"))
        if isinstance(node, yaml.ScalarNode):
            return node.value
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*location, at)) for at, item in enumerate(node.value)]
        if self._source.text.startswith("?", node.start_mark.index):
            raise InputError(self._fault(node.start_mark, _QUOTE_HINT))
        mapping = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(self._fault(key.start_mark, "a key must be plain text"))
            inner = (*location, key.value)
            if inner in self._keys:
                first = self._keys[inner].start_mark.line + 1
                message = f"'{key.value}' is already given on line {first}; merge the two"
                raise InputError(self._fault(key.start_mark, message))
            self._keys[inner] = key
            mapping[key.value] = self._plain(value, inner)
        return mapping

    def _explain(self, error: Any, schema: type[BaseModel]) -> Fault:
        location = tuple(error["loc"])
        while location and location not in self._values:
            location = location[:-1]
        if error["type"] == "extra_forbidden":
            message = unknown("key", str(location[-1]), _keys_at(schema, location[:-1]))
            return self._fault(self._keys[location].start_mark, message)
        if error["type"] == "missing":
            message = f"the key '{error['loc'][-1]}' is missing; add it"
        elif error["type"] in ("model_type", "dict_type"):
            message = "expected 'key: value' lines here"
        else:
            message = (
                error["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
            )
        if location not in self._values:
            return Fault(self._source.name, 1, 1, message)
        return self._fault(self._values[location].start_mark, message)


def read_yaml(path: Path, schema: type[Schema]) -> Schema:
    return YamlFile(path, schema).content


def _keys_at(schema: type[BaseModel], location: Location) -> list[str]:
    for part in location:
        if isinstance(part, str) and part in schema.model_fields:
            schema = _model_in(schema.model_fields[part].annotation) or schema
    return list(schema.model_fields)


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
