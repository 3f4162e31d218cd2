"""The keys of an agent file that concern RViz."""

from pydantic import Field

from bdi_agent.model.declared.rviz import RvizSpec
from bdi_agent.model.schema.values import Pddl, Seconds, Section


class OrderEntry(Section):
    when: str = Field(default="(and)", description="A formula: it is offered while this holds.")
    achieve: Pddl = Field(default=[], description="The goal or tasks to send.")
    tell: Pddl = Field(default=[], description="Facts, or (not FACT), to tell the agent.")
    priority: int = Field(default=0, ge=-(10**9), le=10**9, description="Of that goal.")


class RvizEntry(Section):
    menu: dict[str, OrderEntry] | None = Field(
        default=None, description="The menu of the object ?this, by title."
    )
    goal_tool: OrderEntry | None = Field(
        default=None, description="What the goal tool does with the nearest ?this."
    )
    clicked_point: OrderEntry | None = Field(
        default=None, description="What a clicked point does with the nearest ?this."
    )
    reach: float = Field(
        default=RvizSpec.reach,
        gt=0,
        allow_inf_nan=False,
        description="Metres by which a click may miss.",
    )
    lies_at: Pddl | None = Field(
        default=None, description="Formulas that put ?this, if it has no pose, on top of ?where."
    )
    carried: Pddl = Field(
        default=[], description="Formulas that put ?this, if it has no pose, on the robot."
    )
    labels: Pddl = Field(default=[], description="Facts about ?this to write under its name.")
    fade_after: Seconds = Field(
        default=RvizSpec.fade_after,
        description="How long an object stays solid when unseen; 0 for ever.",
    )
