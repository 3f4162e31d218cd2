"""Small worlds that others keep changing, with an exact measure of how far the goal is."""

import math
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random

from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.model.transitions import perform, startable
from bdi_agent.simulation.world import World

Key = frozenset[Fact]


def agents() -> list[AgentSpec]:
    return [load_agent(path) for path in sorted(Path(__file__).parent.glob("restless/*"))]


def _successors(key: Key, model: Model) -> Iterator[Key]:
    state = State(model, ((fact, True) for fact in sorted(key)))
    for call in [call for action in model.actions.values() for call in startable(action, state)]:
        earlier = perform(call, state)
        yield frozenset(state.values)
        state.restore(earlier or {})


def distances(agent: AgentSpec) -> dict[Key, int]:
    """The fewest actions to the goal, from every state that anybody can bring about."""
    model, others = agent.world_model, agent.simulation.others
    assert others
    start = frozenset(agent.simulation.facts)
    parents: dict[Key, list[Key]] = {start: []}
    frontier = [start]
    while frontier:
        key = frontier.pop()
        for actor in (model, others):
            for successor in _successors(key, actor):
                if successor not in parents:
                    parents[successor] = []
                    frontier.append(successor)
                if actor is model:
                    parents[successor].append(key)
    goal = agent.simulation.goal
    found = {key: 0 for key in parents if truth(goal, State(model, ((f, True) for f in key)))}
    queue = deque(found)
    while queue:
        key = queue.popleft()
        for parent in parents[key]:
            if parent not in found:
                found[parent] = found[key] + 1
                queue.append(parent)
    return found


class RestlessWorld(World):
    """Others act at random moments, `rate` times in the length of one of the robot's actions.

    An action is wasted if it fails, is stopped, or leaves the goal no nearer than just before.
    """

    def __init__(self, agent: AgentSpec, seed: int, rate: float, distance: dict[Key, int]) -> None:
        super().__init__(agent, seed)
        self.started = self.useful = self.misguided = 0
        """A misguided action would not have helped even had nothing changed while it ran."""
        self._rate = rate
        self._distance = distance
        self._moments = Random(f"moments {seed}")
        self._next_moment = self._gap()

    @property
    def wake_at(self) -> float | None:
        return min(super().wake_at or math.inf, self._next_moment)

    def handle(self, event: object, now: float) -> list[object]:
        before = self._steps_left()
        if isinstance(event, StartSkill):
            earlier = perform(event.call, self.state)
            self.started += 1
            self.misguided += self._steps_left() >= before
            self.state.restore(earlier or {})
        outputs = super().handle(event, now)
        ended = (output.outcome for output in outputs if isinstance(output, SkillEnded))
        self.useful += SkillOutcome.SUCCEEDED in ended and self._steps_left() < before
        if now >= self._next_moment:
            self._next_moment += self._gap()
            self._record(self._others.meddle(self.state, self._random))
        return outputs

    def _steps_left(self) -> float:
        return self._distance.get(frozenset(self.state.values), math.inf)

    def _gap(self) -> float:
        return self._moments.expovariate(self._rate or 1e-12)
