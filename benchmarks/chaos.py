"""Seeded missions in which parts die and messages go astray. No rule may ever be broken."""

import argparse
import time
from collections import Counter

from benchmarks.chaos_missions import MISSIONS
from benchmarks.chaos_trial import Trial, Violation
from benchmarks.planning_peers import report

# The errands have the most that can be done twice.
_TURNS = ("errands", *MISSIONS)


def mission_for(seed: int) -> str:
    return _TURNS[seed % len(_TURNS)]


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="bench chaos", description=__doc__)
    parser.add_argument("--seeds", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0)
    options = parser.parse_args(argv)
    faults: Counter[str] = Counter()
    violations, began = 0, time.process_time()
    for seed in range(options.first, options.first + options.seeds):
        trial = Trial(MISSIONS[mission_for(seed)], seed)
        try:
            trial.run()
        except Violation as violation:
            violations += 1
            print(f"seed {seed}, {mission_for(seed)}: {violation}", flush=True)
        except Exception as error:
            violations += 1
            print(f"seed {seed}, {mission_for(seed)}: a part raised {error!r}", flush=True)
        faults += trial.graph.faults
    print(", ".join(f"{number:,} {what}" for what, number in sorted(faults.items())))
    figure = f"{violations} violations, in {time.process_time() - began:.0f} s of CPU"
    return int(not report(f"{options.seeds:,} missions", figure, "none", not violations))
