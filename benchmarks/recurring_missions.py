"""One agent that does mission after mission, in a world whose faults keep coming back.

Each folder of `recurring/` has a `missions.yaml`: the `goals` that are drawn from, facts that are
`unseen` on some days, and the `foreknowledge` that would spare an agent the rigged faults.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import yaml

from bdi_agent.agent import Agent
from bdi_agent.events.beliefs import Tell
from bdi_agent.events.goals import GoalState, Happening, Notice
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.declared.settings import MemorySettings
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import show_value
from bdi_agent.model.formulas import as_assignment
from bdi_agent.model.pddl.problem_reader import read_goal
from bdi_agent.model.pddl.syntax import Source

DOMAINS = Path(__file__).parent / "recurring"


class Day(NamedTuple):
    goal: str
    unseen: tuple[str, ...]


class Record(NamedTuple):
    actions: int
    """That were started."""
    achieved: bool


class Campaign:
    def __init__(self, domain: str, memory: MemorySettings, pause: float) -> None:
        """`pause` is the seconds between two missions."""
        self.book = yaml.safe_load((DOMAINS / domain / "missions.yaml").read_text())
        spec = load_agent(DOMAINS / domain).with_limits(improving=0.0)
        self._spec = replace(spec, model=replace(spec.model, memory=memory))
        self._pause, self._started = pause, 0
        self._agent = Agent(self._spec, observer=self._count)
        self._start = self._agent.perception.store.state.copy()

    def days(self, count: int, seed: int) -> Iterator[Day]:
        random = Random(seed)
        for _ in range(count):
            unseen = (
                f for f in self.book.get("unseen", ()) if random.random() < self.book["chance"]
            )
            yield Day(random.choice(self.book["goals"]), tuple(unseen))

    def play(self, day: Day, forewarned: bool = False) -> Record:
        agent, world = self._agent, self._agent.world.state
        self._put_back()
        for written in day.unseen:
            fact = as_assignment(read_goal(Source("unseen", written), world.model)[0])
            assert fact
            world.set(*fact)
        if forewarned and (
            news := " ".join((*day.unseen, self.book.get("foreknowledge", ""))).strip()
        ):
            assert agent.consult(Tell(news)).done
        self._started = 0
        claimed = agent.achieve(day.goal).outcome.state is GoalState.ACHIEVED
        shown = truth(read_goal(Source("goal", day.goal), world.model)[0], world)
        return Record(self._started, claimed and bool(shown))

    def _put_back(self) -> None:
        """The world and the beliefs are as they were at the start, and some time passes."""
        agent, start = self._agent, self._start
        world, beliefs = agent.world.state, agent.perception.store.state
        world.restore({fact: bool(start.get(fact)) for fact in (*world.values, *start.values)})
        stale = (f for f in {**beliefs.values, **start.values} if beliefs.get(f) != start.get(f))
        if news := " ".join(show_value(fact, start.get(fact)) for fact in stale):
            assert agent.consult(Tell(news)).done
        agent.run(until=lambda: False, latest=agent.now + self._pause)

    def _count(self, now: float, event: object) -> None:
        self._started += isinstance(event, Notice) and event.happening is Happening.STARTED
