"""Finds the files of a robot profile: a shipped one or a user's, and those that it extends."""

import os
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from bdi_agent.model.errors import InputError, unknown
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.yaml_file import YamlFile
from bdi_agent.model.schema.bindings import ActionEntry
from bdi_agent.model.schema.knowledge import BeliefEntry
from bdi_agent.shipped import CONFIG

PROFILE_VARIABLE = "BDI_ROBOT"

_SHIPPED = CONFIG / "robots"


class _Heading(BaseModel):
    extends: str = ""


class _ProfileBindings(BaseModel):
    actions: dict[str, ActionEntry] = {}
    beliefs: dict[str, BeliefEntry] = {}


def find_profile(written: Source) -> Path:
    """The file meant by a shipped profile's name, or by a path from the file that gives it."""
    shipped = {path.stem: path for path in _SHIPPED.glob("*.yaml")}
    path = shipped.get(written.text) or Path(written.name).parent / written.text
    if not os.path.isfile(path):
        problem = unknown("shipped profile", written.text, shipped)
        raise InputError(written.fault(0, f"there is no file {path}, and an {problem}"))
    return path.resolve()


def profile_chain(path: Path) -> list[Path]:
    """A profile and all that it extends, the basis first."""
    chain = [path]
    while (file := YamlFile(chain[0], _Heading)).content.extends:
        basis = find_profile(file.value("extends"))
        if basis in chain:
            raise InputError(file.value("extends").fault(0, "the profile extends itself"))
        chain.insert(0, basis)
    return chain


def chosen_profile(text: AgentText) -> Path | None:
    """The environment overrides the agent file, so that every node and command agrees."""
    if written := os.environ.get(PROFILE_VARIABLE):
        return find_profile(Source(PROFILE_VARIABLE, written, line=0))
    return find_profile(text.file.value("robot")) if text.content.robot else None


def profile_files(text: AgentText) -> list[Path]:
    return profile_chain(path) if (path := chosen_profile(text)) else []


def binding_files(text: AgentText) -> list[YamlFile[Any]]:
    """The robot's profiles, and then the agent's own file. Each overrides those before it."""
    return [*(YamlFile(path, _ProfileBindings) for path in profile_files(text)), text.file]
