"""The keys of an agent file that only a simulated world reads."""

from typing import Annotated, Literal

from pydantic import Field

from bdi_agent.model.schema.rigging import DriftEntry, EventEntry, FaultEntry
from bdi_agent.model.schema.values import Names, Pddl, Section


class GameMasterEntry(Section):
    grants: Names = Field(default=[], description="The actions that a robot must ask it for.")
    tells: Names = Field(default=[], description="The predicates and functions that it reveals.")


class SimulationEntry(Section):
    objects: dict[str, Names] = Field(
        default={}, description="Objects of each type that the agent has yet to discover."
    )
    facts: Pddl = Field(
        default=[], description="What is true at the start, beyond what the agent knows."
    )
    secrets: str | None = Field(
        default=None, description="The function that draws more facts for a seed, by dotted name."
    )
    goal: str | None = Field(default=None, description="The goal of `bdi simulate` and `bdi demo`.")
    modes: dict[str, str] = Field(
        default={}, description="For each `--mode`, the tasks that reach the goal; none to plan it."
    )
    game_master: GameMasterEntry = Field(
        default=GameMasterEntry(), description="Who keeps the secrets in Gazebo."
    )
    disturbances: str | None = Field(
        default=None, description="A PDDL domain of what others can do."
    )
    domain: str | None = Field(
        default=None, description="A PDDL domain of the actions that really work otherwise."
    )
    events: list[EventEntry] = Field(default=[], description="What happens by itself or others.")
    faults: list[FaultEntry] = Field(default=[], description="When skills go wrong.")
    drift: list[DriftEntry] = Field(default=[], description="Numbers that change with time.")
    always: str | None = Field(default=None, description="`bdi simulate` fails if this is false.")
    pace: Literal["steady", "takes"] = Field(
        default="steady", description="Whether an action lasts a second, or as long as it `takes`."
    )
    refusals: Literal["shown", "silent"] = Field(
        default="shown", description="Whether an impossible action shows what is in its way."
    )
    slippery: dict[str, Annotated[str, Field(pattern=r"^([0-9]{1,9}|always)$")]] = Field(
        default={}, description="In Gazebo, how many grips each object slips out of, or `always`."
    )
    gazebo: str | None = Field(
        default=None, description="The class that sets up Gazebo, by dotted name."
    )
