"""Sends goals through the ROS graph, one after another, and watches memory and latency."""

import argparse
import time
from itertools import cycle
from statistics import median

from bdi_agent.events.goals import Outcome
from benchmarks.live import live_graph, megabytes, node_pids
from benchmarks.planning_peers import report

GOALS = ("(on b d)", "(ontable b)", "(on d b)", "(ontable d)")
STRETCHES = 10
WARM_UP = 2


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--goals", type=int, default=10_000)
    size = parser.parse_args(argv).goals // STRETCHES
    goals, failures, memory, latency = cycle(GOALS), 0, [], []
    with live_graph() as graph, graph.client() as client:
        graph.up("blocks_world", "--action-time", "0")
        pids = node_pids(graph)
        for stretch in range(1, STRETCHES + 1):
            times = []
            for _ in range(size):
                began = time.perf_counter()
                outcome = client.conclusion(client.submit(next(goals))).outcome
                times.append(time.perf_counter() - began)
                failures += outcome is not Outcome.ACHIEVED
            latency.append(1000 * median(times))
            memory.append({node: megabytes(pid) for node, pid in pids.items()})
            total = sum(memory[-1].values())
            print(f"{stretch * size} goals: {latency[-1]:.1f} ms each, {total:.0f} MB", flush=True)
        failures += ("ontable", "d") not in client.world_facts() or node_pids(graph) != pids
    growth = {node: memory[-1][node] / memory[WARM_UP - 1][node] - 1 for node in pids}
    worst = max(growth, key=growth.__getitem__)
    drift = median(latency[-3:]) / median(latency[WARM_UP : WARM_UP + 3])
    figure = f"{growth[worst]:.1%} at most, in {worst}"
    verdicts = [
        report("goals that failed", str(failures), "0", not failures),
        report("memory growth after warm-up", figure, "under 5%", growth[worst] < 0.05),
        report("late latency against early", f"{drift:.2f}", "at most 1.1", drift <= 1.1),
    ]
    return int(not all(verdicts))
