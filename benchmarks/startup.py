"""What a command costs as a whole process, beside Python alone and Fast Downward."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.live import live_graph
from benchmarks.planning_peers import children_seconds, lama_first, report
from benchmarks.planning_problems import random_towers

_RUNS = 9
_SMALL = random_towers(4, seed=0)


def typical(sample: Callable[[], float]) -> float:
    sample()  # Compiles the modules, as installing them does.
    return median(sample() for _ in range(_RUNS))


def processor_time(*command: str | Path) -> float:
    before = children_seconds()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return children_seconds() - before


def query_time() -> float:
    """On the wall clock, since part of it is waiting for discovery."""
    with live_graph() as graph:
        graph.up("blocks_world")

        def sample() -> float:
            began = time.monotonic()
            graph.ask("beliefs")
            return time.monotonic() - began

        return typical(sample)


def main(_: list[str]) -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    floor = typical(lambda: processor_time(sys.executable, "-c", "pass"))
    print(f"floor  python -c pass: {floor:.3f} s of CPU")
    helping = typical(lambda: processor_time("bdi", "--help"))
    with TemporaryDirectory() as folder:
        domain, problem = Path(folder, "domain.pddl"), Path(folder, "problem.pddl")
        domain.write_text(_SMALL.domain)
        problem.write_text(_SMALL.problem)
        planning = typical(lambda: processor_time("bdi", "plan", domain, problem))
    peer = typical(lambda: lama_first(_SMALL, 10).seconds)
    query = query_time()
    verdicts = [
        report("bdi --help", f"{helping:.3f} s of CPU", "0.1 s", helping <= 0.1),
        report(
            "bdi plan, 4 blocks",
            f"{planning:.3f} s of CPU",
            f"under 0.15 s, and Fast Downward's {peer:.3f} s",
            planning < min(0.15, peer),
        ),
        report("bdi beliefs, to a running agent", f"{query:.2f} s", "1 s", query <= 1),
    ]
    return int(not all(verdicts))
