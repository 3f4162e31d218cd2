"""Builds a message from a binding's fields.

Generated messages check nothing, and one wrong value ends the process when it is sent. So every
value is checked here.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from builtin_interfaces.msg import Duration, Time
from geometry_msgs.msg import Point, PointStamped, Pose, Pose2D, PoseStamped, Quaternion
from rosidl_parser.definition import AbstractGenericString, AbstractNestedType, Array

from bdi_agent.binding.readings import constant, number_in
from bdi_agent.events.readings import Orientation
from bdi_agent.model.declared.bindings import (
    Fields,
    Items,
    Now,
    PoseOf,
    Quantity,
    Statement,
    Template,
    Text,
)
from bdi_agent.model.errors import Fault
from bdi_agent.model.evaluator import number, truth
from bdi_agent.model.facts import show_number
from bdi_agent.model.formulas import Binding, substitute, substitute_number
from bdi_agent.model.schema.values import read_seconds
from bdi_agent.model.state import State
from bdi_agent.nodes.binding.interfaces import fault_at, message_type, slot_of

_LARGEST_FLOAT32 = 3.4e38


def _flat(stamped: Any) -> Any:
    at, turn = stamped.pose.position, stamped.pose.orientation
    return Pose2D(x=at.x, y=at.y, theta=Orientation(turn.x, turn.y, turn.z, turn.w).yaw)


_POSE_AS: dict[Any, Callable[[Any], Any]] = {
    PoseStamped: lambda stamped: stamped,
    Pose: lambda stamped: stamped.pose,
    PointStamped: lambda stamped: PointStamped(header=stamped.header, point=stamped.pose.position),
    Point: lambda stamped: stamped.pose.position,
    Quaternion: lambda stamped: stamped.pose.orientation,
    Pose2D: _flat,
}


@dataclass(frozen=True)
class Filler:
    """Raises InputError at the field that cannot be filled."""

    binding: Binding
    state: State | None
    """None for a trial, in which arguments and beliefs fit any field that they could fit."""
    pose_of: Callable[[str], Any]
    now: float

    def message(self, kind: Any, fields: Fields) -> Any:
        return self._fill(kind(), fields)

    def plain(self, template: Template, where: Fault) -> Any:
        """For Python, where no field's type says what a text means."""
        match template:
            case Fields(slots):
                return {".".join(s.path): self.plain(s.value, s.where) for s in slots}
            case Items(items):
                return [self.plain(item, where) for item in items]
            case PoseOf():
                return self._pose(template, where)
            case Text() if template.terms:
                return template.filled(self.binding)
            case Text():
                text = template.filled({})
                if re.fullmatch(r"[-+]?\d{1,18}(\.\d+)?", text):
                    return float(text) if "." in text else int(text)
                return {"true": True, "false": False}.get(text, text)
        return self._believed(template, where)

    def _fill(self, message: Any, fields: Fields) -> Any:
        for path, template, where in fields.slots:
            owner = message
            for name in path[:-1]:
                if message_type(slot_of(type(owner), name, where)) is None:
                    raise fault_at(where, f"'{name}' has no fields; give it whole")
                owner = getattr(owner, name)
            slot = slot_of(type(owner), path[-1], where)
            if isinstance(template, Fields) and message_type(slot):
                self._fill(getattr(owner, path[-1]), template)
            else:
                setattr(owner, path[-1], self._value(slot, template, owner, where))
        return message

    def _value(self, slot: Any, template: Template, owner: Any, where: Fault) -> Any:
        if isinstance(slot, AbstractNestedType):
            items = template.items if isinstance(template, Items) else (template,)
            if isinstance(slot, Array) and len(items) != slot.size:
                raise fault_at(where, f"expected a list of {slot.size} items")
            if len(items) > getattr(slot, "maximum_size", math.inf):
                raise fault_at(where, f"expected a list of at most {slot.maximum_size} items")
            return [self._value(slot.value_type, item, owner, where) for item in items]
        if kind := message_type(slot):
            return self._nested(kind, template, where)
        if isinstance(template, Fields | Items | PoseOf):
            raise fault_at(where, "expected a single number, truth or text")
        if isinstance(slot, AbstractGenericString):
            text = self._text(template, owner, where)
            if len(text.encode()) > getattr(slot, "maximum_size", math.inf):
                raise fault_at(where, f"'{text}' is longer than {slot.maximum_size} bytes")
            return text
        return _fitted(self._number(template, owner, where), slot.typename, where)

    def _nested(self, kind: Any, template: Template, where: Fault) -> Any:
        match template:
            case Fields():
                return self.message(kind, template)
            case PoseOf() if kind in _POSE_AS:
                return _POSE_AS[kind](self._pose(template, where))
            case Text() | Quantity() | Now() if kind in (Duration, Time):
                whole, part = divmod(round(self._seconds(template, where) * 1e9), 10**9)
                return kind(sec=_fitted(whole, "int32", where), nanosec=part)
        fields = ", ".join(kind.get_fields_and_field_types())
        raise fault_at(where, f"expected the fields of a {kind.__name__}: {fields}")

    def _seconds(self, template: Text | Quantity | Now, where: Fault) -> float:
        if not isinstance(template, Text) or template.terms:
            return float(_fitted(self._number(template, None, where), "float", where))
        try:
            return read_seconds(template.filled({}))
        except ValueError as error:
            raise fault_at(where, str(error)) from None

    def _pose(self, template: PoseOf, where: Fault) -> Any:
        try:
            return self.pose_of(self.binding.get(template.term, template.term))
        except LookupError as error:
            raise fault_at(where, str(error.args[0])) from None

    def _text(self, template: Text | Quantity | Statement | Now, owner: Any, where: Fault) -> str:
        if isinstance(template, Text):
            text = template.filled(self.binding)
            return named if isinstance(named := constant(owner, text), str) else text
        if isinstance(template, Statement):
            return str(substitute(template.formula, self.binding))
        return show_number(self._believed(template, where))

    def _number(
        self, template: Text | Quantity | Statement | Now, owner: Any, where: Fault
    ) -> float:
        if not isinstance(template, Text):
            return self._believed(template, where)
        if template.terms and self.state is None:
            return 0
        text = template.filled(self.binding)
        if re.fullmatch(r"[-+]?\d{1,20}", text):
            return int(text)  # A float would lose the last digits of a long one.
        # An object such as `fast` may stand for the constant FAST.
        for spelling in (text, text.upper().replace("-", "_")):
            if (value := number_in(spelling, owner)) is not None:
                return value
        raise fault_at(where, f"expected a number, a truth or a constant, but found '{text}'")

    def _believed(self, template: Quantity | Statement | Now, where: Fault) -> float:
        if isinstance(template, Now):
            return self.now
        if self.state is None:
            return 0
        value: float | None
        if isinstance(template, Quantity):
            value = number(template.expression, self.state, self.binding)
            subject: object = substitute_number(template.expression, self.binding)
        else:
            value = truth(template.formula, self.state, self.binding)
            subject = substitute(template.formula, self.binding)
        if value is None:
            raise fault_at(where, f"{subject} is unknown")
        return value


def _fitted(value: float, typename: str, where: Fault) -> Any:
    if "float" in typename or "double" in typename:
        if math.isfinite(value) and (typename != "float" or abs(value) <= _LARGEST_FLOAT32):
            return float(value)
        raise fault_at(where, f"{value} does not fit a field of type {typename}")
    digits = re.search(r"\d+", typename)
    bits = int(digits[0]) if digits else 1 if typename == "boolean" else 8
    lowest = -(2 ** (bits - 1)) if typename.startswith("int") else 0
    if not lowest <= value < lowest + 2**bits or value != int(value):
        raise fault_at(where, f"{value:g} does not fit a field of type {typename}")
    if typename == "boolean":
        return bool(value)
    return bytes([int(value)]) if typename == "octet" else int(value)
