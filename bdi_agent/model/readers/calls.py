"""Reads an action's binding from the entries that have a say in it."""

import re
from collections.abc import Iterator
from typing import Any

from bdi_agent.model.declared.bindings import (
    ActionBinding,
    Call,
    Choice,
    Fields,
    Lesson,
    Reading,
    Text,
    Way,
)
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Parameter, is_variable
from bdi_agent.model.pddl.method_reader import infer_parameters
from bdi_agent.model.pddl.syntax import parse
from bdi_agent.model.readers.binding_text import BindingText
from bdi_agent.model.schema.bindings import ActionEntry

_ANSWERED = {"type", "patience", "success", "reports", "error", "codes", "on_error", "repeatable"}
_KEYS = {
    Way.ACTION: {"goal", "may_abort", *_ANSWERED},
    Way.SERVICE: {"request", *_ANSWERED},
    Way.TOPIC: {"message", "type", "patience", "qos", "every", "finally"},
    Way.SKILL: {"with", "on_error"},
    Way.DELEGATE: {"patience", "on_error", "repeatable"},
}
_FIELD_KEYS = {Way.ACTION: "goal", Way.SERVICE: "request", Way.TOPIC: "message", Way.SKILL: "with"}
_CALL_KEYS = frozenset(map(str, Way)).union(*_KEYS.values())
_WAITS = {"ask", "wait", "until"}
_DOTTED = re.compile(r"\w+(\.\w+)*[.:]\w+(\.\w+)*")
_DEFAULTS = ActionEntry()
_SHORTEST_PERIOD = 0.01


class Keys(dict[str, BindingText]):
    """Each key that is given, with the entry that has the last word on it."""

    def __init__(self, layers: list[BindingText]) -> None:
        for layer in layers:
            ways = [way for way in Way if way in layer.given]
            if len(ways) > 1:
                raise layer.error(f"give either `{ways[0]}` or `{ways[1]}`", ways[1])
            # Another way to do it, or another interface, shares nothing with the one below.
            only_waits = layer.given & _WAITS and not layer.entry.like
            if (ways[0] not in self or "type" in layer.given) if ways else only_waits:
                for key in (*_CALL_KEYS, *_WAITS, "answers"):
                    self.pop(key, None)
            self.update(dict.fromkeys(layer.given, layer))

    def value(self, key: str) -> Any:
        name = key if key in ActionEntry.model_fields else f"{key}_"
        return getattr(self[key].entry if key in self else _DEFAULTS, name)

    def fields(self, key: str) -> Fields:
        return self[key].fields(self.value(key), key) if key in self else Fields()


def read_binding(keys: Keys, variables: tuple[str, ...]) -> ActionBinding | None:
    """None if nothing says how the action is done."""
    way = next((way for way in Way if way in keys), None)
    for key in sorted((keys.keys() & _CALL_KEYS) - ({way, *_KEYS[way]} if way else set())):
        owners = " or ".join(f"`{owner}`" for owner in Way if key in _KEYS[owner])
        instead = _FIELD_KEYS.get(way) if way and key in _FIELD_KEYS.values() else None
        advice = f"write `{instead}`" if instead else "remove it" if way else "add one"
        raise keys[key].error(f"`{key}` goes with {owners}; {advice}", key)
    if "answers" in keys and "ask" not in keys:
        raise keys["answers"].error("`answers` needs a question; add `ask`", "answers")
    if keys.value("may_abort") and "success" not in keys:
        raise keys["may_abort"].error("say which result will do; add `success`", "may_abort")
    waits = keys.keys() & _WAITS
    if "every" in keys and not waits:
        raise keys["every"].error("say for how long it repeats; add `wait` or `until`", "every")
    if "every" in keys and keys.value("every") < _SHORTEST_PERIOD:
        raise keys["every"].error("the shortest period is 10ms", "every")
    if not way and not waits:
        return None
    asker = keys.get("ask")
    return ActionBinding(
        variables,
        _call(keys, way) if way else None,
        asker.text(asker.source("ask"), keys.value("ask").strip()) if asker else None,
        tuple(_choices(keys["answers"])) if "answers" in keys else (),
        keys.value("wait"),
        keys["until"].formula("until") if "until" in keys else None,
    )


def _call(keys: Keys, way: Way) -> Call:
    layer, key = keys[way], way.value
    interface = "bdi_agent/action/Skill" if way is Way.DELEGATE else ""
    if "type" in _KEYS[way]:
        if "type" not in keys:
            raise layer.error(f"add the {way}'s `type`, as PACKAGE/Name", key)
        interface = keys["type"].interface(way)
    if way is Way.SKILL and not _DOTTED.fullmatch(keys.value(key)):
        message = "expected a dotted name, such as my_package.skills.wave"
        raise InputError(layer.source(key).fault(0, message))
    coder = keys.get("error")
    return Call(
        way,
        Text((keys.value(key),)) if way is Way.SKILL else layer.ros_name(key),
        _signature(layer),
        layer.where(key),
        interface,
        keys.fields(_FIELD_KEYS.get(way, "")),
        keys.value("patience"),
        tuple(_tests(keys["success"])) if "success" in keys else (),
        tuple(_reports(keys["reports"])) if "reports" in keys else (),
        coder.field_path(coder.source("error")) if coder else (keys.value("error"),),
        keys.value("codes"),
        tuple(_lessons(keys["on_error"])) if "on_error" in keys else (),
        keys.value("qos"),
        keys.value("every"),
        keys.fields("finally") if "finally" in keys else None,
        keys.value("may_abort"),
        keys.value("repeatable"),
    )


def _signature(layer: BindingText) -> Fact:
    name = layer.location[1].lower().strip("() ").split()[0]
    return name, *layer.terms.values()


def _tests(layer: BindingText) -> Iterator[Reading]:
    alone = bool(layer.file.names(*layer.location, "success"))
    for at, entry in enumerate(layer.entry.success):
        yield layer.reading(entry, False, *(["success"] if alone else ["success", at]))


def _reports(layer: BindingText) -> Iterator[tuple[Fact, Reading]]:
    for key, entry in layer.entry.reports.items():
        with layer.faults.collected():
            fact = layer.fact(layer.key("reports", key))
            yield fact, layer.reading(entry, fact[0] in layer.model.functions, "reports", key)


def _lessons(layer: BindingText) -> Iterator[Lesson]:
    for code, entry in layer.entry.on_error.items():
        with layer.faults.collected():
            values = layer.assignments("on_error", code, "believe")
            yield Lesson(code, values, entry.for_, layer.where("on_error", code))


def _choices(layer: BindingText) -> Iterator[Choice]:
    for written in layer.entry.answers:
        with layer.faults.collected():
            answer = " ".join(written.lower().split())
            if not answer:
                raise layer.error("an answer needs a word", "answers", written)
            if not is_variable(answer):
                yield Choice(answer, (), layer.assignments("answers", written))
                continue
            if answer in layer.scope or answer in layer.terms.values():
                message = f"{answer} is the action's own; give the answer a new variable"
                raise layer.error(message, "answers", written)
            sources = layer.file.values(*layer.location, "answers", written)
            used = infer_parameters([item for s in sources for item in parse(s)], layer.model)
            parameter = next((p for p in used if p.name == answer), Parameter(answer))
            values = layer.knowing(parameter).assignments("answers", written)
            yield Choice(answer, parameter.types, values)
