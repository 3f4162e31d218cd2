"""Reads an agent file's predicates, and how the facts of each pattern are known."""

from dataclasses import replace
from typing import Any, NamedTuple

from bdi_agent.model.declared.knowledge import BeliefSettings, Constraint, Knowledge, Sensed
from bdi_agent.model.errors import InputError, unknown
from bdi_agent.model.facts import Fact, Value, show
from bdi_agent.model.formulas import Atom, is_variable
from bdi_agent.model.graphs import grouped
from bdi_agent.model.model import Model
from bdi_agent.model.patterns import covers, variables_of
from bdi_agent.model.pddl.formula_reader import FormulaReader, read_number
from bdi_agent.model.pddl.syntax import (
    Group,
    Source,
    as_group,
    declared_twice,
    error_at,
    head_name,
    parse,
    parse_one,
)
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.rules import with_rules

_SETTINGS = [name for name in BeliefSettings._fields if name != "pattern"]
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class _Entry(NamedTuple):
    key: str
    written: Group
    pattern: Fact
    given: dict[str, Any]
    """The keys that it sets itself."""

    @property
    def generality(self) -> int:
        return len(set(filter(is_variable, self.pattern)))


def with_knowledge(text: AgentText, model: Model) -> Model:
    model = with_rules(text, _with_predicates(text, model))
    entries: list[_Entry] = []
    for key in text.content.beliefs:
        with text.faults.collected():
            entries.append(_entry(text, key, model))
    widest_first = sorted(entries, key=lambda entry: -entry.generality)
    named = grouped((entry.pattern[0], entry) for entry in widest_first)
    sensed, settings, constraints = [], {}, []
    for entry in entries:
        with text.faults.collected():
            namesakes = named[entry.pattern[0]]
            wider = [e for e in namesakes if e is not entry and covers(e.pattern, entry.pattern)]
            keys = {key: value for e in (*wider, entry) for key, value in e.given.items()}
            kind = _kind(entry, keys)
            only_adjusts = wider and entry.given and not entry.given.keys() & {"kind", "sensed_by"}
            if kind != "closed" and not only_adjusts:
                sensed.append(Sensed(entry.pattern, _action(text, entry, model), kind == "sensed"))
            if keys.keys() & _SETTINGS:
                settings[entry.key] = _settings(entry, keys, model)
            constraints += [
                _one(text, entry, name.lower(), model) for name in entry.given.get("one", ())
            ]
    narrowest_first = sorted(entries, key=lambda entry: entry.generality)
    ordered = tuple(settings[entry.key] for entry in narrowest_first if entry.key in settings)
    return replace(model, sensed=tuple(sensed), knowledge=Knowledge(ordered, tuple(constraints)))


def _with_predicates(text: AgentText, model: Model) -> Model:
    predicates = dict(model.predicates)
    for item in text.items("predicates"):
        with text.faults.collected():
            declared = as_group(item, "a predicate")
            name = str(head_name(declared, "the predicate's name"))
            if name in predicates or name in model.functions:
                raise declared_twice(declared, name)
            predicates[name] = FormulaReader(model, text.faults).parameters(declared[1:])
    return replace(model, predicates=predicates)


def _entry(text: AgentText, key: str, model: Model) -> _Entry:
    written = parse_one(text.file.key("beliefs", key), "a fact")
    pattern = text.pattern(written, "predicate", model.fact_signatures, model)
    if pattern[0] in model.derived:
        raise error_at(written, f"'{pattern[0]}' is derived; sense what its rule reads")
    given = text.content.beliefs[key].model_dump(exclude_unset=True)
    if "assume" in given:
        source = text.file.value("beliefs", key, "assume")
        given["assume"] = assumed_value(source, numeric=pattern[0] in model.functions)
    return _Entry(key, written, pattern, given)


def assumed_value(source: Source, numeric: bool) -> Value:
    words = parse(source)
    if numeric:
        return read_number(words[0] if len(words) == 1 else words)
    if source.text.lower() not in _TRUTHS:
        raise InputError(source.fault(0, f"expected true or false, but found '{source.text}'"))
    return _TRUTHS[source.text.lower()]


def _kind(entry: _Entry, keys: dict[str, Any]) -> str:
    usual = "open" if "prior" in keys and "sensed_by" not in keys else "sensed"
    kind: str = keys.get("kind", usual)
    if "sensed_by" in entry.given and kind != "sensed":
        raise error_at(entry.written, f"a fact with `sensed_by` is sensed; remove `kind: {kind}`")
    if "prior" in keys and kind == "closed":
        raise error_at(entry.written, "a closed fact is never in doubt; remove `prior` or `kind`")
    return kind


def _action(text: AgentText, entry: _Entry, model: Model) -> Fact:
    if "sensed_by" not in entry.given:
        return ()
    call = parse_one(text.file.value("beliefs", entry.key, "sensed_by"), "an action")
    return text.pattern(call, "action", model.action_signatures, model)


def _settings(entry: _Entry, keys: dict[str, Any], model: Model) -> BeliefSettings:
    settings = BeliefSettings(entry.pattern, **{k: keys[k] for k in _SETTINGS if k in keys})
    if settings.prior and entry.pattern[0] in model.functions:
        raise error_at(entry.written, "a number cannot have a `prior`; remove it")
    if not settings.prior and keys.keys() & {"true_above", "false_below"}:
        raise error_at(entry.written, "a threshold needs a probability; add a `prior`")
    if settings.false_below > settings.true_above:
        raise error_at(entry.written, "`false_below` is above `true_above`; swap them")
    return settings


def _one(text: AgentText, entry: _Entry, name: str, model: Model) -> Constraint:
    variables = variables_of(entry.pattern, model)
    place = text.file.key("beliefs", entry.key, "one")
    if entry.pattern[0] in model.functions:
        raise InputError(place.fault(0, "a function has one value anyway; remove `one`"))
    if name not in variables:
        raise InputError(place.fault(0, unknown("variable", name, variables)))
    other = variables[name]._replace(name=f"{max(variables, key=len)}-other")
    rival = Atom(entry.pattern).ground({name: other.name})
    title = f"one {name} in {show(entry.pattern)}"
    return Constraint(title, (*variables.values(), other), (entry.pattern, rival))
