"""Hunts the treasure in Gazebo and in the built-in world, in each mode, judged by the world."""

import argparse
import io
import json
import time
from contextlib import redirect_stdout

from bdi_agent.cli.main import main as bdi
from bdi_agent.model.agent_file import load_agent
from benchmarks.gazebo import run_demo

AGENT = load_agent("treasure_hunt")
MODES = tuple(AGENT.simulation.modes)
REQUIRED_SHARE = 9 / 10


def hunt_built_in(mode: str, seeds: range) -> bool:
    won = actions = 0
    started = time.monotonic()
    for seed in seeds:
        with redirect_stdout(io.StringIO()) as printed:
            bdi(["simulate", AGENT.name, "--mode", mode, "--seed", str(seed), "--json"])
        report = json.loads(printed.getvalue())
        won += report["achieved"]
        actions += report["actions"]
        if not report["achieved"]:
            print(f"seed {seed:3}  {mode:8}  FAILED: {report['reason']}", flush=True)
    each = (time.monotonic() - started) / len(seeds)
    print(
        f"built-in, {mode}: {won} of {len(seeds)} won, "
        f"in {actions / len(seeds):.1f} actions and {each:.2f} s each",
        flush=True,
    )
    return won == len(seeds)


def hunt_in_gazebo(seeds: range, verbose: bool) -> bool:
    won = 0
    for seed in seeds:
        mode, started = MODES[seed % len(MODES)], time.monotonic()
        # The goal includes (not (bumped)), which the game master judges by the true poses.
        succeeded, output = run_demo(AGENT.path, seed, "--mode", mode)
        won += succeeded
        verdict = "won, no collision" if succeeded else f"FAILED: {output.splitlines()[-1]}"
        print(f"seed {seed:3}  {mode:8} {time.monotonic() - started:4.0f} s  {verdict}", flush=True)
        if verbose or not succeeded:
            print(output, flush=True)
    print(f"Gazebo: {won} of {len(seeds)} won without a collision")
    return won >= REQUIRED_SHARE * len(seeds)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="./dev bench treasure", description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help="in Gazebo, the modes taking turns")
    parser.add_argument("--built-in-runs", type=int, default=200, help="in each mode")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="print successful runs' steps too")
    options = parser.parse_args(argv)
    first, met = options.first_seed, []
    if seeds := range(first, first + options.built_in_runs):
        met += [hunt_built_in(mode, seeds) for mode in MODES]
    if seeds := range(first, first + options.runs):
        met.append(hunt_in_gazebo(seeds, options.verbose))
    return 0 if all(met) else 1
