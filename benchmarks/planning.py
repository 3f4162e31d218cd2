"""First plans and improved plans, against Fast Downward's lama-first in the same run."""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from bdi_agent.events.planning import Purpose, Verdict
from bdi_agent.planning.planner import solve
from benchmarks.planning_peers import Run, is_accepted, lama_first, report
from benchmarks.planning_problems import Case, from_folder, random_deliveries, random_towers

SECONDS_FOR_A_FIRST_PLAN = 30
SECONDS_FOR_A_SHORT_PLAN = 1.0
SECONDS_FOR_THE_PEER = 25


class Row(NamedTuple):
    blocks: int
    """How many blocks it stacks; 0 for another kind of problem."""
    first: Run
    shortest: int | None
    peer: Run

    @property
    def speedup(self) -> float:
        return self.peer.seconds / self.first.seconds

    @property
    def length_ratio(self) -> float | None:
        return self.shortest / self.peer.steps if self.shortest and self.peer.steps else None


def measure(case: Case) -> Row:
    """A plan that the other validator rejects counts as none."""
    request = case.request(SECONDS_FOR_A_FIRST_PLAN)
    began, used = time.monotonic(), time.process_time()
    first = best = solve(request)
    seconds = time.process_time() - used
    left = SECONDS_FOR_A_SHORT_PLAN - (time.monotonic() - began)
    if first.verdict is Verdict.SOLVED and left > 0:
        again = replace(request, purpose=Purpose.IMPROVE, old_plan=first.plan, timeout=left)
        better = solve(replace(again, first_id=len(first.plan.nodes)))
        best = better if better.verdict is Verdict.SOLVED else first
    first_steps, best_steps = (
        len(answer.plan.actions)
        if answer.verdict is Verdict.SOLVED
        and is_accepted(case, [node.call for node in answer.plan.actions])
        else None
        for answer in (first, best)
    )
    blocks = len(request.model.objects) if request.model.name == "blocks" else 0
    row = Row(blocks, Run(seconds, first_steps), best_steps, lama_first(case, SECONDS_FOR_THE_PEER))
    print(
        f"{case.name:36} {1000 * seconds:8.1f} {first_steps or '-':>6} {best_steps or '-':>6}"
        f" {1000 * row.peer.seconds:10.0f} {row.peer.steps or '-':>6}",
        flush=True,
    )
    return row


def judge(rows: list[Row], towers: list[Row]) -> bool:
    solved = sum(None not in (row.first.steps, row.shortest) for row in rows + towers)
    total = len(rows + towers)
    met = [
        report("solved, with valid plans", f"{solved} of {total}", "all", solved == total),
        _faster("all problems", rows, 10),
        _shorter("all problems", rows, 0.85),
        _faster("50 blocks", [row for row in rows if row.blocks >= 50], 13),
        _shorter("17 blocks and more", [row for row in rows if row.blocks >= 17], 0.5),
        _faster("random towers of 50", towers, 13),
        _shorter("random towers of 50", towers, 0.5),
    ]
    return all(met)


def _faster(name: str, rows: list[Row], target: float) -> bool:
    """Where the peer ran out of time, its time so far understates the speed-up."""
    if not (speedups := [row.speedup for row in rows]):
        return True
    mean = geometric_mean(speedups)
    figure = f"{mean:.1f} times faster by geometric mean, {min(speedups):.1f} at worst"
    return report(f"first plan, {name}", figure, f"{target}", mean >= target)


def _shorter(name: str, rows: list[Row], target: float) -> bool:
    if not (ratios := [row.length_ratio for row in rows if row.length_ratio]):
        return True
    mean = geometric_mean(ratios)
    figure = f"{mean:.3f} of the peer's by geometric mean, {max(ratios):.2f} at worst"
    return report(f"length in 1 s, {name}", figure, f"{target}", mean <= target)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="./dev bench planning", description=__doc__)
    parser.add_argument("--problems", type=Path, help="folders of problems, each with domain.pddl")
    parser.add_argument("--towers", type=int, default=8, help="how many random 50-block problems")
    parser.add_argument("--seed", type=int, default=0, help="for the generated problems")
    arguments = parser.parse_args(argv)
    seeds = range(arguments.seed, arguments.seed + 3)
    cases = [random_towers(size, seed) for size in (8, 14) for seed in seeds]
    cases += [random_deliveries(side, 2 * side, seed) for side in (4, 8) for seed in seeds]
    if arguments.problems and not (cases := from_folder(arguments.problems)):
        parser.error(f"no domain.pddl with problems beside it under {arguments.problems}")
    solve(random_towers(4, 0).request(SECONDS_FOR_A_FIRST_PLAN))  # warms the process
    print(f"{'':36} {'first ms':>8} {'steps':>6} {'in 1 s':>6} {'lama ms':>10} {'steps':>6}")
    rows = [measure(case) for case in cases]
    tall = (random_towers(50, arguments.seed + at) for at in range(max(1, arguments.towers)))
    return 0 if judge(rows, [measure(case) for case in tall]) else 1
