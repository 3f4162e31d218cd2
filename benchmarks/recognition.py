"""Reads tasks back off the plans that our planner makes for HDDL problems, one act at a time.

It takes the smallest problem of each domain.
At the last act of each of a problem's tasks, it counts whether the likeliest candidate fits that
task. A candidate with variables fits if they could stand for the task's objects.
"""

import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median

from bdi_agent.agent import Agent
from bdi_agent.events.actors import Verb
from bdi_agent.events.planning import PlanRequest
from bdi_agent.model.agent_spec import agent_for
from bdi_agent.model.facts import Fact, show
from bdi_agent.model.model import Problem
from bdi_agent.model.patterns import covers
from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import read_source
from bdi_agent.model.plans import ROOT
from bdi_agent.model.state import State
from bdi_agent.planning.planner import solve


def acts_with_tasks(problem: Problem) -> list[tuple[Fact, Fact]]:
    state = State(problem.model, problem.facts.items()).assignments()
    plan = solve(PlanRequest(1, problem.model, state, problem.goal, problem.tasks, 5.0)).plan
    found = []
    for action in plan.actions:
        task = action
        while task.parent != ROOT:
            task = plan.by_id[task.parent]
        found.append((action.call, task.call))
    return found


def measure(domain: Path, path: Path) -> tuple[int, int, list[float]]:
    """How often the first candidate fitted, out of how many, and the seconds for each act."""
    problem = read_problem(read_source(domain), read_source(path))
    acts = acts_with_tasks(problem)
    agent = Agent(agent_for(problem, path))
    right, asked, seconds = 0, 0, []
    for at, (call, task) in enumerate(acts):
        began = time.process_time()
        answer = agent.about(Verb.OBSERVE, "other", show(call))
        seconds.append(time.process_time() - began)
        if task != call and all(later != task for _, later in acts[at + 1 :]):
            asked += 1
            right += covers(tuple(answer.goal.strip("()").split()), task)
    return right, asked, seconds


def main(argv: list[str]) -> int:
    parser = ArgumentParser(prog="recognition", description=__doc__)
    parser.add_argument("--problems", type=Path, help="a folder for each domain, with domain.hddl")
    folder = parser.parse_args(argv).problems
    if folder is None:
        print("not run: name the problems with --problems DIR")
        return 0
    right, asked, seconds = 0, 0, []
    for domain in sorted(folder.glob("*/domain.hddl")):
        problems = (path for path in sorted(domain.parent.glob("*.hddl")) if path != domain)
        fits, of, times = measure(domain, min(problems, key=lambda path: path.stat().st_size))
        print(f"{domain.parent.name:<24} {fits} of {of} tasks, from {len(times)} acts")
        right, asked, seconds = right + fits, asked + of, seconds + times
    typical, worst = 1000 * median(seconds), 1000 * max(seconds)
    print(
        f"{right} of {asked} tasks; an act takes {typical:.0f} ms of CPU, at worst {worst:.0f} ms"
    )
    return 0
