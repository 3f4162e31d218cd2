"""How long the robot stands idle in Gazebo while the agent thinks.

A mission lasts from when deliberation gets its goal until it concludes. The robot is idle while no
skill is running, as the executor logs their starts and ends. Of that, it is confirming from a
skill's success until its effects are believed. A skill's own looking counts as work.

The simulated clock ticks every 50 ms, and most gaps are shorter. So the target must hold by the
wall clock too.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from typing import Any

from bdi_agent.events.execution import Change, Progress
from bdi_agent.events.goals import Conclusion, Submit
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill
from bdi_agent.nodes.startup.home import LATEST, traces_of
from bdi_agent.records.trace import Line, event_of, read_trace
from benchmarks.live import live_graph
from benchmarks.planning_peers import report

TARGET = 0.02
MISSIONS = {
    "blocks": ("blocks_world",),
    "blocks-disturbed": ("blocks_world",),
    "treasure-tables": ("treasure_hunt", "--mode", "tables"),
    "treasure-planning": ("treasure_hunt", "--mode", "planning"),
}


def seconds_spent(lines: Iterable[Line]) -> tuple[Counter[str], Counter[str]]:
    """On working, confirming and thinking: by the simulated clock, and by the wall clock."""
    simulated, wall = Counter[str](), Counter[str]()
    running: set[str] = set()
    goal, confirming, last = "", False, None
    logged = (line for line in lines if line.part in ("deliberation", "executor"))
    for line in sorted(logged, key=lambda line: line.wall or 0.0):
        if goal and last and last.wall and line.wall:
            doing = "working" if running else "confirming" if confirming else "thinking"
            simulated[doing] += line.time - last.time
            wall[doing] += line.wall - last.wall
        last = line
        for event in map(event_of, (line.event, *line.outputs)):
            match event:
                case Submit(id) if not goal:
                    goal = id
                case StartSkill(attempt):
                    running.add(attempt)
                case SkillEnded(attempt, outcome):
                    running.discard(attempt)
                    confirming = outcome is SkillOutcome.SUCCEEDED
                case Progress() if line.part == "executor":
                    confirming &= all(each.change is Change.STARTED for each in event.reports)
                case Conclusion(id) if id == goal:
                    return simulated, wall
    raise AssertionError("the trace holds no whole mission")


def disturb(graph: Any, demo: Any) -> None:
    """Takes the tower apart as the robot goes for its last block."""
    demo.expect("started")
    with graph.client() as client:
        demo.expect("started (pick-up a)")
        reply = client.disturb(("put-aside", "b"))
    assert reply.done, reply.reason
    demo.expect("done (stack b c)")


def measure(name: str, seed: int) -> bool:
    with live_graph() as graph:
        demo = graph.start("demo", *MISSIONS[name], "--seed", seed, "--headless")
        if name.endswith("disturbed"):
            disturb(graph, demo)
        if demo.process.wait() != 0:
            return report(name, f"the mission failed:\n{demo.output}", "it succeeds", False)
        trace = traces_of("/", graph.environment) / LATEST
        simulated, wall = seconds_spent(read_trace(trace))
    shares = [1 - clock["working"] / clock.total() for clock in (simulated, wall)]
    figure = (
        f"idle for {shares[0]:.2%} of {simulated.total():.0f} simulated s, "
        f"of which {simulated['confirming']:.2f} s confirming "
        f"and {simulated['thinking']:.2f} s thinking; by the wall clock {shares[1]:.2%}, "
        f"{wall['confirming']:.2f} s and {wall['thinking']:.2f} s"
    )
    return report(name, figure, f"under {TARGET:.0%}", max(shares) < TARGET)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="./dev bench idle", description=__doc__)
    parser.add_argument("--mission", choices=MISSIONS, help="default: each of them")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(argv)
    names = [options.mission] if options.mission else MISSIONS
    verdicts = [measure(name, options.seed) for name in names]
    return int(not all(verdicts))
