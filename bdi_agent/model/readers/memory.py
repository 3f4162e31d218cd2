"""Reads what an agent file says about case memory."""

from dataclasses import replace

from bdi_agent.model.declared.settings import MemorySettings, Penalty
from bdi_agent.model.errors import InputError
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.problem_reader import read_goal
from bdi_agent.model.readers.agent_text import AgentText


def with_memory(text: AgentText, model: Model) -> Model:
    entry, penalties = text.content.memory, []
    for key, seconds in entry.penalties.items():
        with text.faults.collected():
            written = text.file.key("memory", "penalties", key)
            outcome, tasks = read_goal(written, model)
            if tasks.subtasks:
                raise InputError(written.fault(0, "a penalty is for a formula, not for a task"))
            penalties.append(Penalty(outcome, seconds))
    settings = entry.model_dump(exclude={"penalties"})
    return replace(model, memory=MemorySettings(**settings, penalties=tuple(penalties)))
