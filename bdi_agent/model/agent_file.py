"""Loads an agent file with its domain, and checks each against the other."""

from dataclasses import replace
from pathlib import Path

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.places import Places
from bdi_agent.model.declared.settings import Limits
from bdi_agent.model.errors import Fault, InputError, unknown
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.domain_reader import read_domain
from bdi_agent.model.pddl.syntax import read_source
from bdi_agent.model.readers.actors import with_actors
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.bindings import with_bindings
from bdi_agent.model.readers.desires import read_desires, read_pause_condition
from bdi_agent.model.readers.diagnosis import with_diagnosis
from bdi_agent.model.readers.inference import with_inference
from bdi_agent.model.readers.knowledge import with_knowledge
from bdi_agent.model.readers.library import with_library
from bdi_agent.model.readers.memory import with_memory
from bdi_agent.model.readers.phrasings import with_phrasings
from bdi_agent.model.readers.places import layout_facts, read_detections, with_places
from bdi_agent.model.readers.profiles import chosen_profile
from bdi_agent.model.readers.rviz import read_rviz
from bdi_agent.model.readers.simulation import read_simulation
from bdi_agent.model.readers.travel import starting_at_a_place, with_travel
from bdi_agent.shipped import CONFIG

_FILE_NAME = "agent.yaml"


def find_agent(name: str | Path) -> Path:
    """The file meant by a shipped agent's name, a folder or a path."""
    for path in (Path(name), Path(name) / _FILE_NAME, CONFIG / name / _FILE_NAME):
        if path.is_file():
            return path
    shipped = [path.parent.name for path in CONFIG.glob(f"*/{_FILE_NAME}")]
    message = f"no such file, and an {unknown('shipped agent', str(name), shipped)}"
    if Path(name).is_dir():
        message = f"this folder has no {_FILE_NAME}; add one, or name the agent file itself"
    raise InputError(Fault(str(name), 0, 0, message))


def load_agent(name: str | Path, strict: bool = False) -> AgentSpec:
    """Raises InputError with every fault found."""
    text = AgentText(find_agent(name), strict)
    with text.faults.collected():
        agent = _read(text)
    text.faults.raise_any()
    return agent


def declared_model(text: AgentText) -> tuple[Model, Places | None]:
    """What the files say of the world, before it is fitted to a robot."""
    model = read_domain(read_source(text.beside("domain")), text.faults, text.objects("objects"))
    model, places = with_places(text, model)
    return with_inference(text, with_library(text, with_knowledge(text, model))), places


def _read(text: AgentText) -> AgentSpec:
    content, path = text.content, text.path.resolve()
    model, places = declared_model(text)
    model = with_travel(model, places)
    model, bindings = with_bindings(text, model)
    model = with_memory(text, with_diagnosis(text, model))
    model = replace(model, limits=Limits(**content.limits.model_dump()))
    model = replace(model, desires=read_desires(text, model))
    model = replace(model, pause_while=read_pause_condition(text, model))
    model = with_actors(text, model)
    model = with_phrasings(text, model)
    facts = layout_facts(places, model) | text.facts(model, "facts")
    return AgentSpec(
        name=path.parent.name if path.name == _FILE_NAME else path.stem,
        path=path,
        model=model,
        facts=facts,
        skills=bindings.skills,
        bindings=bindings,
        robot=chosen_profile(text),
        places=places,
        detections=read_detections(text, model, places),
        interpreter=content.interpreter,
        simulation=starting_at_a_place(read_simulation(text, model, facts), places),
        rviz=read_rviz(text, model),
    )
