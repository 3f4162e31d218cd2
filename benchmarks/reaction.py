"""How fast the agent reacts on the real ROS graph, with its four nodes in separate processes."""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from statistics import median, quantiles

from bdi_agent.events.goals import Outcome
from bdi_agent.nodes.startup.process import node_process
from benchmarks.live import from_tests, live_graph, write_agent
from benchmarks.planning_peers import report
from benchmarks.reaction_rig import DOMAIN, ECHO, Rig, facts_of, goal_for, random_towers

NODES = ("perception", "deliberation", "planner", "executor")
# The target in milliseconds, the hops between processes, and PlanSys2's figure from another run.
REACTIONS = {
    "goal to first skill, 4 blocks": (20, 5, "360 ms"),
    "goal to first skill, 10 blocks": (40, 5, "638 ms"),
    "one skill to the next": (7, 4, "24 ms"),
    "broken condition to cancel": (5, 3, "34 ms"),
    "broken condition to the new plan's first skill": (25, 9, "495 ms"),
    "later step broken to the mended plan's first skill": (25, 11, "never"),
}
WARM_UP = 5


@contextmanager
def running(blocks: list[str]) -> Iterator[Rig]:
    with live_graph() as graph, graph.client() as client:
        agent = write_agent(graph, DOMAIN, f"objects: {{block: {' '.join(blocks)}}}")
        settings = {"agent": agent, "interpret": False}
        nodes = (node_process(node, f"bdi_agent.nodes.{node}", settings).argv for node in NODES)
        for argv in (*nodes, ECHO):
            graph.started.append(from_tests("graph").Running(argv, graph.environment))
        rig = Rig(client)
        rig.await_graph()
        yield rig


def missions(rig: Rig, blocks: list[str], random: Random) -> Iterator[tuple[float, float]]:
    """For random towers: from the goal to the first skill, and from that one's end to the next."""
    while True:
        rig.arrange(facts_of(random_towers(blocks, random)))
        goal = goal_for(random.sample(blocks, len(blocks)))
        began = time.perf_counter()
        ended = rig.client.conclusion(rig.client.submit(goal))
        assert ended.outcome in (Outcome.ACHIEVED, Outcome.ALREADY_TRUE), ended
        if rig.starts:
            step = random.randrange(len(rig.starts) - 1)
            yield rig.starts[0][0] - began, rig.starts[step + 1][0] - rig.ends[step]


def upsets(rig: Rig, blocks: list[str], random: Random, later: bool) -> Iterator[tuple[float, ...]]:
    """While the first block is being picked up, cover it or, if `later`, the tower's foot.

    Gives the times to the cancel of that skill, and to the start of the uncovering.
    """
    while True:
        spare, *tower = random.sample(blocks, len(blocks))
        rig.arrange(facts_of([[block] for block in blocks]))
        goal = rig.client.submit(goal_for(tower))
        rig.wait(rig.starts.__len__)
        rig.rest()
        covered = tower[0] if later else rig.starts[0][1][1]
        began = rig.sense(
            {("on", spare, covered): True, ("clear", covered): False, ("ontable", spare): False}
        )
        rig.wait(lambda: len(rig.starts) > 1)
        assert rig.starts[1][1] == ("unstack", spare, covered), rig.starts
        yield rig.cancels[0] - began, rig.starts[1][0] - began
        rig.client.conclusion(goal, cancel_when=lambda: True)


def sample(rig: Rig, source: Iterator[tuple[float, ...]], count: int) -> list[list[float]]:
    """A column for each time that the source gives, then one of bare hops taken between them."""
    rows = []
    for _ in range(WARM_UP + count):
        times = next(source)
        rig.rest()
        rows.append([1000 * seconds for seconds in (*times, rig.hop())])
    return [list(column) for column in zip(*rows[WARM_UP:], strict=True)]


def judge(name: str, times: list[float], hop: list[float]) -> bool:
    target, hops, peer = REACTIONS[name]
    middle, worst = median(times), quantiles(times, n=100, method="inclusive")[98]
    figure = f"{middle:.1f} ms, 99th percentile {worst:.1f}; floor {hops * median(hop):.1f}"
    met = middle <= target and worst <= 3 * target
    return report(name, f"{figure}; PlanSys2 {peer}", f"{target} and {3 * target} ms", met)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=200)
    count, random, names = parser.parse_args(argv).samples, Random(0), list(REACTIONS)
    few, many = list("abcd"), list("abcdefghij")
    with running(many) as rig:
        first_of_many, _, hop_of_many = sample(rig, missions(rig, many, random), count)
    with running(few) as rig:
        first, following, hop = sample(rig, missions(rig, few, random), count)
        verdicts = [
            judge(names[0], first, hop),
            judge(names[1], first_of_many, hop_of_many),
            judge(names[2], following, hop),
        ]
        rig.holding = True
        cancel, replan, hop = sample(rig, upsets(rig, few, random, later=False), count)
        rig.client.cancel("")
        verdicts += judge(names[3], cancel, hop), judge(names[4], replan, hop)
        _, mend, hop = sample(rig, upsets(rig, few, random, later=True), count)
        verdicts.append(judge(names[5], mend, hop))
    return int(not all(verdicts))
