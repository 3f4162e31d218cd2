"""The keys of an agent file that describe another actor."""

from pydantic import Field

from bdi_agent.model.schema.values import Pddl, Seconds, Section


class DueEntry(Section):
    within: Seconds = Field(default=0.0, description="How long it should need; 0 for no limit.")
    after: str | None = Field(default=None, description="The time counts while this holds.")
    investigate: bool = Field(
        default=False, description="Whether the agent may run sensing actions to find out why not."
    )
    priority: int = Field(default=1, ge=-(10**9), le=10**9, description="That of doing so.")


class ActorEntry(Section):
    believes: Pddl = Field(default=[], description="Where its beliefs differ from the agent's.")
    wants: str | None = Field(default=None, description="Its goal: a formula, or tasks.")
    may_want: Pddl = Field(default=[], description="Other goals to recognise, one in each item.")
    can: Pddl = Field(default=[], description="What it plans with: names, or (NAME ARGUMENT...).")
    domain: str | None = Field(default=None, description="A PDDL domain with actions of its own.")
    notices: str | None = Field(
        default=None, description="While this is false, it misses what changes."
    )
    due: DueEntry | None = Field(default=None, description="When to wonder what is keeping it.")
