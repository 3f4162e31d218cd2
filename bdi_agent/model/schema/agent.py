"""The keys of an agent file. config/agent.schema.json is generated from these."""

from typing import Annotated

from pydantic import Field, WithJsonSchema

from bdi_agent.model.declared.settings import Limits
from bdi_agent.model.schema.actors import ActorEntry
from bdi_agent.model.schema.bindings import ActionEntry, NotifyEntry
from bdi_agent.model.schema.desires import DesireEntry
from bdi_agent.model.schema.diagnosis import DiagnosisEntry
from bdi_agent.model.schema.knowledge import KnowledgeKeys
from bdi_agent.model.schema.memory import MemoryEntry
from bdi_agent.model.schema.places import PlacesKey
from bdi_agent.model.schema.rviz import RvizEntry
from bdi_agent.model.schema.simulation import SimulationEntry
from bdi_agent.model.schema.values import Names, Pddl, Seconds, Section

_DEFAULTS = Limits()


class MethodEntry(Section):
    task: str | None = Field(default=None, description="The task that it performs.")
    achieves: str | None = Field(
        default=None, description="The fact, or (not FACT), that it brings about."
    )
    context: str | None = Field(
        default=None,
        description="What must hold for it to be chosen, and is watched while it runs.",
    )
    utility: Annotated[str | None, WithJsonSchema({"type": ["number", "string"]})] = Field(
        default=None, description="A number or numeric expression. The highest is tried first."
    )
    body: Pddl = Field(default=[], description="Its steps, in order.")
    on_failure: Pddl = Field(
        default=[], description="Steps to take if it fails, before the next method."
    )
    cleanup: str | None = Field(
        default=None, description="Achieved if it is cancelled, fails or is suspended."
    )


class RowEntry(Section):
    when: str | None = Field(default=None, description="Its condition; by default, always.")
    likeliest: str | None = Field(
        default=None, description="A fact: the binding that makes it most probable is taken."
    )
    do: Pddl = Field(
        description="Actions, tables, (believe F), (disbelieve F); last, return or stop."
    )


class LimitsEntry(Section):
    planning: Seconds = Field(default=_DEFAULTS.planning, gt=0, description="For a first plan.")
    improving: Seconds = Field(
        default=_DEFAULTS.improving, description="For a better one, while acting."
    )
    confirming: Seconds = Field(
        default=_DEFAULTS.confirming, description="For sensors to show an effect."
    )
    stopping: Seconds = Field(
        default=_DEFAULTS.stopping, gt=0, description="For a skill to confirm a stop."
    )
    patience: Seconds = Field(
        default=_DEFAULTS.patience, description="For the world to change, when a goal is blocked."
    )
    failures: int = Field(
        default=_DEFAULTS.failures,
        ge=1,
        le=10**6,
        description="Since a goal's last progress, to give up.",
    )


class AgentFile(KnowledgeKeys):
    """An agent: a domain, and what connects it to a robot."""

    domain: str = Field(description="The PDDL or HDDL domain, relative to this file.")
    objects: dict[str, Names] = Field(default={}, description="The objects of each type.")
    facts: Pddl = Field(default=[], description="What the agent believes at the start.")
    actions: dict[str, ActionEntry] = Field(
        default={}, description="By name, or as (NAME ?VARIABLE...)."
    )
    notify: NotifyEntry = Field(default=NotifyEntry(), description="What people are told of.")
    tasks: Pddl = Field(default=[], description="More tasks, each as (NAME ?VARIABLE - TYPE...).")
    methods: dict[str, MethodEntry] = Field(default={}, description="More methods, by name.")
    tables: dict[str, list[RowEntry]] = Field(
        default={}, description="Condition-action tables, each under (NAME ?VARIABLE - TYPE...)."
    )
    desires: dict[str, DesireEntry] = Field(default={}, description="Standing goals, by name.")
    pause_while: str | None = Field(
        default=None, description="While this holds, a person has the robot, as after `bdi pause`."
    )
    actors: dict[str, ActorEntry] = Field(
        default={}, description="Other actors, by name; john/mary is Mary as John sees her."
    )
    phrasings: dict[str, Pddl] = Field(
        default={}, description="English for a fact, goal, call, function, object or type."
    )
    diagnosis: DiagnosisEntry = Field(
        default=DiagnosisEntry(), description="How failures are explained and answered."
    )
    memory: MemoryEntry = Field(
        default=MemoryEntry(), description="Which repairs and routines are remembered."
    )
    limits: LimitsEntry = Field(
        default=LimitsEntry(), description="Time limits and the failure budget."
    )
    robot: str | None = Field(
        default=None, description="The robot's profile: a shipped one's name, or a file."
    )
    places: PlacesKey = Field(default=None, description="Named places on the map, or their file.")
    interpreter: str | None = Field(
        default=None, description="The class that turns readings into facts."
    )
    rviz: RvizEntry = Field(default=RvizEntry(), description="What RViz shows and sends.")
    simulation: SimulationEntry = Field(
        default=SimulationEntry(), description="For simulated worlds only."
    )
