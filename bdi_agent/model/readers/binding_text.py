"""One entry under `actions` or `beliefs`, read with its own variables into bindings' values."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bdi_agent.model.declared.bindings import (
    FieldPath,
    Fields,
    Items,
    Now,
    PoseOf,
    Quantity,
    Reading,
    Slot,
    Statement,
    Template,
    Text,
)
from bdi_agent.model.errors import Fault, InputError, unknown
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.formulas import (
    Atom,
    Formula,
    Parameter,
    as_assignment,
    conjuncts,
    substitute,
    substitute_number,
)
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.formula_reader import COMPARISONS, FormulaReader
from bdi_agent.model.pddl.syntax import Faults, Source, error_at, operands, parse, parse_one
from bdi_agent.model.readers.yaml_file import YamlFile
from bdi_agent.model.schema.bindings import ReadingEntry

_VARIABLE = re.compile(r"\?\?|\?[^\W\d][\w-]*")
_ROS_NAME = re.compile(r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", re.ASCII)
_FIELD = re.compile(r"[A-Za-z_]\w*(\.(\w+|-\d+))*", re.ASCII)
_QUOTED = re.compile(r"\(text\s+(.*)\)\s*", re.DOTALL)
_FOLDERS = {"action": "action", "service": "srv", "topic": "msg"}


def ros_name_fault(name: str) -> str | None:
    if _ROS_NAME.fullmatch(name):
        return None
    return f"'{name}' is no ROS name; use letters, digits and _ between slashes, and no digit first"


@dataclass(frozen=True)
class BindingText:
    file: YamlFile[Any]
    location: tuple[str, str]
    entry: Any
    model: Model
    faults: Faults
    scope: Mapping[str, Parameter]
    terms: Mapping[str, str]
    """What each of its variables stands for."""

    @property
    def given(self) -> set[str]:
        """The keys that it sets, as they are written."""
        return {name.rstrip("_") for name in self.entry.model_fields_set}

    def knowing(self, parameter: Parameter) -> "BindingText":
        return replace(self, scope={**self.scope, parameter.name: parameter})

    def source(self, *path: str | int) -> Source:
        return self.file.value(*self.location, *path)

    def key(self, *path: str | int) -> Source:
        return self.file.key(*self.location, *path)

    def where(self, *path: str | int) -> Fault:
        return self.key(*path).fault(0, "")

    def error(self, message: str, *path: str | int) -> InputError:
        return InputError(self.key(*path).fault(0, message))

    def text(self, source: Source, written: str | None = None) -> Text:
        """`written` is the text itself, where YAML has folded the source or it is only a part."""
        written = source.text if written is None else written
        parts, at = [""], 0
        for match in _VARIABLE.finditer(written):
            parts[-1] += written[at : match.start()]
            if match[0] == "??":
                parts[-1], at = parts[-1] + "?", match.end()
                continue
            name = self._variable_in(match[0].lower(), source)
            parts += self.terms.get(name, name), ""
            at = match.start() + len(name)
        parts[-1] += written[at:]
        return Text(tuple(parts))

    def _variable_in(self, word: str, source: Source) -> str:
        """In ?arm_base, the variable may be ?arm."""
        fitting = [n for n in self.scope if word == n or word.startswith((f"{n}_", f"{n}-"))]
        if not fitting:
            message = f"{unknown('variable', word, self.scope)} (?? writes a plain '?')"
            raise InputError(source.fault(max(source.text.lower().find(word), 0), message))
        return max(fitting, key=len)

    def ros_name(self, key: str) -> Text:
        source = self.source(key)
        name = self.text(source)
        if ros_name_fault("x".join(name.parts[::2])):
            raise InputError(source.fault(0, ros_name_fault(source.text) or "is no ROS name"))
        return name

    def interface(self, way: str) -> str:
        """The type in full, as PACKAGE/FOLDER/Name."""
        source, folder = self.source("type"), _FOLDERS[way]
        match = re.fullmatch(rf"([a-z][a-z0-9_]*)/(?:{folder}/)?([A-Z][A-Za-z0-9]*)", source.text)
        if match is None:
            message = f"expected the {way}'s type as PACKAGE/Name or PACKAGE/{folder}/Name"
            raise InputError(source.fault(0, f"{message}, but found '{source.text}'"))
        return f"{match[1]}/{folder}/{match[2]}"

    def formula(self, *path: str | int) -> Formula:
        written = parse_one(self.source(*path), "a formula")
        return substitute(self._reader.formula(written, self.scope), self.terms)

    def fact(self, source: Source) -> Fact:
        model, written = self.model, parse_one(source, "a fact")
        if written.head in model.derived:
            raise error_at(written, f"'{written.head}' is derived; give what its rule reads")
        atom = self._reader.call(written, self.scope, "predicate", model.fact_signatures)
        return atom.ground(self.terms)

    def assignments(self, *path: str | int) -> tuple[Assignment, ...]:
        found = []
        for item in (
            i for source in self.file.values(*self.location, *path) for i in parse(source)
        ):
            for part in conjuncts(self._reader.formula(item, self.scope)):
                if (pair := as_assignment(part)) is None or pair[0][0] in self.model.derived:
                    raise error_at(
                        item, "expected a stored fact, (not FACT) or (= FUNCTION NUMBER)"
                    )
                found.append(Assignment(Atom(pair[0]).ground(self.terms), pair[1]))
        return tuple(found)

    def field_path(self, source: Source) -> FieldPath:
        if not _FIELD.fullmatch(source.text):
            message = f"expected a field such as pose.position.x or buttons.4, not '{source.text}'"
            raise InputError(source.fault(0, message))
        return tuple(source.text.split("."))

    def fields(self, written: Mapping[str, Any], *path: str | int) -> Fields:
        return Fields(tuple(self._slots(written, path)))

    def _slots(self, written: Mapping[str, Any], path: tuple[str | int, ...]) -> Iterator[Slot]:
        for key, value in written.items():
            with self.faults.collected():
                name = self.field_path(self.key(*path, key))
                yield Slot(name, self._template(value, *path, key), self.where(*path, key))

    def _template(self, written: Any, *path: str | int) -> Template:
        if isinstance(written, dict):
            return self.fields(written, *path)
        if isinstance(written, list):
            return Items(tuple(self._template(v, *path, at) for at, v in enumerate(written)))
        source = self.source(*path)
        if not written.startswith("("):
            return self.text(source, written)
        if quoted := _QUOTED.fullmatch(written):
            return self.text(source, quoted[1])
        item, model = parse_one(source, "one value"), self.model
        if item.head == "pose" and "pose" not in model.predicates:
            term = self._reader.term(operands(item, "NAME")[0], self.scope)
            return PoseOf(self.terms.get(term, term))
        if item == ["now"]:
            return Now()
        if item.head in (*model.functions, "+", "-", "*", "/"):
            expression = self._reader.expression(item, self.scope)
            return Quantity(substitute_number(expression, self.terms))
        if item.head not in (*_CONNECTIVES, *COMPARISONS, *model.predicates):
            names = [*model.predicates, *model.functions, "pose", "now"]
            message = (
                f"{unknown('value', item.head, names)} (to send it as it is: (text {written}))"
            )
            raise error_at(item, message)
        return Statement(self.formula(*path))

    def reading(self, entry: ReadingEntry, numeric: bool, *path: str | int) -> Reading:
        """Of an entry that stands whole at this path."""
        if entry.field is None:
            raise self.error("name the `field` to read", *path[: 1 if path[0] == "success" else 2])
        where = self.where(*path, "field")
        field = self.field_path(self.source(*path, "field"))
        equals = self.choices(*path)
        return checked(
            Reading(field, where, numeric, entry.above, entry.below, equals, entry.scale)
        )

    def choices(self, *path: str | int) -> tuple[Text, ...]:
        return tuple(map(self.text, self.file.values(*self.location, *path, "equals")))

    @property
    def _reader(self) -> FormulaReader:
        return FormulaReader(self.model, self.faults)


_CONNECTIVES = {"and", "or", "not", "imply", "forall", "exists"}


def checked(reading: Reading) -> Reading:
    limits = [limit for limit in (reading.above, reading.below) if limit is not None]
    message = None
    if reading.numeric and (limits or reading.equals):
        message = "a function takes the field's number; `above`, `below` and `equals` make facts"
    elif limits and reading.equals:
        message = "give either `equals`, or `above` and `below`"
    elif len(limits) == 2 and limits[0] >= limits[1]:
        message = "nothing is both above and below these; for a band, make `above` the lower one"
    elif reading.hysteresis and not limits:
        message = "`hysteresis` needs a threshold; add `above` or `below`"
    if message:
        raise InputError(reading.where._replace(message=message))
    return reading
