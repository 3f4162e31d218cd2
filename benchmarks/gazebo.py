"""Builds towers of 3 to 5 blocks in Gazebo from random starts, judged by the true poses."""

import argparse
import subprocess
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from random import Random

import yaml

from bdi_agent.shipped import CONFIG

SHIPPED = CONFIG / "blocks_world"
REQUIRED_SHARE = 19 / 20
SECONDS_ALLOWED = 600


def random_mission(seed: int) -> tuple[list[list[str]], list[str]]:
    """The towers at the start and the tower to build, each from the floor up."""
    random = Random(seed)
    blocks = list("abcde"[: 3 + seed % 3])
    towers: list[list[str]] = []
    for block in random.sample(blocks, len(blocks)):
        if towers and random.random() < 0.4:
            random.choice(towers).append(block)
        else:
            towers.append([block])
    while (goal := random.sample(blocks, len(blocks))) in towers:
        pass
    return towers, goal


def write_agent(towers: list[list[str]], goal: list[str], folder: Path) -> Path:
    def stacked(tower: list[str]) -> str:
        return " ".join(f"(on {upper} {lower})" for lower, upper in pairwise(tower))

    agent = yaml.load((SHIPPED / "agent.yaml").read_text(), yaml.BaseLoader)
    for section, key in (
        (agent, "domain"),
        (agent, "robot"),
        (agent["simulation"], "disturbances"),
    ):
        section[key] = str(SHIPPED / section[key])
    agent["objects"]["block"] = sorted(goal)
    facts = (f"(ontable {tower[0]}) {stacked(tower)} (clear {tower[-1]})" for tower in towers)
    agent["simulation"] |= {
        "facts": f"(handempty) {' '.join(facts)}",
        "goal": f"(and {stacked(goal)})",
    }
    path = folder / "agent.yaml"
    path.write_text(yaml.safe_dump(agent, sort_keys=False))
    return path


def run_demo(agent: Path, seed: int, *options: str) -> tuple[bool, str]:
    command = ["bdi", "demo", str(agent), "--seed", str(seed), "--headless", *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as demo:
        try:
            output = demo.communicate(timeout=SECONDS_ALLOWED)[0]
        except subprocess.TimeoutExpired:
            demo.terminate()
            return False, f"{demo.communicate()[0]}\nout of time"
    return demo.returncode == 0, output


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="./dev bench gazebo", description=__doc__)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="print successful runs' steps too")
    options = parser.parse_args(argv)
    built = 0
    for seed in range(options.first_seed, options.first_seed + options.runs):
        towers, goal = random_mission(seed)
        started = time.monotonic()
        with tempfile.TemporaryDirectory() as folder:
            succeeded, output = run_demo(write_agent(towers, goal, Path(folder)), seed)
        built += succeeded
        print(
            f"seed {seed:3}  {' '.join(map(''.join, towers)):9} -> {''.join(goal):5}  "
            f"{'built' if succeeded else 'FAILED':6} {time.monotonic() - started:4.0f} s",
            flush=True,
        )
        if options.verbose or not succeeded:
            print(output, flush=True)
    print(f"{built} of {options.runs} towers built")
    return 0 if built >= REQUIRED_SHARE * options.runs else 1
