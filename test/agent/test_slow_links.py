"""The parts hear each other late, and each kind of event out of step with the others, as on ROS."""

from heapq import heappop, heappush
from itertools import count
from random import Random

from bdi_agent.events.goals import Cancel, Conclusion, GoalState, Outcome, Submit
from bdi_agent.events.part import Begin, Wake, earliest
from bdi_agent.events.skills import StartSkill, StopSkill

from household import DOMAIN, START
from missions import agent_mission, blocks
from test_random_goals import SETTINGS, Watchful, play

# A cancel travels behind its goal.
CHANNELS = {StopSkill: StartSkill, Cancel: Submit}


class Distant:
    def __init__(self, part, random):
        self.part, self.random = part, random
        self.on_the_way, self.latest, self.numbers = [], {}, count()

    @property
    def wake_at(self):
        return earliest((self.on_the_way[0][0] if self.on_the_way else None, self.part.wake_at))

    def handle(self, event, now):
        if isinstance(event, Begin):
            return self.part.handle(event, now)
        if not isinstance(event, Wake):
            channel = CHANNELS.get(type(event), type(event))
            due = now + self.random.choice([0.001, 0.002, 0.05, 0.4])
            self.latest[channel] = max(self.latest.get(channel, 0), due)
            heappush(self.on_the_way, (self.latest[channel], next(self.numbers), event))
            return []
        outputs = []
        while self.on_the_way and self.on_the_way[0][0] <= now:
            outputs += self.part.handle(heappop(self.on_the_way)[2], now)
        if self.part.wake_at is not None and self.part.wake_at <= now:
            outputs += self.part.handle(Wake(), now)
        return outputs


def slowed(agent, seed):
    random, distant = Random(seed), {}
    agent._routes = {
        kind: tuple(distant.setdefault(part, Distant(part, random)) for part in parts)
        for kind, parts in agent._routes.items()
    }
    agent._parts = tuple(distant.values())
    return agent


def test_a_tower_is_built_without_a_false_verdict():
    for seed in range(30):
        agent = slowed(blocks("a c", "b", "d", seed=seed, disturb=0.2), seed)
        assert agent.achieve("(and (on a b) (on b c))").outcome is Outcome.ACHIEVED, seed
        assert agent.shows("(and (on a b) (on b c))"), seed


def test_every_goal_gets_one_answer_or_waits(tmp_path):
    for seed in range(30):
        options = {"seed": seed, "disturb": 0.15, "world": Watchful}
        agent = slowed(agent_mission(tmp_path, DOMAIN, START + SETTINGS, **options), seed)
        goals = play(agent, Random(seed))
        agent.run_for(5000)
        assert all(goal.state is GoalState.WAITING for goal in agent.deliberation.summaries())
        agent.send(Cancel(""))
        agent.run_for(1000)
        assert sorted(answer.id for answer in agent.of_type(Conclusion)) == sorted(goals), seed
