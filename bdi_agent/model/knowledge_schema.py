"""The keys of an agent file that concern beliefs."""

from pydantic import Field

from bdi_agent.model.schema_types import Section


class BeliefEntry(Section):
    sensed_by: str | None = Field(default=None, description="The action that finds the fact out.")


class KnowledgeKeys(Section):
    beliefs: dict[str, BeliefEntry] = Field(
        default={}, description="Patterns of facts that are sensed."
    )
