"""The sections of a lesson that declare names: types, objects, predicates and tasks."""

from dataclasses import replace
from typing import Any

from bdi_agent.model.amendments import widened
from bdi_agent.model.declared.knowledge import BeliefSettings, Sensed
from bdi_agent.model.formulas import Atom, Parameter
from bdi_agent.model.model import STATED, Model, Rule
from bdi_agent.model.pddl.domain_reader import with_objects
from bdi_agent.model.pddl.formula_reader import FormulaReader, typed_list
from bdi_agent.model.pddl.syntax import (
    Group,
    Word,
    as_group,
    as_name,
    error_at,
    head_name,
    keywords,
    word_at,
)


def section_name(section: Group) -> Word:
    return as_name(section[1] if len(section) > 1 else section, "a name")


def with_types(section: Group, reader: FormulaReader) -> Model:
    model = reader.model
    for word, parents in typed_list(section[1:]):
        name = str(as_name(word, "a type"))
        above = [str(as_name(parent, "a type")) for parent in parents if parent != "object"]
        if name in model.supertypes(*above):
            raise error_at(word, f"'{name}' would be a kind of itself")
        known = (kind for kind in model.types.get(name, ()) if kind != "object")
        types = {**dict.fromkeys(above, ("object",)), **model.types}
        types[name] = tuple(dict.fromkeys((*known, *above))) or ("object",)
        model = replace(model, types=types)
    return model


def with_constants(section: Group, reader: FormulaReader) -> Model:
    return with_objects(reader.model, [section[1:]], reader.faults)


def with_predicates(section: Group, reader: FormulaReader) -> Model:
    model = reader.model
    for item in section[1:]:
        declared = as_group(item, "a predicate")
        name = head_name(declared)
        model = _declared(model, name, reader.parameters(declared[1:]))
    return model


def _declared(model: Model, word: Word, parameters: tuple[Parameter, ...]) -> Model:
    name = str(word)
    if name in model.functions:
        raise error_at(word, f"'{name}' is already a function")
    if name not in model.predicates:
        pattern = (name, *(parameter.name for parameter in parameters))
        settings = (*model.knowledge.settings, BeliefSettings(pattern, assume=False))
        return replace(
            knowing(model, settings=settings),
            predicates={**model.predicates, name: parameters},
            sensed=(*model.sensed, Sensed(pattern, observed=False)),
        )
    wider = widened_signature(model.predicates[name], parameters, word, model)
    model = replace(model, predicates={**model.predicates, name: wider})
    return with_stated(model, word, wider) if STATED + name in model.predicates else model


def widened_signature(
    known: tuple[Parameter, ...], more: tuple[Parameter, ...], name: Word, model: Model
) -> tuple[Parameter, ...]:
    if len(known) != len(more):
        raise error_at(name, f"'{name}' takes {len(known)} arguments, not {len(more)}")
    return tuple(widened(old, new.types, model) for old, new in zip(known, more, strict=True))


def with_stated(model: Model, name: Word, parameters: tuple[Parameter, ...]) -> Model:
    """Let a derived predicate also be told, and changed by actions."""
    fact = Atom((STATED + name, *(parameter.name for parameter in parameters)))
    model = _declared(model, word_at(name, fact.name), parameters)
    others = (r for r in model.rules if not (isinstance(r.body, Atom) and r.body.name == fact.name))
    rules = (*others, Rule(str(name), parameters, fact))
    return replace(model, predicates={**model.predicates, str(name): parameters}, rules=rules)


def with_task(section: Group, reader: FormulaReader) -> Model:
    model, name = reader.model, section_name(section)
    parameters = reader.variables(keywords(section[2:], (":parameters",)).get(":parameters"))
    if name in model.tasks:
        parameters = widened_signature(model.tasks[name], parameters, name, model)
    elif name in model.callables:
        raise error_at(name, f"'{name}' is already an action")
    return replace(model, tasks={**model.tasks, str(name): parameters})


def knowing(model: Model, **changes: Any) -> Model:
    return replace(model, knowledge=replace(model.knowledge, **changes))
