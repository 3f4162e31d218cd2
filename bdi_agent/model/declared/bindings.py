"""How an agent's actions and beliefs are bound to a robot. All of it is data.

Variables are those of the domain's action, or of the belief's pattern. A `where` is the place in
the user's file, for faults that only show once ROS is there.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from bdi_agent.model.errors import Fault
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.formulas import Binding, Expression, Formula

FieldPath: TypeAlias = tuple[str, ...]

REJECTED = "rejected"
FAILED = "failed"
"""With REJECTED, the keys of `on_error` that are no code. This one stands for every other end."""


@dataclass(frozen=True, slots=True)
class Text:
    parts: tuple[str, ...]
    """Literal text and terms by turns, the literal first."""

    @property
    def terms(self) -> tuple[str, ...]:
        return self.parts[1::2]

    def filled(self, binding: Binding) -> str:
        return "".join(binding.get(p, p) if at % 2 else p for at, p in enumerate(self.parts))

    def as_name(self, binding: Binding) -> str:
        """As a name on the ROS graph, where no hyphen may stand."""
        return self.filled(binding).replace("-", "_")


@dataclass(frozen=True, slots=True)
class PoseOf:
    term: str


@dataclass(frozen=True, slots=True)
class Now:
    pass


@dataclass(frozen=True, slots=True)
class Quantity:
    expression: Expression


@dataclass(frozen=True, slots=True)
class Statement:
    """Its truth in a bool field, and its PDDL in a string."""

    formula: Formula


class Slot(NamedTuple):
    path: FieldPath
    value: Template
    where: Fault


@dataclass(frozen=True, slots=True)
class Fields:
    slots: tuple[Slot, ...] = ()


@dataclass(frozen=True, slots=True)
class Items:
    items: tuple[Template, ...]


Template: TypeAlias = Text | PoseOf | Now | Quantity | Statement | Fields | Items


@dataclass(frozen=True, slots=True)
class Reading:
    """A field of a message, as a truth or a number."""

    field: FieldPath
    where: Fault
    numeric: bool = False
    above: float | None = None
    below: float | None = None
    equals: tuple[Text, ...] = ()
    scale: float = 1.0
    hysteresis: float = 0.0


@dataclass(frozen=True, slots=True)
class Feed:
    """A topic that reports the facts of a pattern."""

    pattern: Fact
    topic: Text
    type: str
    reading: Reading
    where: Fault
    qos: str = "auto"
    hold: float = 0.0
    step: float = 0.0


class Way(StrEnum):
    ACTION = "action"
    SERVICE = "service"
    TOPIC = "topic"
    SKILL = "skill"
    DELEGATE = "delegate"


class Lesson(NamedTuple):
    """What an error teaches."""

    code: str
    values: tuple[Assignment, ...]
    lasts: float
    where: Fault


@dataclass(frozen=True, slots=True)
class Call:
    way: Way
    name: Text
    signature: Fact
    """What a skill or a delegate is asked to do. With `like`, it is not the domain's action."""
    where: Fault
    type: str = ""
    fields: Fields = Fields()
    patience: float = 5.0
    success: tuple[Reading, ...] = ()
    reports: tuple[tuple[Fact, Reading], ...] = ()
    error: FieldPath = ()
    codes: Mapping[str, int] = field(default_factory=dict)
    lessons: tuple[Lesson, ...] = ()
    qos: str = "auto"
    every: float = 0.0
    last: Fields | None = None
    may_abort: bool = False
    repeatable: bool = False


class Choice(NamedTuple):
    answer: str
    """A word, or a variable that stands for an object's name."""
    types: tuple[str, ...]
    values: tuple[Assignment, ...]


@dataclass(frozen=True, slots=True)
class ActionBinding:
    """The call comes first, then the question, the wait and the condition."""

    variables: tuple[str, ...]
    call: Call | None = None
    ask: Text | None = None
    choices: tuple[Choice, ...] = ()
    wait: float = 0.0
    until: Formula | None = None


@dataclass(frozen=True)
class Bindings:
    actions: Mapping[str, ActionBinding] = field(default_factory=dict)
    feeds: tuple[Feed, ...] = ()
    alert_topic: str = "alerts"
    alert_events: tuple[str, ...] = ("failed", "stuck", "needs-help")

    @property
    def calls(self) -> dict[str, Call]:
        return {name: bound.call for name, bound in self.actions.items() if bound.call}

    @property
    def skills(self) -> dict[str, str]:
        """The dotted name of each action's Python code."""
        return {a: call.name.filled({}) for a, call in self.calls.items() if call.way is Way.SKILL}
