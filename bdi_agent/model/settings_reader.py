"""Reads what an agent file says about each action."""

from collections.abc import Mapping

from bdi_agent.model.agent_text import AgentText
from bdi_agent.model.errors import unknown
from bdi_agent.model.formulas import is_variable
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.method_reader import callables
from bdi_agent.model.pddl.syntax import (
    Group,
    error_at,
    parse,
)
from bdi_agent.model.settings import ActionSettings


def read_action_settings(
    text: AgentText, model: Model
) -> tuple[tuple[ActionSettings, ...], Mapping[str, str]]:
    settings: dict[str, ActionSettings] = {}
    skills = {}
    for key, entry in text.content.actions.items():
        with text.faults.collected():
            written = parse(text.file.key("actions", key))
            name, own_names = _action_named(text, written, model)
            if name in settings:
                raise error_at(written, f"'{name}' is already given; merge the two")
            uses = [resource.lower() for resource in entry.uses]
            for resource in uses:
                if resource.startswith("?") and resource not in own_names:
                    place = parse(text.file.key("actions", key, "uses"))
                    raise error_at(place, unknown("variable", resource, own_names))
            resources = tuple(own_names.get(resource, resource) for resource in uses)
            settings[name] = ActionSettings(
                name, resources, entry.timeout, entry.takes, entry.interrupt != "never"
            )
            if entry.skill:
                skills[name] = entry.skill
    every = (settings.get(name, ActionSettings(name, ("robot",))) for name in model.actions)
    return tuple(every), skills


def _action_named(text: AgentText, written: Group, model: Model) -> tuple[str, dict[str, str]]:
    """The action that a key names, and the domain's name for each of the key's variables."""
    call = written[0] if len(written) == 1 and isinstance(written[0], Group) else written
    if call.head not in model.actions:
        raise error_at(call, unknown("action", call.head, model.actions))
    action = model.actions[call.head]
    variables = action.variables
    if len(call) > 1:
        variables = text.pattern(call, "action", callables(model), model)[1:]
        if not all(map(is_variable, variables)):
            raise error_at(call, "write a variable such as ?x for each argument")
    return action.name, dict(zip(variables, action.variables, strict=True))
