"""The keys of an agent file that only a simulated world reads."""

from pydantic import Field

from bdi_agent.model.schema_types import Names, Pddl, Section


class SimulationEntry(Section):
    objects: dict[str, Names] = Field(
        default={}, description="Objects of each type that the agent has yet to discover."
    )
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
