"""Reads an agent's places, and gives its model their objects and facts."""

import os
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from bdi_agent.model.bounds import MOST_PLACES
from bdi_agent.model.declared.places import CAME_FROM, Detected, Place, Places
from bdi_agent.model.errors import InputError, unknown
from bdi_agent.model.facts import Fact, Value, show
from bdi_agent.model.fitting import has_fact, is_well_typed
from bdi_agent.model.formulas import Parameter
from bdi_agent.model.model import Model, Signatures
from bdi_agent.model.patterns import variables_of
from bdi_agent.model.pddl.syntax import Source, as_name, parse, parse_one
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.binding_text import ros_name_fault
from bdi_agent.model.readers.travel import DISTANCE, shifted_facts
from bdi_agent.model.readers.yaml_file import YamlFile
from bdi_agent.model.schema.places import PlaceEntry, PlacesFile

_USUAL_NAMES = ("robot-at", "robot_at", "at-robot", "at")
_SAME_ROOM = "same-room"


class WrittenPlace(NamedTuple):
    key: Source
    place: Place


def place_name(written: Source) -> str:
    words = parse(written)
    if len(words) != 1 or ";" in written.text or "," in written.text:
        raise InputError(written.fault(0, f"a place's name is one word, not '{written.text}'"))
    return str(as_name(words[0], "a place's name"))


def places_file(text: AgentText) -> Path | None:
    """The file that the agent names, which may not exist yet."""
    entry = text.content.places
    return text.path.parent / entry.file if entry and entry.file else None


def written_places(text: AgentText) -> dict[str, WrittenPlace]:
    """Those of the agent file, and then those of its places file."""
    entry, path = text.content.places, places_file(text)
    found = _listed(text.file, ("places", "named"), entry.named) if entry else []
    if path and os.path.isfile(path):
        file = YamlFile(path, PlacesFile)
        found += _listed(file, (), file.content.root)
    places: dict[str, WrittenPlace] = {}
    for written in found:
        name = place_name(written.key)
        if name in places:
            first = places[name].key
            message = f"'{name}' is already given at {first.name}:{first.line}; keep one"
            raise InputError(written.key.fault(0, message))
        if len(places) == MOST_PLACES:
            raise InputError(written.key.fault(0, f"there can be at most {MOST_PLACES} places"))
        places[name] = written
    return places


def _listed(
    file: YamlFile[Any], location: tuple[str, ...], entries: dict[str, PlaceEntry]
) -> list[WrittenPlace]:
    return [
        WrittenPlace(file.key(*location, key), Place(*entry.at, entry.facing, entry.room.lower()))
        for key, entry in entries.items()
    ]


def with_places(text: AgentText, model: Model) -> tuple[Model, Places | None]:
    """The model gains each place as an object, unless it has it already."""
    entry = text.content.places
    if entry is None:
        return model, None
    key = text.file.key("places")
    if (path := places_file(text)) and not os.path.isfile(path):
        advice = "check the name, or start it with `bdi place add NAME --here`"
        raise InputError(key.fault(0, f"there is no file {path}; {advice}"))
    at = _fact_of_place(text, model)
    types = next((v.types for v in variables_of(at, model).values()), ()) if at else ()
    kind = (entry.type or next(iter(types), "place" if model.types else "object")).lower()
    if kind not in (*model.types, "object"):
        problem = unknown("type", kind, model.types)
        raise InputError(key.fault(0, f"give the places' `at` fact or their `type`: {problem}"))
    written = written_places(text)
    between = place_name(text.file.value("places", "between")) if entry.between else ""
    names = [*written, *[between] * bool(between)]
    new = {name: (kind,) for name in names if name not in model.objects}
    model = replace(model, objects={**model.objects, **new})
    for name in names:
        if name not in model.objects_of(*types or (kind,)):
            message = f"'{name}' has type {model.objects[name][0]}, so it cannot be a place"
            raise InputError((written[name].key if name in written else key).fault(0, message))
    if between in written:
        raise InputError(written[between].key.fault(0, "the place `between` has no position"))
    start = (entry.start or "").lower()
    if start and start not in written:
        raise InputError(
            text.file.key("places", "start").fault(0, unknown("place", start, written))
        )
    if at and not between:
        if CAME_FROM in model.predicates or CAME_FROM in model.functions:
            raise InputError(key.fault(0, f"places bring their own '{CAME_FROM}'; rename yours"))
        model = replace(model, predicates={**model.predicates, CAME_FROM: model.predicates[at[0]]})
    named = {name: each.place for name, each in written.items()}
    return model, Places(named, at, entry.radius, between, start)


def _fact_of_place(text: AgentText, model: Model) -> Fact:
    assert text.content.places
    if text.content.places.at == "none":
        return ()
    if not text.content.places.at:
        for name in _USUAL_NAMES:
            if len(model.predicates.get(name, ())) == 1 and name not in model.derived:
                return name, "?place"
        if moved := shifted_facts(model):
            advice = f"add `at: {show(moved[0])}`, with only the place as a variable, or `at: none`"
            message = f"which fact says where the robot is? Under `places`, {advice}"
            raise InputError(text.file.key("places").fault(0, message))
        return ()
    source = text.file.value("places", "at")
    at = text.pattern(parse_one(source, "a fact"), "predicate", model.predicates, model)
    text.faults.raise_any()
    if len(variables_of(at, model)) != 1 or at[0] in model.derived:
        message = "expected a stored fact with one variable, as in (robot_at r2d2 ?place)"
        raise InputError(source.fault(0, message))
    return at


def layout_facts(places: Places | None, model: Model) -> dict[Fact, Value]:
    """The distance between each two places, and whether they share a room, if the model asks."""
    facts: dict[Fact, Value] = {}
    if places is None:
        return facts
    for (name, start), (other, end) in product(places.named.items(), repeat=2):
        if _fits((DISTANCE, name, other), model.functions, model):
            facts[DISTANCE, name, other] = round(start.distance(end.x, end.y), 2)
        same_room = (_SAME_ROOM, name, other)
        if start.room == end.room and _fits(same_room, model.predicates, model):
            facts[same_room] = True
    for name in places.named if places.between else ():
        if _fits((DISTANCE, places.between, name), model.functions, model):
            facts[DISTANCE, places.between, name] = 0.0
    return facts


def _fits(fact: Fact, signatures: Signatures, model: Model) -> bool:
    return fact[0] in signatures and has_fact(model, fact) and is_well_typed(model, fact)


def read_detections(text: AgentText, model: Model, places: Places | None) -> tuple[Detected, ...]:
    detected = []
    for key, entry in text.content.beliefs.items():
        if entry.detections:
            with text.faults.collected():
                detected.append(_detected(text, key, entry.detections, model, places))
    return tuple(detected)


def _detected(
    text: AgentText, key: str, source: str, model: Model, places: Places | None
) -> Detected:
    written = text.file.key("beliefs", key)
    if places is None:
        raise InputError(written.fault(0, "detections are told by place; add `places`"))
    pattern = text.pattern(parse_one(written, "a fact"), "predicate", model.predicates, model)
    text.faults.raise_any()
    variables = list(variables_of(pattern, model).values())
    if len(variables) != 2:
        message = f"detections need a fact of an object and a place, not {show(pattern)}"
        raise InputError(written.fault(0, message))
    if fault := ros_name_fault(source):
        raise InputError(text.file.value("beliefs", key, "detections").fault(0, fault))
    item, place = sorted(variables, key=lambda v: _share_of_places(v, places, model))
    return Detected(pattern, item.name, place.name, item.types[0], source)


def _share_of_places(variable: Parameter, places: Places, model: Model) -> float:
    objects = model.objects_of(*variable.types)
    return sum(name in places.named for name in objects) / max(len(objects), 1)
