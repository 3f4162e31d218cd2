"""The keys of a standing desire in an agent file."""

from typing import Literal

from pydantic import Field

from bdi_agent.model.declared.wishes import Commitment
from bdi_agent.model.schema.values import Seconds, Section


class DesireEntry(Section):
    """One of the first nine keys says what is wanted."""

    achieve: str | None = Field(default=None, description="Make this true.")
    perform: str | None = Field(default=None, description="Do these tasks.")
    maintain: str | None = Field(default=None, description="Keep this true, and restore it.")
    protect: str | None = Field(default=None, description="Never make this false.")
    avoid: str | None = Field(default=None, description="Never make this true.")
    prevent: str | None = Field(default=None, description="Act before this comes true by itself.")
    escape: str | None = Field(default=None, description="Make this false.")
    await_: str | None = Field(default=None, alias="await", description="Wait until this is true.")
    endure: str | None = Field(default=None, description="Wait until this is false.")

    priority: int = Field(default=0, ge=-(10**9), le=10**9, description="A higher one goes first.")
    deadline: Seconds = Field(default=0.0, description="From when it is raised; 0 for none.")
    while_: str | None = Field(
        default=None, alias="while", description="It is wanted only while this holds."
    )
    trigger: str | None = Field(default=None, description="When to act, to maintain or prevent.")
    restore: str | None = Field(default=None, description="What to bring about then.")
    cleanup: str | None = Field(
        default=None, description="Achieved after a cancel, a failure or a suspension."
    )
    commitment: Commitment = Field(default=Commitment.SINGLE_MINDED, description="When to give up.")
    patience: Seconds | None = Field(
        default=None, description="How long to wait when there is no plan."
    )
    every: str | None = Field(
        default=None, description="A period such as 10min, or times such as mon-fri 9:00."
    )
    when: Literal["idle"] | None = Field(
        default=None, description="Only when there is nothing else to do."
    )
    at_boot: bool = Field(
        default=False, description="After a new launch, act without waiting for `bdi resume`."
    )
