"""Repair after a random disturbance, against Kairos planning afresh in the same run."""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import geometric_mean, median
from typing import NamedTuple

import kairos

from bdi_agent.events.planning import PlanRequest, Purpose, Verdict
from bdi_agent.model.facts import Fact
from bdi_agent.model.pddl.writer import write_domain, write_problem
from bdi_agent.model.plans import Plan, end_of, start_of
from bdi_agent.model.plans.projection import find_flaw
from bdi_agent.model.state import State
from bdi_agent.model.transitions import perform, startable
from bdi_agent.planning.planner import solve
from benchmarks.planning_peers import Run, is_accepted, report
from benchmarks.planning_problems import Case, from_folder, random_deliveries, random_towers

SECONDS_ALLOWED = 2.0
SLOW_ENOUGH_TO_COUNT = 0.010
MOST_DISTURBING_ACTIONS = 3
ATTEMPTS_TO_DISTURB = 50


class Disturbance(NamedTuple):
    state: State
    rest: Plan
    history: list[Fact]
    """Every call that led to the state."""


class Trial(NamedTuple):
    repaired: Run
    afresh: Run


def disturbed(request: PlanRequest, plan: Plan, random: Random) -> Disturbance | None:
    """Follows the plan part of the way, and lets another actor break the rest at random."""
    for _ in range(ATTEMPTS_TO_DISTURB):
        state = State(request.model, request.state)
        done = plan.actions[: random.randrange(len(plan.actions))]
        history = [node.call for node in done]
        for call in history:
            perform(call, state)
        for _ in range(random.randint(1, MOST_DISTURBING_ACTIONS)):
            calls = [
                c for action in request.model.actions.values() for c in startable(action, state)
            ]
            if calls:
                history.append(random.choice(calls))
                perform(history[-1], state)
        rest = plan.remainder({point(node.id) for node in done for point in (start_of, end_of)})
        if find_flaw(rest, state):
            return Disturbance(state, rest, history)
    return None


def afresh(request: PlanRequest, state: State) -> Run:
    """Kairos's default search for a first plan. Writing and reading the problem are not counted."""
    domain = kairos.parse_domain(write_domain(request.model))
    text = write_problem(request.model, state.values.items(), request.goal)
    problem = kairos.parse_problem(text, domain)
    began = time.process_time()
    result = kairos.Planner().solve(problem, timeout=SECONDS_ALLOWED, anytime=False, threads=1)
    seconds = time.process_time() - began
    return Run(seconds, len(result.plan.steps) if result.status == kairos.Status.SOLVED else None)


def trials(case: Case, count: int, random: Random) -> list[Trial]:
    request = case.request(timeout=30)
    plan = solve(request).plan
    found = []
    for _ in range(count if plan.actions else 0):
        if (disturbance := disturbed(request, plan, random)) is None:
            continue
        state, rest, history = disturbance
        broken = replace(
            request, state=state.assignments(), old_plan=rest, first_id=len(plan.nodes)
        )
        began = time.process_time()
        answer = solve(replace(broken, purpose=Purpose.REPAIR))
        seconds = time.process_time() - began
        calls = [node.call for node in answer.plan.actions]
        valid = answer.verdict is Verdict.SOLVED and is_accepted(case, history + calls)
        found.append(Trial(Run(seconds, len(calls) if valid else None), afresh(request, state)))
    shown = (
        f"{1000 * ours.seconds:.0f}/{1000 * peer.seconds:.0f} ms {ours.steps}/{peer.steps}"
        for ours, peer in found
    )
    print(f"{case.name:32}", *(f"{text:22}" for text in shown), flush=True)
    return found


def judge(every: list[Trial]) -> bool:
    lost = sum(t.repaired.steps is None and t.afresh.steps is not None for t in every)
    slow = [t for t in every if t.afresh.seconds > SLOW_ENOUGH_TO_COUNT]
    ratios = [
        t.repaired.steps / t.afresh.steps for t in slow if t.repaired.steps and t.afresh.steps
    ]
    print(f"{len(every)} trials; planning afresh took over 10 ms in {len(slow)}")
    if not ratios:
        return report("trials that count", "none", "some", met=False)
    speedup = median(t.afresh.seconds / t.repaired.seconds for t in slow)
    ratio = geometric_mean(ratios)
    longer = sum(each > 1.1 for each in ratios)
    print(
        f"{longer} of {len(ratios)} plans are over 10% longer; the worst is {max(ratios):.2f} times"
    )
    return all(
        [
            report("not repaired, though there is a plan", str(lost), "0", not lost),
            report("repair, median", f"{speedup:.1f} times faster", "5", speedup >= 5),
            report("length, geometric mean", f"{ratio:.3f}", "1.10", ratio <= 1.1),
        ]
    )


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="./dev bench repair", description=__doc__)
    parser.add_argument("--problems", type=Path, help="folders of problems, each with domain.pddl")
    parser.add_argument("--trials", type=int, default=4, help="disturbances for each problem")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args(argv)
    seeds = range(arguments.seed, arguments.seed + 3)
    cases = [random_towers(size, seed) for size in (15, 25) for seed in seeds]
    cases += [random_deliveries(side, 3 * side, seed) for side in (8, 12) for seed in seeds]
    if arguments.problems and not (cases := from_folder(arguments.problems)):
        parser.error(f"no domain.pddl with problems beside it under {arguments.problems}")
    random = Random(arguments.seed)
    print("each trial: repair/afresh time, repair/afresh steps")
    return 0 if judge([t for case in cases for t in trials(case, arguments.trials, random)]) else 1
