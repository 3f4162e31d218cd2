"""The keys of an agent file that bear on case memory."""

from pydantic import Field

from bdi_agent.model.declared.settings import MemorySettings
from bdi_agent.model.schema.values import Seconds, Section

_DEFAULTS = MemorySettings()


class MemoryEntry(Section):
    enabled: bool = Field(default=True, description="If false, nothing is remembered or recalled.")
    size: int = Field(default=_DEFAULTS.size, ge=1, le=10_000, description="The most cases kept.")
    routine_after: int = Field(
        default=_DEFAULTS.routine_after,
        ge=0,
        le=10**6,
        description="How often a plan must work to become a routine; 0 for never.",
    )
    costly: Seconds = Field(
        default=_DEFAULTS.costly,
        description="A failure that costs this much is anticipated; 0 to judge by the mission.",
    )
    anticipate: Seconds = Field(
        default=_DEFAULTS.anticipate,
        description="For how long after a costly failure, at most; 0 never to anticipate.",
    )
    penalties: dict[str, Seconds] = Field(
        default={}, description="Under a formula, what it adds to a failure's cost by coming true."
    )
