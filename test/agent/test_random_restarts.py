"""Goals of every kind, with clean-ups and failures, while parts die and the model is reloaded."""

import os
from random import Random

from restarts import Lab

from bdi_agent.events.goals import Cancel, GoalState, Pause, Resume
from bdi_agent.model.declared.wishes import Commitment, GoalKind
from benchmarks.chaos_graph import KEEPERS

from household import DOMAIN, START
from missions import write_agent
from test_random_goals import SETTINGS, random_fact

SEEDS = int(os.environ.get("BDI_SEEDS", 12))


def play(lab, random):
    goals = []
    for turn in range(20):
        roll = random.random()
        if roll < 0.4 and lab.nodes["deliberation"].part:
            kind = random.choice([GoalKind.ACHIEVE] * 3 + [GoalKind.PERFORM] * 3 + [*GoalKind])
            goals.append(str(turn))
            lab.submit(
                goals[-1],
                "(fetch beer)" if kind is GoalKind.PERFORM else f"({random_fact(random)})",
                kind=kind,
                timeout=random.choice([0, 0, 0, 6]),
                priority=random.choice([0, 1, 2]),
                commitment=random.choice([*Commitment]),
                cleanup=random.choice(["", "(free)"]),
            )
        elif roll < 0.5 and goals:
            lab.hand("deliberation", Cancel(random.choice(goals)))
        elif roll < 0.6:
            lab.hand("deliberation", random.choice([Pause(), Resume(), Resume()]))
        elif roll < 0.7 and lab.nodes["perception"].part:
            agent = SETTINGS.replace("by-hand", f"by-hand-{turn}")
            write_agent(lab.folder, DOMAIN, START + agent)
            lab.reload()
        else:
            lab.kill(random.choice([*KEEPERS, "deliberation"]))
        lab.run_for(random.choice([0.002, 0.5, 1.5, 4]))
    return goals


def test_every_goal_ends_or_says_why_it_waits(tmp_path):
    for seed in range(SEEDS):
        folder = tmp_path / str(seed)
        lab = Lab(write_agent(folder, DOMAIN, START + SETTINGS), folder, seed, disturb=0.15)
        goals = play(lab, Random(seed))
        lab.run_for(1)
        lab.hand("deliberation", Resume())
        lab.run_for(120)
        for goal in lab.goals().values():
            assert (goal.state, bool(goal.reason)) == (GoalState.WAITING, True), (seed, goal)
        for _ in range(2):
            lab.hand("deliberation", Cancel(""))
            lab.run_for(10)
        assert [len(lab.answers(goal)) for goal in goals] == [1] * len(goals), seed
        assert not lab.robot.running, seed
        lab.close()
