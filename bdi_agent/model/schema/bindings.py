"""The keys that bind actions and beliefs to a robot, in an agent file or a profile."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, WithJsonSchema

from bdi_agent.model.schema.values import Names, Pddl, Seconds, Section


def _listed(written: Any) -> Any:
    return written if isinstance(written, list) else [written]


_SCALARS = ["string", "number", "boolean"]
_Number = Annotated[float, Field(allow_inf_nan=False)]
_Values = Annotated[
    list[str],
    BeforeValidator(_listed),
    WithJsonSchema({"type": [*_SCALARS, "array"], "items": {"type": _SCALARS}}),
]
_Qos = Literal["auto", "sensor", "reliable", "latched"]
_TYPE = "Its interface, as PACKAGE/Name."


class ReadingEntry(Section):
    field: str | None = Field(default=None, description="The field to read, such as buttons.4.")
    above: _Number | None = Field(default=None, description="True above this.")
    below: _Number | None = Field(default=None, description="True below this.")
    equals: _Values = Field(default=[], description="True at this value, or at any of these.")
    scale: _Number = Field(default=1.0, description="Multiplies the field first.")


class FeedKeys(ReadingEntry):
    topic: str | None = Field(default=None, description="The topic that reports it.")
    type: str | None = Field(default=None, description=_TYPE)
    qos: _Qos = Field(default="auto", description="By default, what the publishers offer.")
    hysteresis: _Number = Field(
        default=0.0, ge=0, description="How far back past its threshold it stays true."
    )
    hold: Seconds = Field(default=0.0, description="How long it stays true after a true reading.")
    step: _Number = Field(default=0.0, ge=0, description="The least change of a number to report.")


class ErrorEntry(Section):
    believe: Pddl = Field(description="Facts, (not FACT) or (= FUNCTION NUMBER).")
    for_: Seconds = Field(default=0.0, alias="for", description="How long; by default, for good.")


class ActionEntry(Section):
    action: str | None = Field(default=None, description="The ROS action that does it.")
    service: str | None = Field(default=None, description="The ROS service that does it.")
    topic: str | None = Field(default=None, description="The topic on which it is commanded.")
    skill: str | None = Field(
        default=None, description="The Python function or behaviour that does it, by dotted name."
    )
    delegate: str | None = Field(
        default=None, description="The bdi_agent/Skill action server that does it."
    )
    like: str | None = Field(default=None, description="The action whose binding it shares.")
    type: str | None = Field(default=None, description=_TYPE)
    goal: dict[str, Any] = Field(default={}, description="The fields of the action's goal.")
    request: dict[str, Any] = Field(default={}, description="The fields of the service's request.")
    message: dict[str, Any] = Field(default={}, description="The fields of the topic's message.")
    with_: dict[str, Any] = Field(
        default={}, alias="with", description="Keyword arguments for the skill."
    )
    qos: _Qos = Field(default="auto", description="Of the topic; by default, reliable.")
    every: Seconds = Field(
        default=0.0, description="Repeat the message at this period, until the action ends."
    )
    finally_: dict[str, Any] = Field(
        default={}, alias="finally", description="The message to publish however the action ends."
    )
    patience: Seconds = Field(
        default=5.0, gt=0, description="How long the server may be absent, silent or refusing."
    )
    success: Annotated[
        list[ReadingEntry], BeforeValidator(_listed), WithJsonSchema({"type": ["object", "array"]})
    ] = Field(default=[], description="What the result must show.")
    may_abort: bool = Field(
        default=False, description="An aborted goal succeeds too, if its result passes `success`."
    )
    repeatable: bool = Field(
        default=False, description="Whether to try again unasked, when its server has died on it."
    )
    reports: dict[str, ReadingEntry] = Field(
        default={}, description="Facts and numbers to read from the result."
    )
    error: str = Field(default="error_code", description="The result's field with the error code.")
    codes: dict[str, int] = Field(default={}, description="Names for error codes.")
    on_error: dict[str, ErrorEntry] = Field(
        default={}, description="What to believe after each error code, `rejected` or `failed`."
    )
    ask: str | None = Field(default=None, description="What to ask of a person.")
    answers: dict[str, Pddl] = Field(
        default={}, description="What to believe after each answer; ?x for an object's name."
    )
    wait: Seconds = Field(default=0.0, description="How long to wait.")
    until: str | None = Field(default=None, description="The formula to wait for.")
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


class NotifyEntry(Section):
    topic: str = Field(default="alerts", description="Where bdi_agent/Alert messages go.")
    events: Annotated[list[Literal["failed", "stuck", "needs-help"]], BeforeValidator(_listed)] = (
        Field(default=["failed", "stuck", "needs-help"], description="Which of them.")
    )
