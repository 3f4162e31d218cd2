"""Tells a person which facts an edited agent file adds to what the agent has kept."""

from collections.abc import Container, Mapping

from bdi_agent.model.facts import Fact, Value, show_value
from bdi_agent.model.model import Model

_MOST_NAMED = 20


def written(facts: Mapping[Fact, Value]) -> set[str]:
    return {show_value(*each) for each in facts.items()}


def newly_given(model: Model, facts: Mapping[Fact, Value], earlier: Container[str]) -> str:
    """Only those that actions change, since the agent may know better. Empty if there are none."""
    changeable = {fact: value for fact, value in facts.items() if fact[0] in model.changeable}
    if not (new := sorted(fact for fact in written(changeable) if fact not in earlier)):
        return ""
    return (
        f"these starting facts are new, and may conflict with what the agent has kept:{named(new)}"
        '\ncheck `bdi beliefs`, and correct it with `bdi tell "FACT"` or `bdi tell "(not FACT)"`'
    )


def named(things: list[str]) -> str:
    """The first few, each on a new line."""
    more = [f"and {len(things) - _MOST_NAMED} more"] * (len(things) > _MOST_NAMED)
    return "".join(f"\n  {thing}" for thing in (*things[:_MOST_NAMED], *more))
