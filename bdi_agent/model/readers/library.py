"""Reads an agent file's tasks, methods and tables into the one plan library."""

from dataclasses import replace

from bdi_agent.model.formulas import TRUE, Atom, free_variables
from bdi_agent.model.methods import NO_TASKS, Method, Row
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.formula_reader import FormulaReader
from bdi_agent.model.pddl.syntax import (
    Group,
    Item,
    Word,
    as_group,
    declared_twice,
    error_at,
    group_at,
    head_name,
    parse,
    parse_name,
    parse_one,
    word_at,
)
from bdi_agent.model.plans import Kind
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.bodies import BodyReader, with_subgoals
from bdi_agent.model.schema.agent import MethodEntry, RowEntry

_FORMULA_KEYS = {
    "task": ":task",
    "achieves": ":achieves",
    "context": ":precondition",
    "cleanup": ":cleanup",
}


def with_library(text: AgentText, model: Model) -> Model:
    for item in text.items("tasks"):
        with text.faults.collected():
            model = _with_task(as_group(item, "a task"), model, text)
    tables: dict[str, Atom] = {}
    for key in text.content.tables:
        with text.faults.collected():
            written = parse(text.file.key("tables", key))
            head = written[0] if written and isinstance(written[0], Group) else written
            model = _with_task(head, model, text)
            tables[key] = Atom((head.head, *(p.name for p in model.tasks[head.head])))
    # Until its rows are read, an empty row marks each table, so that calls of it are known.
    marks = tuple(Method("", NO_TASKS, head, row=Row.STOP) for head in tables.values())
    bodies = BodyReader(replace(model, methods=(*model.methods, *marks)), text.faults)
    methods = {method.name: method for method in model.methods}
    for key, entry in text.content.methods.items():
        with text.faults.collected():
            name = parse_name(text.file.key("methods", key))
            if name in methods:
                raise declared_twice(name, name)
            methods[name] = _method(text, key, name, entry, bodies)
    rows = []
    for key, call in tables.items():
        for at, row in enumerate(text.content.tables[key]):
            with text.faults.collected():
                rows.append(_row(text, key, at, call, row, bodies))
    every = (*methods.values(), *rows, *bodies.methods)
    return replace(model, tasks=bodies.model.tasks, methods=every)


def _with_task(task: Group, model: Model, text: AgentText) -> Model:
    name = str(head_name(task))
    if name in model.callables:
        raise declared_twice(task, name)
    parameters = FormulaReader(model, text.faults).parameters(task[1:])
    return replace(model, tasks={**model.tasks, name: parameters})


def _method(
    text: AgentText, key: str, name: Word, entry: MethodEntry, bodies: BodyReader
) -> Method:
    fields: dict[str, Item] = {
        keyword: parse_one(text.file.value("methods", key, field), "a formula")
        for field, keyword in _FORMULA_KEYS.items()
        if getattr(entry, field)
    }
    for utility in text.items("methods", key, "utility")[:1]:
        fields[":utility"] = utility
    if handler := text.items("methods", key, "on_failure"):
        fields[":on-failure"] = bodies.as_task(name, handler, list(fields.values()))
    method = bodies.method(name, fields, text.items("methods", key, "body"))
    if method.head.name in bodies.model.tables and method.task:
        raise error_at(fields[":task"], f"'{method.head.name}' is a table; give it a row instead")
    settled = free_variables(method.head) | free_variables(method.context)
    for variable in sorted(free_variables(method.cleanup) - settled):
        raise error_at(fields[":cleanup"], f"'{variable}' must be bound by the method's context")
    return replace(with_subgoals(method, bodies.model), supervised=True)


def _row(
    text: AgentText, key: str, at: int, call: Atom, row: RowEntry, bodies: BodyReader
) -> Method:
    place = parse(text.file.key("tables", key))
    fields: dict[str, Item] = {":task": group_at(place, *call.terms)}
    for field, keyword in (("when", ":precondition"), ("likeliest", ":likeliest")):
        if getattr(row, field):
            fields[keyword] = parse_one(text.file.value("tables", key, at, field), "a formula")
    steps = text.items("tables", key, at, "do")
    ending = Row.REPEAT
    for last in (Row.RETURN, Row.STOP):
        if steps and last not in bodies.model.callables and last in (steps[-1], *steps[-1][:1]):
            ending, steps = last, steps[:-1]
    name = word_at(place, f"{call.name}.{at + 1}")
    method = bodies.method(name, fields, steps)
    for written, step in zip(steps, method.body.subtasks, strict=False):
        acts = step.call is not None and step.call.name in bodies.model.actions
        if not acts and step.kind is Kind.SUBGOAL and (step.call or step.goal != TRUE):
            raise error_at(written, "a row may only act, call a table, wait, believe or disbelieve")
    if method.likeliest != TRUE and not isinstance(method.likeliest, Atom):
        raise error_at(fields[":likeliest"], "expected one fact")
    return replace(method, row=ending)
