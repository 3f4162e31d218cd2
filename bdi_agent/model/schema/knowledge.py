"""The keys of an agent file that concern beliefs."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, WithJsonSchema

from bdi_agent.model.declared.wishes import Commitment
from bdi_agent.model.schema.bindings import FeedKeys
from bdi_agent.model.schema.values import Names, Pddl, Seconds, Section

_Kind = Annotated[
    Literal["sensed", "open", "closed"], BeforeValidator(lambda written: str(written).lower())
]
_WHEN = "A formula. Its free variables range over every object of their types."


class BeliefEntry(FeedKeys):
    kind: _Kind | None = Field(
        default=None,
        description="Unknown until sensed; unknown until told or inferred; or false by default.",
    )
    sensed_by: str | None = Field(default=None, description="The action that finds the fact out.")
    stale: Seconds = Field(default=0.0, description="How long a report lasts; 0 for ever.")
    assume: Annotated[str | None, WithJsonSchema({"type": ["boolean", "number"]})] = Field(
        default=None, description="The value believed while nothing better is known."
    )
    one: Names = Field(
        default=[], description="Variables that have at most one value for each of the others'."
    )
    prior: float = Field(default=0.0, gt=0, lt=1, description="The probability without evidence.")
    true_above: float = Field(
        default=1.0, gt=0, le=1, description="Believed true above this probability."
    )
    false_below: float = Field(
        default=0.0, ge=0, lt=1, description="Believed false below this probability."
    )
    askable: bool = Field(default=True, description="Whether to offer it as the next question.")
    detections: str | None = Field(
        default=None, description="The vision_msgs topic that shows it, or `markers`."
    )


class RuleEntry(Section):
    when: str = Field(description=_WHEN)
    then: str = Field(description="The derived fact that then holds.")


class ConstraintEntry(Section):
    when: str = Field(default="(and)", description=_WHEN)
    then: Pddl = Field(description="What is then ruled out, each as (not FACT).")


class DemonEntry(Section):
    when: str = Field(description=_WHEN)
    believe: Pddl = Field(default=[], description="Facts, or (not FACT), believed while it holds.")
    retract: Pddl = Field(default=[], description="Facts to forget when it comes true.")
    achieve: Pddl = Field(default=[], description="The goal or tasks to raise when it comes true.")
    priority: int = Field(default=0, ge=-(10**9), le=10**9, description="Of that goal.")
    commitment: Commitment = Field(default=Commitment.SINGLE_MINDED, description="To that goal.")
    patience: Seconds | None = Field(
        default=None, description="How long that goal waits when there is no plan."
    )


class EvidenceEntry(Section):
    when: str = Field(description=_WHEN)
    then: str = Field(description="The fact that it bears on, which needs a prior.")
    sufficiency: float = Field(
        default=1.0, ge=1e-9, le=1e9, description="Multiplies the odds if the condition is true."
    )
    necessity: float = Field(
        default=1.0, ge=1e-9, le=1e9, description="Multiplies the odds if it is false."
    )


class KnowledgeKeys(Section):
    predicates: Pddl = Field(
        default=[], description="More predicates, each as (NAME ?VARIABLE - TYPE...)."
    )
    beliefs: dict[str, BeliefEntry] = Field(
        default={}, description="How the facts of each pattern are known."
    )
    rules: list[RuleEntry] = Field(default=[], description="Backward rules, as PDDL's :derived.")
    constraints: dict[str, ConstraintEntry] = Field(
        default={}, description="What cannot be true together, by name."
    )
    demons: dict[str, DemonEntry] = Field(default={}, description="Forward rules, by name.")
    evidence: dict[str, EvidenceEntry] = Field(default={}, description="Uncertain rules, by name.")
