"""Reads what people write about other actors, in an agent file or to a running agent."""

import re
from dataclasses import replace

from bdi_agent.model.bounds import MOST_VIEW_NESTING
from bdi_agent.model.errors import InputError
from bdi_agent.model.formulas import conjunction
from bdi_agent.model.methods import Network, Subtask, sequence
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.domain_reader import read_domain
from bdi_agent.model.pddl.formula_reader import FormulaReader, scope_of
from bdi_agent.model.pddl.method_reader import call_step, infer_parameters
from bdi_agent.model.pddl.syntax import Faults, Source, and_parts, parse


def read_path(source: Source) -> str:
    """An actor's name, or the names of nested views joined by `/`."""
    names = source.text.strip().lower().split("/")
    if not all(re.fullmatch(r"\w[\w-]{0,63}", name) for name in names):
        advice = "expected a name such as mary, or john/mary for what John thinks Mary thinks"
        raise InputError(source.fault(0, advice))
    if len(names) > MOST_VIEW_NESTING:
        raise InputError(source.fault(0, f"views nest at most {MOST_VIEW_NESTING} deep"))
    return "/".join(names)


def read_wanted(source: Source, model: Model) -> Network:
    """Tasks, then a formula, as steps. A variable stands for any object."""
    faults = Faults()
    reader = FormulaReader(model, faults)
    items = [part for item in parse(source) for part in and_parts(item, "a goal")]
    if not items:
        raise InputError(source.fault(0, "the goal is empty; write a formula such as (on a b)"))
    variables = infer_parameters([*items], model)
    scope, steps, formulas = scope_of(variables), [], []
    for item in items:
        if model.is_call(item.head):
            steps.append(call_step(reader.call(item, scope, "task", model.callables), model))
        else:
            formulas.append(reader.formula(item, scope))
    faults.raise_any()
    steps += [Subtask(goal=conjunction(formulas))] * bool(formulas)
    return sequence(*steps, parameters=variables)


def with_own_actions(model: Model, domain: str) -> Model:
    if not domain:
        return model
    theirs = read_domain(Source("domain", domain, ours=True), Faults())
    return replace(model, actions={**model.actions, **theirs.actions})
