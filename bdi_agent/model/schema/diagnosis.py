"""The keys of an agent file that bear on diagnosis."""

from pydantic import Field

from bdi_agent.model.declared.causes import DiagnosisSettings
from bdi_agent.model.schema.values import Pddl, Seconds, Section

_DEFAULTS = DiagnosisSettings()


class ForewarningEntry(Section):
    likely: Pddl = Field(default=[], description="Its usual causes of failure, likeliest first.")
    contingencies: dict[str, Pddl] = Field(
        default={}, description="The steps to take, under some causes or under `any`."
    )
    relies_on: str | None = Field(
        default=None, description="The actor who has to play a part: a name or a variable."
    )
    within: Seconds = Field(
        default=0.0, description="For a method: when a `wait` in it is overdue; 0 for never."
    )


class DiagnosisEntry(Section):
    enabled: bool = Field(default=True, description="If false, a failed step is only retried.")
    time_limit: Seconds = Field(
        default=_DEFAULTS.time_limit, description="For finding out; 0 never to look or inquire."
    )
    retries: int = Field(
        default=_DEFAULTS.retries, ge=0, le=10**6, description="Of one response to one failure."
    )
    wait: Seconds = Field(
        default=_DEFAULTS.wait, description="The longest wait for a better time, or for an actor."
    )
    rest: Seconds = Field(
        default=_DEFAULTS.rest, gt=0, description="A broken skill's first rest. Each one doubles."
    )
    distrust: Seconds = Field(
        default=_DEFAULTS.distrust, gt=0, description="How long what a failure taught is kept."
    )
    failures: dict[str, ForewarningEntry] = Field(
        default={}, description="Under a method's name, an action's, or (ACTION ?VARIABLE...)."
    )
