"""Reads what an agent file says about its simulated world."""

from collections.abc import Collection
from dataclasses import replace

from bdi_agent.model.agent_spec import SimulationSpec
from bdi_agent.model.errors import InputError, unknown
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import TRUE
from bdi_agent.model.methods import NO_TASKS, Network
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.domain_reader import read_domain, with_objects
from bdi_agent.model.pddl.problem_reader import read_goal
from bdi_agent.model.pddl.syntax import read_source
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.rigging import read_rigging, read_true_domain


def read_simulation(text: AgentText, model: Model, known: dict[Fact, Value]) -> SimulationSpec:
    entry = text.content.simulation
    goal = None
    if entry.goal:
        with text.faults.collected():
            goal = read_goal(text.file.value("simulation", "goal"), model)
    modes = dict.fromkeys(entry.modes, NO_TASKS)
    for mode in (mode for mode, written in entry.modes.items() if written):
        with text.faults.collected():
            modes[mode] = _read_tasks(text, model, mode)
    known_objects = model.objects
    model = with_objects(model, text.objects("simulation", "objects"), text.faults)
    hidden = {name: types for name, types in model.objects.items() if name not in known_objects}
    if entry.domain:
        model = read_true_domain(text, model)
    others = None
    if entry.disturbances:
        path = text.beside("simulation", "disturbances")
        others = replace(read_domain(read_source(path), text.faults), objects=model.objects)
        others = replace(others, types={**others.types, **model.types})
        for name, parameters in others.fact_signatures.items():
            ours = model.fact_signatures.get(name)
            if ours is None or len(ours) != len(parameters):
                message = f"'{name}' in {path.name} must be declared as in the domain"
                raise InputError(text.file.value("simulation", "disturbances").fault(0, message))
    facts = known | text.facts(model, "simulation", "facts")
    return SimulationSpec(
        facts,
        *(goal or (TRUE, NO_TASKS)),
        others,
        entry.gazebo,
        hidden,
        entry.secrets,
        modes,
        _game_names(text, "grants", "action", model.actions),
        _game_names(text, "tells", "predicate", model.fact_signatures),
        read_rigging(text, model, others or model),
    )


def _read_tasks(text: AgentText, model: Model, mode: str) -> Network:
    written = text.file.value("simulation", "modes", mode)
    goal, tasks = read_goal(written, model)
    if goal != TRUE:
        raise InputError(written.fault(0, "a mode names only tasks; put the goal under 'goal'"))
    return tasks


def _game_names(text: AgentText, key: str, kind: str, known: Collection[str]) -> tuple[str, ...]:
    names = tuple(name.lower() for name in getattr(text.content.simulation.game_master, key))
    for name in names:
        if name not in known:
            written = text.file.key("simulation", "game_master", key)
            raise InputError(written.fault(0, unknown(kind, name, known)))
    return names
