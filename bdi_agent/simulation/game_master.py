"""Keeps a game's secrets from a robot that moves in a physical world.

It rules by the built-in world, so the domain's preconditions are the only copy of the rules.
"""

from collections.abc import Mapping
from typing import NamedTuple

from bdi_agent.events.beliefs import Percept
from bdi_agent.events.skills import SkillEnded, StartSkill
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.facts import Fact, show
from bdi_agent.model.state import State
from bdi_agent.simulation.world import World


class Verdict(NamedTuple):
    refusal: str
    """Empty if the action is granted."""
    words: Percept


class GameMaster:
    def __init__(self, agent: AgentSpec, seed: int) -> None:
        self._world = World(agent, seed, action_time=0.0)
        self._grants, self._tells = agent.simulation.grants, agent.simulation.tells
        self._at_start = dict(self.truth.values)
        self._observed: dict[Fact, bool] = {}

    @property
    def truth(self) -> State:
        return self._world.state

    def observe(self, facts: Mapping[Fact, bool]) -> None:
        """Take these facts from the physical world, such as where the robot really is."""
        self._observed |= facts
        self.truth.restore(facts)

    def rule(self, call: Fact) -> Verdict:
        if not call or call[0] not in self._grants:
            return Verdict(f"{show(call)} is not one of {', '.join(self._grants)}", Percept(()))
        outputs = self._world.handle(StartSkill("request", call), 0.0)
        (ending,) = (output for output in outputs if isinstance(output, SkillEnded))
        shown = (
            each for output in outputs if isinstance(output, Percept) for each in output.values
        )
        told = tuple(each for each in shown if each.fact[0] in self._tells)
        return Verdict(ending.reason, Percept(told))

    def facts(self) -> set[Fact]:
        """The true facts that it vouches for. The physical world may have undone the others."""
        return {
            fact
            for fact, value in self.truth.values.items()
            if value is True
            if fact[0] in self._tells or fact in self._observed or fact not in self._at_start
        }
