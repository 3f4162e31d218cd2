"""Objects that come and go while the agent runs."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from bdi_agent.model.errors import InputError, unknown
from bdi_agent.model.formulas import TRUE, group
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.formula_reader import FormulaReader, typed_list
from bdi_agent.model.pddl.syntax import Faults, Group, Source, as_name, parse
from bdi_agent.model.pddl.writer import write_domain, write_problem


class TypedObject(NamedTuple):
    name: str
    type: str


def with_changed_objects(
    model: Model, added: Iterable[TypedObject], removed: Collection[str] = ()
) -> Model:
    """The next version of the model."""
    objects = {name: types for name, types in model.objects.items() if name not in removed}
    objects |= {name: (kind,) for name, kind in added}
    return replace(model, objects=objects, version=model.version + 1)


def read_new_objects(source: Source, model: Model) -> list[TypedObject]:
    """Those of a typed list that the model lacks."""
    faults = Faults()
    reader = FormulaReader(model, faults)
    new: dict[str, str] = {}
    for word, written in typed_list(parse(source)):
        name, (kind, *others) = str(as_name(word, "an object's name")), reader.types(written)
        if others or (model.types and not written):
            example = f"{name} - {next(iter(model.types), 'object')}"
            faults.add(word, f"give '{name}' one type, as in: {example}")
        elif name in model.objects:
            if name not in model.objects_of(kind):
                faults.add(word, f"'{name}' already has type {model.objects[name][0]}")
        elif new.setdefault(name, kind) != kind:
            faults.add(word, f"'{name}' is given two types; keep one")
    faults.raise_any()
    return [*map(TypedObject._make, new.items())]


def is_well_formed(candidate: TypedObject, model: Model) -> bool:
    """Whether a user could have added it, so that the model can still be written as PDDL."""
    try:
        return read_new_objects(Source("", " - ".join(candidate)), model) == [candidate]
    except InputError:
        return False


def read_removable(source: Source, model: Model) -> list[str]:
    faults = Faults()
    words = [as_name(item, "an object's name") for item in parse(source)]
    needed = set(_named_objects(model)) if words else set()
    for word in words:
        if word not in model.objects:
            faults.add(word, unknown("object", word, model.objects))
        elif word in needed:
            faults.add(word, f"'{word}' is named by the domain or the agent's rules, so it stays")
    faults.raise_any()
    return [*dict.fromkeys(map(str, words))]


def _named_objects(model: Model) -> Iterator[str]:
    """Read from the model's text, which leaves none of its parts out."""
    bare, knowledge = replace(model, objects={}, types={}), model.knowledge
    facts = [fact for sensed in model.sensed for fact in (sensed.pattern, sensed.sensed_by)]
    facts += [settings.pattern for settings in knowledge.settings]
    facts += [rule.conclusion for rule in knowledge.evidence]
    parts: list[object] = [model.pause_while, *(rule.condition for rule in knowledge.evidence)]
    for constraint in knowledge.constraints:
        facts += constraint.facts
        parts.append(constraint.guard)
    for demon in knowledge.demons:
        facts += (*(fact for fact, _ in demon.believes), *demon.retracts, *demon.tasks)
        parts += demon.condition, demon.goal
    for wish in (desire.wish for desire in model.desires):
        parts += wish.goal, wish.wanted_while, wish.trigger, wish.restore, wish.cleanup
    yield from (term for fact in facts for term in fact[1:])
    yield from _arguments(
        parse(Source("", group(write_domain(bare), write_problem(bare, (), TRUE), *parts)))
    )


def _arguments(call: Group) -> Iterator[str]:
    declares = call.head.startswith(":") or call.head in ("domain", "problem", "either")
    for at, item in enumerate(call):
        if isinstance(item, Group):
            yield from _arguments(item)
        elif not declares and at and call[at - 1] != "-":
            yield str(item)
