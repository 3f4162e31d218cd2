"""The missions that are put through crashes, and what the world must show afterwards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.agent_spec import AgentSpec

_ERRANDS = str(Path(__file__).parent / "errands")
_TREASURE = "(and (have treasure) (at home))"


@dataclass(frozen=True)
class Mission:
    agent: str
    goals: Mapping[str, str]
    """Each goal, with what must have held in the world when it is achieved."""
    seconds: float
    """About how long it takes if nothing goes wrong."""
    at_most: Mapping[str, int] = field(default_factory=dict)
    """How often what cannot be undone may be done, by the start of its call."""
    finally_: str = "(and)"
    cancelled: str = ""
    told: str = ""
    """A fact that only the agent's memory holds."""
    disturb: float = 0.0

    @property
    def spec(self) -> AgentSpec:
        return _loaded(self.agent)


@cache
def _loaded(agent: str) -> AgentSpec:
    return load_agent(agent).with_limits(improving=0.0)


_PURCHASES = {"buy map": 1, "buy shovel": 1, "pick-up": 1}
MISSIONS = {
    "errands": Mission(
        _ERRANDS,
        {"(send-letter)": "(posted)", "(have bread)": "(have bread)"},
        seconds=18,
        at_most={"buy stamp": 1, "buy bread": 1, "post": 1, "ring": 3, "thank": 1, "wind-up": 1},
        finally_="(and (= (rings) 3) (= (money) 14) (= (thanks) 1) (>= (turns) 1))",
        cancelled="(waved)",
        told="(fond-of bread)",
    ),
    "tower": Mission(
        "blocks_world",
        {"(and (on a b) (on b c))": "(and (on a b) (on b c))"},
        seconds=8,
        disturb=0.1,
    ),
    "treasure by tables": Mission("treasure_hunt", {"(find-treasure)": _TREASURE}, 18, _PURCHASES),
    "treasure by planning": Mission("treasure_hunt", {_TREASURE: _TREASURE}, 18, _PURCHASES),
}
