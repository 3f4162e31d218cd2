"""Whether `bdi simulate blocks_world --disturb 0.2` reaches its goal on every seed."""

import argparse
import io
import json
import time
from contextlib import redirect_stdout
from statistics import mean

from bdi_agent.cli.main import main as bdi
from benchmarks.planning_peers import report


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    seeds = parser.parse_args(argv).seeds
    runs = []
    began = time.process_time()
    for seed in range(seeds):
        with redirect_stdout(io.StringIO()) as printed:
            bdi(["simulate", "blocks_world", "--disturb", "0.2", "--seed", str(seed), "--json"])
        runs.append(json.loads(printed.getvalue()))
    milliseconds = 1000 * (time.process_time() - began) / seeds
    print(f"a mission: {mean(run['actions'] for run in runs):.1f} actions, {milliseconds:.0f} ms")
    reached = sum(run["achieved"] for run in runs)
    return int(not report("goals reached", f"{reached} of {seeds}", "all", reached == seeds))
