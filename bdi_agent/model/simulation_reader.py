"""Reads what an agent file says about its simulated world."""

from dataclasses import replace

from bdi_agent.model.agent_spec import SimulationSpec
from bdi_agent.model.agent_text import AgentText
from bdi_agent.model.errors import InputError
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import TRUE
from bdi_agent.model.methods import NO_TASKS
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.domain_reader import read_domain, with_objects
from bdi_agent.model.pddl.problem_reader import read_goal
from bdi_agent.model.pddl.syntax import (
    read_source,
)


def read_simulation(text: AgentText, model: Model, known: dict[Fact, Value]) -> SimulationSpec:
    entry = text.content.simulation
    goal = None
    if entry.goal:
        with text.faults.collected():
            goal = read_goal(text.file.value("simulation", "goal"), model)
    known_objects = model.objects
    model = with_objects(model, text.objects("simulation", "objects"), text.faults)
    hidden = {name: types for name, types in model.objects.items() if name not in known_objects}
    others = None
    if entry.disturbances:
        path = text.beside("simulation", "disturbances")
        others = replace(read_domain(read_source(path), text.faults), objects=model.objects)
        others = replace(others, types={**others.types, **model.types})
        for name, parameters in {**others.predicates, **others.functions}.items():
            ours = {**model.predicates, **model.functions}.get(name)
            if ours is None or len(ours) != len(parameters):
                message = f"'{name}' in {path.name} must be declared as in the domain"
                raise InputError(text.file.value("simulation", "disturbances").fault(0, message))
    facts = known | text.facts(model, "simulation", "facts")
    return SimulationSpec(facts, *(goal or (TRUE, NO_TASKS)), others, entry.gazebo, hidden)
