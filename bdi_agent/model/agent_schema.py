"""The keys of an agent file. config/agent.schema.json is generated from these."""

from typing import Annotated, Literal

from pydantic import Field, WithJsonSchema

from bdi_agent.model.desire_schema import DesireEntry
from bdi_agent.model.knowledge_schema import KnowledgeKeys
from bdi_agent.model.schema_types import Names, Pddl, Seconds, Section
from bdi_agent.model.settings import Limits
from bdi_agent.model.simulation_schema import SimulationEntry

_DEFAULTS = Limits()


class ActionEntry(Section):
    skill: str | None = Field(
        default=None, description="The Python function that does it, by dotted name."
    )
    uses: Names = Field(
        default=["robot"], description="The resources that it holds: names or parameters."
    )
    timeout: Seconds = Field(default=0.0, description="How long it may run; 0 for no limit.")
    takes: Seconds = Field(
        default=0.0, description="How long it usually needs, to judge deadlines."
    )
    interrupt: Literal["any time", "never"] = Field(
        default="any time",
        description="Whether a cancel, a new plan or an urgent goal may stop it.",
    )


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
    tasks: Pddl = Field(default=[], description="More tasks, each as (NAME ?VARIABLE - TYPE...).")
    methods: dict[str, MethodEntry] = Field(default={}, description="More methods, by name.")
    tables: dict[str, list[RowEntry]] = Field(
        default={}, description="Condition-action tables, each under (NAME ?VARIABLE - TYPE...)."
    )
    desires: dict[str, DesireEntry] = Field(default={}, description="Standing goals, by name.")
    limits: LimitsEntry = Field(
        default=LimitsEntry(), description="Time limits and the failure budget."
    )
    robot: str | None = Field(
        default=None, description="The robot's profile, relative to this file."
    )
    interpreter: str | None = Field(
        default=None, description="The class that turns readings into facts."
    )
    simulation: SimulationEntry = Field(
        default=SimulationEntry(), description="For simulated worlds only."
    )
