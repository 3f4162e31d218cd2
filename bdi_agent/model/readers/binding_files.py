"""The files in which an agent's bindings stand: its robot's profiles, and then its own."""

from typing import Any

from pydantic import BaseModel

from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.profiles import profile_files
from bdi_agent.model.readers.yaml_file import YamlFile
from bdi_agent.model.schema.bindings import ActionEntry
from bdi_agent.model.schema.knowledge import BeliefEntry


class _ProfileBindings(BaseModel):
    actions: dict[str, ActionEntry] = {}
    beliefs: dict[str, BeliefEntry] = {}


def binding_files(text: AgentText) -> list[YamlFile[Any]]:
    """Each overrides those before it."""
    return [*(YamlFile(path, _ProfileBindings) for path in profile_files(text)), text.file]
