"""Reads what an agent file says about beliefs."""

from dataclasses import replace

from bdi_agent.model.agent_text import AgentText
from bdi_agent.model.facts import Fact
from bdi_agent.model.knowledge import Sensed
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.syntax import (
    error_at,
    parse_one,
)


def with_knowledge(text: AgentText, model: Model) -> Model:
    return replace(model, sensed=_sensed(text, model))


def _sensed(text: AgentText, model: Model) -> tuple[Sensed, ...]:
    sensed = []
    stored = {**model.predicates, **model.functions}
    actions = {name: action.parameters for name, action in model.actions.items()}
    for key, entry in text.content.beliefs.items():
        with text.faults.collected():
            written = parse_one(text.file.key("beliefs", key), "a fact")
            pattern = text.pattern(written, "predicate", stored, model)
            if pattern[0] in model.derived:
                raise error_at(written, f"'{pattern[0]}' is derived; sense what its rule reads")
            action: Fact = ()
            if entry.sensed_by:
                call = parse_one(text.file.value("beliefs", key, "sensed_by"), "an action")
                action = text.pattern(call, "action", actions, model)
            sensed.append(Sensed(pattern, action))
    return tuple(sensed)
