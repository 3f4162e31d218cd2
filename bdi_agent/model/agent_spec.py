"""An agent as loaded: its model, and what connects it to a robot or a simulated world."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from bdi_agent.model.declared.bindings import Bindings
from bdi_agent.model.declared.places import Detected, Places
from bdi_agent.model.declared.rigging import Rigging
from bdi_agent.model.declared.rviz import RvizSpec
from bdi_agent.model.errors import unknown
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import TRUE, Formula
from bdi_agent.model.methods import NO_TASKS, Network
from bdi_agent.model.model import Model, Problem


@dataclass(frozen=True)
class SimulationSpec:
    facts: Mapping[Fact, Value]
    """All that is true at the start."""
    goal: Formula = TRUE
    tasks: Network = NO_TASKS
    others: Model | None = None
    """What other actors can do; by default, the agent's own actions."""
    gazebo: str | None = None
    hidden: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The objects that the agent has yet to discover, with their types."""
    secrets: str | None = None
    """The function that draws more true facts for each seed."""
    modes: Mapping[str, Network] = field(default_factory=dict)
    """Ways to reach the goal, each by these tasks. The first is the usual one."""
    grants: tuple[str, ...] = ()
    """The actions that a game master rules on."""
    tells: tuple[str, ...] = ()
    """The predicates and functions that it speaks of."""
    rigging: Rigging = field(default_factory=Rigging)

    def tasks_in(self, mode: str | None) -> Network:
        """Raises ValueError for a mode that there is not."""
        if mode is None:
            return next(iter(self.modes.values()), self.tasks)
        if mode not in self.modes:
            raise ValueError(unknown("mode", mode, self.modes))
        return self.modes[mode]


@dataclass(frozen=True)
class AgentSpec:
    name: str
    path: Path
    model: Model
    facts: Mapping[Fact, Value]
    """What the agent believes at the start."""
    simulation: SimulationSpec
    skills: Mapping[str, str] = field(default_factory=dict)
    bindings: Bindings = field(default_factory=Bindings)
    robot: Path | None = None
    places: Places | None = None
    detections: tuple[Detected, ...] = ()
    interpreter: str | None = None
    rviz: RvizSpec = field(default_factory=RvizSpec)

    @property
    def world_model(self) -> Model:
        """The model of the simulated world, which knows every fact and every object."""
        objects = {**self.model.objects, **self.simulation.hidden}
        model = self.simulation.rigging.model or self.model
        return replace(model.fully_known(), objects=objects)

    def with_limits(self, **changes: Any) -> "AgentSpec":
        limits = replace(self.model.limits, **changes)
        return replace(self, model=replace(self.model, limits=limits))


def agent_for(problem: Problem, path: Path) -> AgentSpec:
    """An agent that knows a problem's whole state, and whose actions hold no resources."""
    simulation = SimulationSpec(problem.facts, problem.goal, problem.tasks)
    return AgentSpec(problem.model.name, path, problem.model, problem.facts, simulation)
