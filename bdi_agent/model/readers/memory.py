"""Reads what an agent file says about case memory."""

from dataclasses import replace

from bdi_agent.model.declared.settings import MemorySettings, Penalty
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.problem_reader import read_condition
from bdi_agent.model.readers.agent_text import AgentText


def with_memory(text: AgentText, model: Model) -> Model:
    entry, penalties = text.content.memory, []
    for key, seconds in entry.penalties.items():
        with text.faults.collected():
            outcome = read_condition(text.file.key("memory", "penalties", key), model)
            penalties.append(Penalty(outcome, seconds))
    settings = entry.model_dump(exclude={"penalties"})
    return replace(model, memory=MemorySettings(**settings, penalties=tuple(penalties)))
