"""The keys of an agent file. config/agent.schema.json is generated from these."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator

from bdi_agent.model.settings import Limits

_UNITS = {"": 1.0, "ms": 0.001, "s": 1.0, "min": 60.0, "h": 3600.0}
_TIME = r"^(\d{1,9}(?:\.\d+)?) *(ms|s|min|h|)$"
_DEFAULTS = Limits()


def _seconds(written: Any) -> float:
    match = re.fullmatch(_TIME, str(written).lower())
    if match is None:
        raise ValueError("expected a time such as 500ms, 30s, 5min or 2h")
    return float(match[1]) * _UNITS[match[2]]


def _names(written: Any) -> Any:
    return written.replace(",", " ").split() if isinstance(written, str) else written


def _lines(written: Any) -> Any:
    return [written] if isinstance(written, str) else written


def _one_or_many(*types: str) -> WithJsonSchema:
    return WithJsonSchema({"type": ["string", "array"], "items": {"type": list(types)}})


Seconds = Annotated[
    float,
    BeforeValidator(_seconds),
    WithJsonSchema({"type": ["number", "string"], "minimum": 0, "pattern": _TIME}),
]
Names = Annotated[list[str], BeforeValidator(_names), _one_or_many("string", "number", "boolean")]
Pddl = Annotated[list[str], BeforeValidator(_lines), _one_or_many("string")]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _without_empty_values(cls, written: Any) -> Any:
        """A key with nothing after it is as good as absent."""
        if isinstance(written, dict):
            return {k: v for k, v in written.items() if v != "" or k not in cls.model_fields}
        return {} if written == "" else written


class BeliefEntry(Section):
    sensed_by: str | None = Field(default=None, description="The action that finds the fact out.")


class ActionEntry(Section):
    skill: str | None = Field(
        default=None, description="The Python function that does it, by dotted name."
    )
    uses: Names = Field(
        default=["robot"], description="The resources that it holds: names or parameters."
    )
    timeout: Seconds = Field(default=0.0, description="How long it may run; 0 for no limit.")


class MethodEntry(Section):
    task: str | None = Field(default=None, description="The task that it performs.")
    achieves: str | None = Field(
        default=None, description="The fact, or (not FACT), that it brings about."
    )
    context: str | None = Field(default=None, description="What must hold for it to be chosen.")
    utility: Annotated[str | None, WithJsonSchema({"type": ["number", "string"]})] = Field(
        default=None, description="A number or numeric expression. The highest is tried first."
    )
    body: Pddl = Field(
        default=[], description="Actions, tasks, (achieve GOAL) and (postpone GOAL or TASK)."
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
    failures: int = Field(
        default=_DEFAULTS.failures,
        ge=1,
        le=10**6,
        description="Since a goal's last progress, to give up.",
    )


class SimulationEntry(Section):
    facts: Pddl = Field(
        default=[], description="What is true at the start, beyond what the agent knows."
    )
    goal: str | None = Field(default=None, description="The goal of `bdi simulate` and `bdi demo`.")
    disturbances: str | None = Field(
        default=None, description="A PDDL domain of what others can do."
    )
    gazebo: str | None = Field(
        default=None, description="The class that sets up Gazebo, by dotted name."
    )


class AgentFile(Section):
    """An agent: a domain, and what connects it to a robot."""

    domain: str = Field(description="The PDDL or HDDL domain, relative to this file.")
    objects: dict[str, Names] = Field(default={}, description="The objects of each type.")
    facts: Pddl = Field(default=[], description="What the agent believes at the start.")
    beliefs: dict[str, BeliefEntry] = Field(
        default={}, description="Patterns of facts that are sensed."
    )
    actions: dict[str, ActionEntry] = Field(
        default={}, description="By name, or as (NAME ?VARIABLE...)."
    )
    tasks: Pddl = Field(default=[], description="More tasks, each as (NAME ?VARIABLE - TYPE...).")
    methods: dict[str, MethodEntry] = Field(default={}, description="More methods, by name.")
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
