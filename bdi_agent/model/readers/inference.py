"""Reads an agent file's constraints, demons and rules of evidence."""

from dataclasses import replace

from bdi_agent.model.declared.knowledge import Constraint, Demon, Evidence
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import show
from bdi_agent.model.formulas import (
    conjunction,
)
from bdi_agent.model.implications import constraint_against
from bdi_agent.model.model import Model
from bdi_agent.model.patterns import overlap
from bdi_agent.model.pddl.syntax import (
    declared_twice,
    error_at,
    operands,
    parse_name,
    parse_one,
)
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.rules import RuleText
from bdi_agent.model.strata import stratify


def with_inference(text: AgentText, model: Model) -> Model:
    constraints = list(model.knowledge.constraints)
    demons: dict[str, Demon] = {}
    evidence: dict[str, Evidence] = {}
    for key, name in _names(text, "constraints").items():
        with text.faults.collected():
            constraints += _constraints(text, key, name, model)
    for key, name in _names(text, "demons").items():
        with text.faults.collected():
            demons[key] = _demon(text, key, name, model)
    for key, name in _names(text, "evidence").items():
        with text.faults.collected():
            evidence[key] = _evidence(text, key, name, model)
    knowledge = replace(
        model.knowledge,
        constraints=tuple(constraints),
        demons=tuple(demons.values()),
        evidence=tuple(evidence.values()),
    )
    model = replace(model, knowledge=knowledge)
    for rule, name in stratify(model).vicious:
        section = "demons" if isinstance(rule, Demon) else "evidence"
        key = next(k for k, other in (*demons.items(), *evidence.items()) if other is rule)
        through = "a negation or a probability" if section == "demons" else "a chain of rules"
        message = f"'{rule.name}' feeds its own condition '{name}' through {through}"
        place = text.file.value(section, key, "when")
        text.faults.found.append(place.fault(0, f"{message}; break that cycle"))
    return model


def _names(text: AgentText, section: str) -> dict[str, str]:
    """The name that each sound key of a section stands for."""
    keys: dict[str, str] = {}
    for key in getattr(text.content, section):
        with text.faults.collected():
            name = parse_name(text.file.key(section, key))
            if keys.setdefault(str(name), key) != key:
                raise declared_twice(name, name)
    return {key: name for name, key in keys.items()}


def _constraints(text: AgentText, key: str, name: str, model: Model) -> list[Constraint]:
    rule = RuleText(text, model, ("constraints", key), "then")
    constraints = []
    for written in rule.parts["then"]:
        if written.head != "not":
            raise error_at(written, "expected (not FACT); to conclude a fact, write a demon")
        denied = rule.stored_atom(operands(written, "FACT")[0])
        constraints.append(constraint_against(name, rule.variables, rule.condition, denied, model))
    return constraints


def _demon(text: AgentText, key: str, name: str, model: Model) -> Demon:
    rule = RuleText(text, model, ("demons", key), "believe", "retract", "achieve")
    if not any(parts for field, parts in rule.parts.items() if field != "when"):
        message = "this demon does nothing; add `believe`, `retract` or `achieve`"
        raise InputError(text.file.key("demons", key).fault(0, message))
    goals, calls = [], []
    for part in rule.parts["achieve"]:
        if model.is_call(part.head):
            calls.append(rule.reader.call(part, rule.scope, "task", model.callables).terms)
        else:
            goals.append(rule.formula(part))
    entry = text.content.demons[key]
    return Demon(
        name,
        rule.variables,
        rule.condition,
        believes=tuple(map(rule.assignment, rule.parts["believe"])),
        retracts=tuple(rule.stored_atom(part).terms for part in rule.parts["retract"]),
        goal=conjunction(goals),
        tasks=tuple(calls),
        priority=entry.priority,
        commitment=entry.commitment,
        patience=-1.0 if entry.patience is None else entry.patience,
    )


def _evidence(text: AgentText, key: str, name: str, model: Model) -> Evidence:
    entry = text.content.evidence[key]
    rule = RuleText(text, model, ("evidence", key), "then")
    written = parse_one(text.file.value("evidence", key, "then"), "a fact")
    if written.head == "not":
        raise error_at(written, "expected a fact; evidence against it has a sufficiency below 1")
    conclusion = rule.stored_atom(written).terms
    if not any(s.prior and overlap(s.pattern, conclusion) for s in model.knowledge.settings):
        raise error_at(written, f"{show(conclusion)} has no prior; give it one under `beliefs`")
    if entry.sufficiency == entry.necessity == 1:
        message = "this rule changes nothing; give it a `sufficiency` or a `necessity` other than 1"
        raise InputError(text.file.key("evidence", key).fault(0, message))
    return Evidence(
        name, rule.variables, rule.condition, conclusion, entry.sufficiency, entry.necessity
    )
