"""Goals reached and actions wasted as disturbance rises, for each commitment and for a baseline."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

from matplotlib.figure import Figure

from bdi_agent.agent import Agent
from bdi_agent.events.part import Begin, Wake
from bdi_agent.events.planning import PlanRequest
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.wishes import Commitment
from bdi_agent.model.evaluator import truth
from bdi_agent.planning.planner import solve
from benchmarks.planning_peers import report
from benchmarks.restless_worlds import RestlessWorld, agents, distances

RATES = (0.0, 0.05, 0.1, 0.2, 0.4)
SECONDS_ALLOWED = 60.0
BASELINE = "baseline"

Results = dict[tuple[str, str, float], tuple[float, float, float]]
"""The share of goals reached, and the mean actions wasted and misguided, for each setting."""


def committed(commitment: Commitment, spec: AgentSpec, world: RestlessWorld) -> None:
    Agent(spec, world).achieve(str(spec.simulation.goal), SECONDS_ALLOWED, commitment=commitment)


def baseline(spec: AgentSpec, world: RestlessWorld) -> None:
    """Checks only the current action, and plans afresh when it fails or the plan runs out.

    It has our planner and the true state, and tries again each second while there is no plan.
    """
    goal, now = spec.simulation.goal, 0.0
    world.handle(Begin(1), now)

    def pass_time(until: float) -> bool:
        """Returns whether a skill succeeded meanwhile."""
        nonlocal now
        outputs = []
        while (now := min(world.wake_at or until, until)) < until:
            outputs += world.handle(Wake(), now)
        outputs += world.handle(Wake(), now)
        return SkillEnded("", SkillOutcome.SUCCEEDED) in outputs

    while now < SECONDS_ALLOWED and not truth(goal, world.state):
        plan = solve(PlanRequest(1, world.state.model, world.state.assignments(), goal)).plan
        if not plan.actions:
            pass_time(now + 1)
        for step in plan.actions:
            action = world.state.model.actions[step.call[0]]
            ready = truth(action.precondition, world.state, action.bind(step.call))
            if not ready or now >= SECONDS_ALLOWED:
                break
            world.handle(StartSkill("", step.call), now)
            if not pass_time(now + 1):
                break


def measure(seeds: int, improve: float) -> Results:
    strategies: dict[str, Callable[[AgentSpec, RestlessWorld], None]] = {BASELINE: baseline}
    strategies |= {commitment: partial(committed, commitment) for commitment in Commitment}
    results: Results = {}
    for spec in agents():
        spec, distance = spec.with_limits(improving=improve), distances(spec)
        print(f"{spec.name}: goals reached, and actions wasted in a mission")
        print(f"{'rate':>6}", *(f"{name:>15}" for name in strategies))
        for rate in RATES:
            for name, strategy in strategies.items():
                worlds = [
                    RestlessWorld(spec, s, rate, distance) for s in range(seeds if rate else 1)
                ]
                for world in worlds:
                    strategy(spec, world)
                reached = mean(bool(truth(spec.simulation.goal, w.state)) for w in worlds)
                wasted = mean(world.started - world.useful for world in worlds)
                results[spec.name, name, rate] = reached, wasted, mean(w.misguided for w in worlds)
            row = (results[spec.name, name, rate] for name in strategies)
            print(
                f"{rate:6}",
                *(f"{share:9.0%} {wasted:5.2f}" for share, wasted, _ in row),
                flush=True,
            )
    return results


def plot(results: Results, path: Path) -> None:
    domains, strategies = (list(dict.fromkeys(key[at] for key in results)) for at in (0, 1))
    figure = Figure(figsize=(3 * len(domains), 5.5), layout="constrained")
    rows = figure.subplots(2, len(domains), sharex=True, sharey="row")
    for measure_at, (row, label) in enumerate(
        zip(rows, ("goals reached", "actions wasted"), strict=True)
    ):
        row[0].set_ylabel(label)
        for axes, domain in zip(row, domains, strict=True):
            for strategy, style in zip(strategies, ("ko-", "s-", "x--", "^-"), strict=True):
                values = [results[domain, strategy, rate][measure_at] for rate in RATES]
                axes.plot(RATES, values, style, label=strategy, fillstyle="none")
            axes.set(**{"xlabel": "disturbances per action"} if measure_at else {"title": domain})
    rows[0][0].set_ylim(0, 1.05)
    rows[0][0].legend()
    figure.savefig(path, dpi=90)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--improve", type=float, default=0.05, help="seconds of background search")
    parser.add_argument("--plot", type=Path, default=Path(".dev/commitment.png"))
    arguments = parser.parse_args(argv)
    results = measure(arguments.seeds, arguments.improve)
    plot(results, arguments.plot)
    print(f"the plot is in {arguments.plot}")

    def total(strategy: str, at: int) -> float:
        return sum(figures[at] for key, figures in results.items() if key[1] == strategy and key[2])

    for name in Commitment:
        share = total(name, 2) / total(BASELINE, 2)
        print(f"{name}: {share:.2f} of the baseline's actions that were useless when they began")
    ratios = {commitment: total(commitment, 1) / total(BASELINE, 1) for commitment in Commitment}
    met = [
        report(f"{name} waste", f"{ratio:.2f} of the baseline's", "0.5 at most", ratio <= 0.5)
        for name, ratio in ratios.items()
    ]
    return int(not all(met))
