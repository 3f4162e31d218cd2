"""Reads how an agent file rigs the built-in world."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from bdi_agent.model.declared.rigging import Drift, Rigging, Schedule, SkillFault, WorldEvent
from bdi_agent.model.errors import InputError, unknown
from bdi_agent.model.facts import Assignment, Fact
from bdi_agent.model.formulas import Formula, Parameter, Quantified, conjunction, is_variable
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.domain_reader import read_domain
from bdi_agent.model.pddl.formula_reader import FormulaReader, read_number, scope_of
from bdi_agent.model.pddl.method_reader import infer_parameters
from bdi_agent.model.pddl.syntax import (
    Group,
    Item,
    and_parts,
    error_at,
    operands,
    parse,
    parse_name,
    parse_one,
    read_source,
)
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.schema.rigging import EventEntry, FaultEntry

Read = TypeVar("Read")


def read_true_domain(text: AgentText, model: Model) -> Model:
    """The agent's model, with all that the world's own domain adds or puts otherwise."""
    path = text.beside("simulation", "domain")
    own = read_domain(read_source(path), text.faults)
    ours = {**model.fact_signatures, **model.action_signatures}
    theirs = {**own.fact_signatures, **own.action_signatures}
    misfits = [name for name in theirs if len(ours.get(name, theirs[name])) != len(theirs[name])]
    misfits += [name for name in own.objects if name not in model.objects]
    if misfits:
        message = f"'{misfits[0]}' in {path.name} must be declared as the agent has it"
        raise InputError(text.file.value("simulation", "domain").fault(0, message))
    return replace(
        model,
        types={**own.types, **model.types},
        predicates={**own.predicates, **model.predicates},
        functions={**own.functions, **model.functions},
        rules=(*(rule for rule in model.rules if rule.predicate not in own.derived), *own.rules),
        actions={**model.actions, **own.actions},
    )


def read_rigging(text: AgentText, world: Model, others: Model) -> Rigging:
    entry = text.content.simulation

    def each(count: int, read: Callable[[int], Read]) -> Iterator[Read]:
        for at in range(count):
            with text.faults.collected():
                yield read(at)

    theirs = replace(world, actions=others.actions)
    return Rigging(
        world if entry.domain else None,
        tuple(each(len(entry.events), lambda at: _event(text, at, theirs))),
        tuple(each(len(entry.faults), lambda at: _fault(text, at, world))),
        tuple(each(len(entry.drift), lambda at: _drift(text, at, world))),
        _condition(text, text.items("simulation", "always"), world, ()),
        entry.pace == "takes",
        entry.refusals == "silent",
        tuple(_slippery(text, name, world) for name in entry.slippery),
    )


def _slippery(text: AgentText, name: str, model: Model) -> tuple[str, float]:
    if name.lower() not in model.objects:
        message = unknown("object", name, model.objects)
        raise InputError(text.file.key("simulation", "slippery", name).fault(0, message))
    times = text.content.simulation.slippery[name]
    return name.lower(), math.inf if times == "always" else int(times)


def _event(text: AgentText, at: int, model: Model) -> WorldEvent:
    place, entry = ("simulation", "events", at), text.content.simulation.events[at]
    when, do = text.items(*place, "when"), text.items(*place, "do")
    sets = [part for item in text.items(*place, "set") for part in and_parts(item, "a fact")]
    schedule = _schedule(text, place, entry)
    if not (do or sets):
        raise _error(text, place, "this event does nothing; add `do` or `set`")
    if not (schedule or when):
        raise _error(text, place, "say when it happens: `at`, `every`, `about_every` or `when`")
    variables = infer_parameters([*when, *do, *sets], model)
    in_condition = {variable.name for variable in infer_parameters(when, model)}
    reader, scope = FormulaReader(model, text.faults), scope_of(variables)
    actor = ""
    if entry.by:
        actor = parse_name(text.file.value(*place, "by"))
        if actor == "robot":
            raise error_at(actor, "'robot' is the agent itself; give this actor another name")
    return WorldEvent(
        schedule,
        _condition(text, when, model, variables),
        tuple(variable for variable in variables if variable.name in in_condition),
        variables,
        tuple(reader.call(call, scope, "action", model.action_signatures).terms for call in do),
        tuple(_change(fact, reader, variables) for fact in sets),
        entry.after,
        entry.chance,
        entry.times,
        str(actor),
        entry.seen,
    )


def _change(written: Group, reader: FormulaReader, variables: tuple[Parameter, ...]) -> Assignment:
    scope = scope_of(variables)
    if written.head == "=":
        fluent, value = operands(written, "(FUNCTION)", "NUMBER")
        return Assignment(reader.fluent(fluent, scope).terms, read_number(value))
    holds = written.head != "not"
    atom = reader.atom(written if holds else operands(written, "(FACT)")[0], scope)
    if atom.name in reader.model.derived:
        raise error_at(written, f"'{atom.name}' is derived; set the facts that its rule reads")
    return Assignment(atom.terms, holds)


def _fault(text: AgentText, at: int, model: Model) -> SkillFault:
    place, entry = ("simulation", "faults", at), text.content.simulation.faults[at]
    sources = text.file.values(*place, "action")
    written = [item for s in sources for item in parse(s._replace(text=s.text.replace(",", " ")))]
    if not written:
        raise _error(text, place, "name the `action` that goes wrong")
    patterns = tuple(_pattern(text, item, model) for item in written)
    when = text.items(*place, "when")
    variables = infer_parameters(when, model)
    condition = _condition(text, when, model, variables)
    given = set.intersection(*(set(filter(is_variable, pattern)) for pattern in patterns))
    if own := tuple(variable for variable in variables if variable.name not in given):
        condition = Quantified(False, own, condition)
    schedule = _schedule(text, place, entry) or Schedule(0.0)
    if schedule.period and not entry.for_:
        raise _error(text, place, "a fault that comes back needs `for`, to say how long it lasts")
    return SkillFault(
        patterns, entry.how, condition, schedule, entry.for_, entry.chance, entry.times
    )


def _pattern(text: AgentText, written: Item, model: Model) -> Fact:
    if isinstance(written, Group):
        return text.pattern(written, "action", model.action_signatures, model)
    if written not in model.actions:
        raise error_at(written, unknown("action", written, model.actions))
    # These variables cannot be written in PDDL, so no condition names them by accident.
    return str(written), *(f"? {name}" for name in model.actions[written].variables)


def _drift(text: AgentText, at: int, model: Model) -> Drift:
    place, entry = ("simulation", "drift", at), text.content.simulation.drift[at]
    written = parse_one(text.file.value(*place, "of"), "a function")
    fluent = FormulaReader(model, text.faults).fluent(written, {})
    condition = _condition(text, text.items(*place, "while"), model, ())
    return Drift(fluent.terms, entry.by / entry.per, condition, entry.stop_at)


def _schedule(
    text: AgentText, place: tuple[str, str, int], entry: EventEntry | FaultEntry
) -> Schedule | None:
    if entry.every and entry.about_every:
        raise _error(text, place, "give `every` or `about_every`, not both")
    period = entry.every or entry.about_every or 0.0
    if entry.at is None and not period:
        return None
    return Schedule(entry.at, period, irregular=bool(entry.about_every))


def _condition(
    text: AgentText, written: list[Item], model: Model, variables: tuple[Parameter, ...]
) -> Formula:
    reader = FormulaReader(model, text.faults)
    return conjunction(reader.formula(item, scope_of(variables)) for item in written)


def _error(text: AgentText, place: tuple[str, str, int], message: str) -> InputError:
    """At the entry's first key, or at its list if it has none."""
    keys = text.file.names(*place)
    written = text.file.key(*place, keys[0]) if keys else text.file.key(*place[:-1])
    return InputError(written.fault(0, message))
