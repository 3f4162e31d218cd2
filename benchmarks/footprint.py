"""The processor time and memory that the four nodes take while idle, after one mission."""

import argparse
import time
from pathlib import Path

from benchmarks.live import live_graph, megabytes, node_pids
from benchmarks.planning_peers import report

MIND = ("perception", "deliberation", "planner", "planner_child", "executor", "mind")


def processor_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def measure(seconds: float, *options: str) -> tuple[float, float]:
    """The share of a core, and the resident megabytes."""
    with live_graph() as graph:
        graph.up("blocks_world", "--action-time", "0", *options)
        graph.ask("goal", "(and (on a b) (on b c))")
        pids = [pid for node, pid in node_pids(graph).items() if node in MIND]
        time.sleep(5)
        before = sum(map(processor_seconds, pids))
        time.sleep(seconds)
        return (sum(map(processor_seconds, pids)) - before) / seconds, sum(map(megabytes, pids))


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20.0)
    seconds = parser.parse_args(argv).seconds
    share, apart = measure(seconds)
    share_as_one, together = measure(seconds, "--one-process")
    idle = f"{share:.2%} of a core; {share_as_one:.2%} in one process"
    memory = f"{together:.0f} MB in one process; {apart:.0f} MB apart"
    verdicts = [
        report("idle", idle, "under 0.5%", share < 0.005),
        report("memory", memory, "under 200 MB", together < 200),
    ]
    return int(not all(verdicts))
