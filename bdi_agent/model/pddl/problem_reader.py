"""Reads problems, and the goals, facts and calls that users type."""

from collections.abc import Iterable
from dataclasses import replace

from bdi_agent.model.effort import check_effort
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Arithmetic, Expression, Formula, atoms, conjunction
from bdi_agent.model.methods import NO_TASKS, Network, Subtask, sequence
from bdi_agent.model.model import STATED, TOTAL_COST, TOTAL_TIME, Model, Problem, Timed
from bdi_agent.model.pddl.domain_reader import read_definition, read_domain
from bdi_agent.model.pddl.formula_reader import FormulaReader, is_number, read_number
from bdi_agent.model.pddl.method_reader import NETWORK_KEYS, call_step, read_network
from bdi_agent.model.pddl.syntax import (
    Faults,
    Group,
    Item,
    Source,
    and_parts,
    error_at,
    keywords,
    operands,
    parse,
    parse_one,
)

_SECTIONS = (":domain", ":requirements", ":objects", ":htn", ":init", ":goal", ":metric", ":length")


def read_problem(domain: Source, problem: Source, strict: bool = False) -> Problem:
    faults = Faults(strict)
    with faults.collected():
        _, sections = read_definition(problem, "problem", _SECTIONS, faults)
        model = read_domain(domain, faults, [section[1:] for section in sections[":objects"]])
        for key in (":htn", ":goal", ":metric"):
            for extra in sections[key][1:]:
                faults.add(extra, f"{key} stands twice; merge the two")
        # A problem may set and minimise a cost that its domain never mentions.
        lenient = replace(model, functions={TOTAL_COST[0]: (), **model.functions})
        reader = FormulaReader(lenient, faults)
        timed: list[Timed] = []
        facts = read_assignments((i for s in sections[":init"] for i in s[1:]), reader, timed)
        if TOTAL_COST[0] not in model.functions:
            facts.pop(TOTAL_COST, None)
        goal = conjunction(reader.formula(item, {}) for s in sections[":goal"] for item in s[1:])
        tasks = NO_TASKS
        for section in sections[":htn"]:
            tasks = read_network(keywords(section[1:], NETWORK_KEYS), reader)
        if not sections[":goal"] and not sections[":htn"]:
            faults.found.append(problem.fault(0, "the problem has no goal; add (:goal ...)"))
        metric = next((_metric(s, model, faults) for s in sections[":metric"] if s[1:]), None)
    faults.raise_any()
    model = replace(model, timed=tuple(sorted(timed, key=lambda t: t.time)), metric=metric)
    used = (*facts, *(atom.terms for atom in atoms(goal)))
    return Problem(_with_types_from_use(model, used), facts, goal, tasks)


def _with_types_from_use(model: Model, facts: Iterable[Fact]) -> Model:
    """An object declared without a type has those that the facts about it call for."""
    untyped = {name for name, types in model.objects.items() if types == ("object",)}
    found: dict[str, dict[str, None]] = {}
    for fact in facts if untyped and model.types else ():
        for name, parameter in zip(fact[1:], model.fact_signatures.get(fact[0], ()), strict=False):
            if name in untyped and len(parameter.types) == 1 and parameter.types != ("object",):
                found.setdefault(name, {})[parameter.types[0]] = None
    typed = {name: tuple(types) for name, types in found.items()}
    return replace(model, objects={**model.objects, **typed}) if typed else model


def _metric(section: Group, model: Model, faults: Faults) -> Expression | None:
    direction, measure = operands(section, "minimize", "EXPRESSION")
    if direction not in ("minimize", "maximize"):
        raise error_at(direction, "expected 'minimize' or 'maximize'")
    if measure == list(TOTAL_COST) and TOTAL_COST[0] not in model.functions:
        return None
    clocked = replace(model, functions={TOTAL_TIME[0]: (), **model.functions})
    expression = FormulaReader(clocked, faults).expression(measure, {})
    return expression if direction == "minimize" else Arithmetic("-", (expression,))


def read_assignments(
    items: Iterable[Item], reader: FormulaReader, timed: list[Timed] | None = None
) -> dict[Fact, Value]:
    """Facts, `(not FACT)`, `(unknown FACT)` and `(= FLUENT N)`; `(at TIME ...)` into `timed`."""
    values: dict[Fact, Value] = {}
    for written in items:
        with reader.faults.collected():
            for item in and_parts(written, "a fact"):
                at_a_time = item.head == "at" and len(item) == 3 and is_number(item[1])
                if timed is not None and at_a_time and isinstance(item[2], Group):
                    timed.append(Timed(read_number(item[1]), *_assignment(item[2], reader)))
                    continue
                fact, value = _assignment(item, reader)
                if values.setdefault(fact, value) != value:
                    raise error_at(item, "this contradicts an earlier fact; remove one")
    return values


def _assignment(item: Group, reader: FormulaReader) -> tuple[Fact, Value]:
    model = reader.model
    if item.head == "=":
        fluent, value = operands(item, "(FUNCTION)", "NUMBER")
        return reader.fluent(fluent, {}).terms, read_number(value)
    holds: Value = True
    inner: Item = item
    if item.head in ("not", "unknown") and item.head not in model.predicates:
        holds = False if item.head == "not" else None
        (inner,) = operands(item, "(FACT)")
        if holds is None and isinstance(inner, Group) and inner.head in model.functions:
            return reader.fluent(inner, {}).terms, None
    atom = reader.atom(inner, {})
    stated = model.predicates.get(STATED + atom.name)
    if stated is not None and len(stated) == len(atom.terms) - 1:
        return (STATED + atom.name, *atom.terms[1:]), holds
    if atom.name in model.derived:
        raise error_at(inner, f"'{atom.name}' is derived; give the facts that its rule reads")
    return atom.terms, holds


def read_facts(source: Source, model: Model) -> dict[Fact, Value]:
    faults = Faults()
    values = read_assignments(parse(source), FormulaReader(model, faults))
    faults.raise_any()
    return values


def read_goal(source: Source, model: Model) -> tuple[Formula, Network]:
    """What a user asks for: formulas that must all hold at the end, and tasks to do in order."""
    faults = Faults()
    reader = FormulaReader(model, faults)
    whole = parse(source)
    items = [part for item in whole for part in and_parts(item, "a goal")]
    if not any(whole):
        faults.found.append(source.fault(0, "the goal is empty; write a formula such as (on a b)"))
    formulas, tasks = [], []
    network = NO_TASKS
    for item in items:
        with faults.collected():
            if item.head == ":htn":
                network = read_network(keywords(item[1:], NETWORK_KEYS), reader)
            elif model.is_call(item.head):
                tasks.append(call_step(reader.call(item, {}, "task", model.callables), model))
            else:
                formulas.append(reader.formula(item, {}))
    if tasks and network.subtasks:
        faults.found.append(source.fault(0, "put every task inside the (:htn ...), or none"))
    faults.raise_any()
    for formula in (*formulas, network.constraints, *(step.goal for step in network.subtasks)):
        check_effort(formula, model, source)
    if tasks and formulas:
        # Unlike the tasks of an (:htn ...), these need not reach the goal by themselves.
        tasks.append(Subtask(goal=conjunction(formulas)))
    return conjunction(formulas), sequence(*tasks) if tasks else network


def read_condition(source: Source, model: Model) -> Formula:
    """A goal without tasks."""
    condition, tasks = read_goal(source, model)
    if tasks.subtasks:
        raise InputError(source.fault(0, "expected a formula here, not a task"))
    return condition


def read_call(source: Source, model: Model) -> Fact:
    """A ground call of one of the model's actions."""
    faults = Faults()
    call = FormulaReader(model, faults).call(
        parse_one(source, "an action"), {}, "action", model.action_signatures
    )
    faults.raise_any()
    return call.terms
