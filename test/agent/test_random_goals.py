"""Random goals, cancels and disturbances, with the rules of good conduct checked at every event."""

import os
from collections import Counter
from random import Random

import pytest

from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot
from bdi_agent.events.goals import Cancel, Conclusion, GoalState
from bdi_agent.events.skills import SkillEnded, StartSkill
from bdi_agent.model.declared.wishes import Commitment, GoalKind
from bdi_agent.model.evaluator import truth
from bdi_agent.simulation.world import World

from household import DOMAIN, START, change
from missions import agent_mission

ROOMS = ["hall", "kitchen", "lounge", "cellar", "study"]
SETTINGS = """
actions: {speak: {uses: voice}, take: {interrupt: never}, cover: {uses: robot awning}}
tasks: (fetch ?t - thing)
methods:
  by-hand:
    task: (fetch ?t)
    body: (achieve (holding ?t)) (speak) (put ?t hall)
    cleanup: (free)
"""
SEEDS = int(os.environ.get("BDI_SEEDS", 60))


class Watchful(World):
    """Notes each protected fact that one of the robot's own actions makes false."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.protected = {}
        self.ended = {}
        self.started_under = {}
        self.breaches = []

    def handle(self, event, now):
        if isinstance(event, StartSkill):
            held = {key: fact for key, fact in self.protected.items() if self.state.get(fact)}
            self.started_under[event.call] = held
        deeds, before = len(self.history), self.state.copy()
        outputs = super().handle(event, now)
        if all(actor == "robot" for actor, _ in self.history[deeds:]):
            for _, call in self.history[deeds:]:
                for key, fact in self.started_under[call].items():
                    if key not in self.ended and before.get(fact) and not self.state.get(fact):
                        self.breaches.append((call, fact))
        return outputs


def random_fact(random):
    thing, room = random.choice(["beer", "book"]), random.choice(ROOMS)
    return random.choice([f"in {thing} {room}"] * 3 + [f"at {room}", "said", "covered", "free"])


def play(agent, random):
    goals = []
    agent.world.ended = agent.conclusions
    for _ in range(14):
        roll = random.random()
        if roll < 0.55:
            kind = random.choice([GoalKind.ACHIEVE] * 6 + [*GoalKind])
            fact = random_fact(random)
            text = "(fetch beer)" if kind is GoalKind.PERFORM else f"({fact})"
            goals.append(
                agent.submit(
                    text,
                    timeout=random.choice([0, 0, 0, 6]),
                    kind=kind,
                    priority=random.choice([0, 0, 1, 2]),
                    commitment=random.choice([*Commitment]),
                    cleanup=random.choice(["", "(free)"]),
                )
            )
            if kind is GoalKind.PROTECT:
                agent.world.protected[goals[-1]] = tuple(fact.split())
        elif roll < 0.7 and goals:
            agent.send(Cancel(random.choice(goals)))
        else:
            change(agent, f"open {random.choice(ROOMS)}", random.random() < 0.6)
        agent.run_for(random.choice([0, 0.5, 1.5, 4]))
    return goals


def check_conduct(agent):
    beliefs, held, resources = Replica(), set(), {}
    for _, event in agent.events:
        if isinstance(event, BeliefChanges | BeliefSnapshot):
            beliefs.take(event)
        elif isinstance(event, StartSkill):
            model = beliefs.state.model
            action = model.actions[event.call[0]]
            assert truth(action.precondition, beliefs.state, action.bind(event.call)), event
            resources[event.attempt] = set(model.resources(event.call))
            assert held.isdisjoint(resources[event.attempt]), event
            held |= resources[event.attempt]
        elif isinstance(event, SkillEnded):
            held -= resources[event.attempt]


@pytest.mark.parametrize("first", range(0, SEEDS, 20))
def test_the_agent_behaves_whatever_is_asked_of_it(tmp_path, first):
    for seed in range(first, first + 20):
        agent = agent_mission(
            tmp_path, DOMAIN, START + SETTINGS, seed=seed, disturb=0.15, world=Watchful
        )
        goals = play(agent, Random(seed))
        assert agent.run(until=lambda: agent.now > 5000) is False, f"{seed} never rests"  # noqa: B023
        check_conduct(agent)
        assert not agent.world.breaches, seed
        waiting = {goal.id: goal for goal in agent.deliberation.summaries()}
        answers = Counter(conclusion.id for conclusion in agent.of_type(Conclusion))
        for goal in goals:
            assert answers[goal] + (goal in waiting) == 1, seed
        for goal in waiting.values():
            assert (goal.state, bool(goal.reason)) == (GoalState.WAITING, True), (seed, goal)
            assert not goal.reason.startswith("for goal"), (seed, goal)
        agent.send(Cancel(""))
        agent.run_for(1000)
        assert sorted(agent.conclusions) == sorted(goals), seed
