"""The keys of an agent file that rig the built-in world."""

from typing import Annotated

from pydantic import Field

from bdi_agent.model.declared.rigging import Mishap
from bdi_agent.model.schema.values import Pddl, Seconds, Section

_SHORTEST_PERIOD = 0.1

_Period = Annotated[Seconds, Field(ge=_SHORTEST_PERIOD)]


class _Occasions(Section):
    at: Seconds | None = Field(default=None, description="The first time, from the start.")
    every: _Period | None = Field(default=None, description="Its period.")
    about_every: _Period | None = Field(default=None, description="Its mean period, at random.")
    when: str | None = Field(default=None, description="What must hold in the world.")
    chance: float = Field(default=1.0, ge=0, le=1, description="On each occasion.")
    times: int = Field(default=0, ge=0, description="At most; 0 for no limit.")


class EventEntry(_Occasions):
    """Without a time, it happens whenever `when` comes true."""

    after: Seconds = Field(default=0.0, description="A delay.")
    by: str | None = Field(default=None, description="The actor who is seen to do it.")
    do: Pddl = Field(default=[], description="Actions of others. Variables are drawn at random.")
    set: Pddl = Field(default=[], description="Facts that become true or false, or numbers.")
    seen: bool = Field(default=True, description="If false, the agent has to find it out.")


class FaultEntry(_Occasions):
    action: Pddl = Field(description="Names of actions, or patterns such as (pick-up ?x).")
    how: Mishap = Field(default=Mishap.FAILS, description="What the skill does instead.")
    for_: Seconds = Field(default=0.0, alias="for", description="How long it lasts; 0 for ever.")


class DriftEntry(Section):
    of: str = Field(description="A function with its objects.")
    by: float = Field(ge=-1e12, le=1e12, description="How much it changes.")
    per: Seconds = Field(default=1.0, gt=0, description="In how long.")
    while_: str | None = Field(default=None, alias="while", description="Only while this holds.")
    stop_at: float | None = Field(default=None, description="It drifts no further than this.")
