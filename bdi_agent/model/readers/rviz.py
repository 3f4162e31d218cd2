"""Reads an agent file's `rviz` section."""

import re

from bdi_agent.model.declared.rviz import THIS, TITLE_VARIABLE, WHERE, Order, RvizSpec, Support
from bdi_agent.model.errors import InputError
from bdi_agent.model.formulas import (
    Formula,
    Parameter,
    conjunction,
    free_variables,
    literal,
)
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.formula_reader import FormulaReader, scope_of
from bdi_agent.model.pddl.method_reader import infer_parameters
from bdi_agent.model.pddl.syntax import Group, Item, error_at
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.rules import RuleText
from bdi_agent.model.schema.rviz import OrderEntry


def read_rviz(text: AgentText, model: Model) -> RvizSpec:
    entry = text.content.rviz
    menu, labels, tools = [], [], {}
    for title, written in (entry.menu or {}).items():
        with text.faults.collected():
            menu.append(_order(text, model, written, title, "menu", title))
    for key, tool in (("goal_tool", entry.goal_tool), ("clicked_point", entry.clicked_point)):
        if tool:
            with text.faults.collected():
                tools[key] = _order(text, model, tool, "", key)
    for item in text.items("rviz", "labels"):
        with text.faults.collected():
            scope = scope_of(_variables(item, model, THIS))
            labels.append(FormulaReader(model, text.faults).atom(item, scope))
    return RvizSpec(
        None if entry.menu is None else tuple(menu),
        tools.get("goal_tool"),
        tools.get("clicked_point"),
        entry.reach,
        None if entry.lies_at is None else _supports(text, model, "lies_at", THIS, WHERE),
        _supports(text, model, "carried", THIS),
        tuple(labels),
        entry.fade_after,
    )


def _supports(text: AgentText, model: Model, key: str, *names: str) -> tuple[Support, ...]:
    supports = []
    for item in text.items("rviz", key):
        with text.faults.collected():
            variables = _variables(item, model, *names)
            condition = FormulaReader(model, text.faults).formula(item, scope_of(variables))
            supports.append(Support(variables, condition))
    return tuple(supports)


def _variables(item: Item, model: Model, *names: str) -> tuple[Parameter, ...]:
    variables = infer_parameters([item], model)
    if {variable.name for variable in variables} != set(names):
        raise error_at(item, f"use {' and '.join(names)} here, and no other free variable")
    return variables


def _order(text: AgentText, model: Model, entry: OrderEntry, title: str, *location: str) -> Order:
    def refuse(message: str) -> InputError:
        return InputError(text.file.key("rviz", *location).fault(0, message))

    rule = RuleText(text, model, ("rviz", *location), "achieve", "tell")
    achieve = tuple(_aim(part, rule) for part in rule.parts["achieve"])
    tell = tuple(literal(f, bool(holds)) for f, holds in map(rule.assignment, rule.parts["tell"]))
    if bool(achieve) == bool(tell):
        raise refuse("give this exactly one of: achieve, tell")
    if THIS not in rule.scope:
        raise refuse(f"use {THIS} for the object that is clicked, as in: when: (= {THIS} NAME)")
    named = set(re.findall(TITLE_VARIABLE, title.lower()))
    if strangers := named - rule.scope.keys():
        raise refuse(f"the title names {min(strangers)}, which the entry does not use")
    if unsettled := free_variables(conjunction((*achieve, *tell))) - named - {THIS}:
        advice = "name it in the title" if title else f"only {THIS} is known here"
        raise refuse(f"nothing says which object {min(unsettled)} is; {advice}")
    return Order(title, rule.variables, rule.condition, achieve, tell, entry.priority)


def _aim(written: Group, rule: RuleText) -> Formula:
    model = rule.reader.model
    if model.is_call(written.head):
        return rule.reader.call(written, rule.scope, "task", model.callables)
    return rule.formula(written)
