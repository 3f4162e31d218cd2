"""Reads an agent file's tasks and methods."""

from dataclasses import replace

from bdi_agent.model.agent_text import AgentText
from bdi_agent.model.formulas import Parameter, group
from bdi_agent.model.methods import Method
from bdi_agent.model.model import Model, Signatures
from bdi_agent.model.pddl.formula_reader import FormulaReader
from bdi_agent.model.pddl.method_reader import callables, infer_parameters, read_method
from bdi_agent.model.pddl.syntax import (
    Item,
    Source,
    as_group,
    as_name,
    error_at,
    parse,
    parse_one,
    word_at,
)


def with_library(text: AgentText, model: Model) -> Model:
    model = replace(model, tasks={**model.tasks, **_tasks(text, model)})
    return replace(model, methods=(*model.methods, *_methods(text, model)))


def _tasks(text: AgentText, model: Model) -> Signatures:
    tasks: dict[str, tuple[Parameter, ...]] = {}
    for item in text.items("tasks"):
        with text.faults.collected():
            task = as_group(item, "a task")
            name = str(as_name(task[0] if task else task, "the task's name"))
            if name in tasks or name in callables(model):
                raise error_at(task, f"'{name}' is declared twice; rename or remove one")
            tasks[name] = FormulaReader(model, text.faults).parameters(task[1:])
    return tasks


def _methods(text: AgentText, model: Model) -> list[Method]:
    methods: dict[str, Method] = {}
    keys = {"task": ":task", "achieves": ":achieves", "context": ":precondition"}
    for key, entry in text.content.methods.items():
        with text.faults.collected():
            written = parse(text.file.key("methods", key))
            name = as_name(written[0] if len(written) == 1 else written, "one word as a name")
            if name in methods or any(name == other.name for other in model.methods):
                raise error_at(name, f"'{name}' is declared twice; rename or remove one")
            fields: dict[str, Item] = {
                keyword: parse_one(text.file.value("methods", key, field), "a formula")
                for field, keyword in keys.items()
                if getattr(entry, field)
            }
            for utility in text.items("methods", key, "utility")[:1]:
                fields[":utility"] = utility
            written[:] = [word_at(name, "and"), *text.items("methods", key, "body")]
            fields[":ordered-subtasks"] = written
            variables = infer_parameters(list(fields.values()), model)
            fields[":parameters"] = parse_one(Source("", group(*variables)), "variables")
            methods[name] = read_method(name, fields, FormulaReader(model, text.faults))
    return list(methods.values())
