"""`bdi plan`: only the plan goes to standard output, in the planning competitions' format."""

import json
import sys
import time
from argparse import Namespace
from dataclasses import replace

from bdi_agent.cli.status import CommandError, Status
from bdi_agent.events.planning import PlanRequest, Purpose, Verdict
from bdi_agent.model.facts import show
from bdi_agent.model.model import Model
from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import read_source
from bdi_agent.model.plans import Plan
from bdi_agent.model.state import State
from bdi_agent.planning.planner import solve

_REFUSALS = {
    Verdict.UNSOLVABLE: (Status.UNSOLVABLE, "unsolvable"),
    Verdict.NOT_FOUND: (Status.NOT_ACHIEVED, "no plan found"),
    Verdict.TIMEOUT: (Status.OUT_OF_TIME, "out of time"),
}


def plan(arguments: Namespace) -> Status:
    began = time.monotonic()

    def time_left() -> float:
        return max(0.0, arguments.timeout - (time.monotonic() - began))

    sources = read_source(arguments.domain), read_source(arguments.problem)
    problem = read_problem(*sources)
    state = State(problem.model, problem.facts.items()).assignments()
    request = PlanRequest(1, problem.model, state, problem.goal, problem.tasks, time_left())
    answer = solve(request)
    if answer.verdict is not Verdict.SOLVED:
        status, words = _REFUSALS[answer.verdict]
        if arguments.json:
            print(json.dumps({"verdict": answer.verdict, "reason": answer.reason, "steps": []}))
        raise CommandError(status, f"{words}: {answer.reason}")
    found = answer.plan
    if arguments.improve:
        seconds = min(arguments.improve, time_left())
        next_id = max(found.by_id) + 1
        better = solve(
            replace(
                request, purpose=Purpose.IMPROVE, old_plan=found, timeout=seconds, first_id=next_id
            )
        )
        found = better.plan if better.verdict is Verdict.SOLVED else found
    if arguments.json:
        steps = [
            {"action": show(step.call), "start": step.start, "duration": step.duration}
            for step in found.actions
        ]
        print(json.dumps({"verdict": answer.verdict, "reason": "", "steps": steps}))
    elif problem.tasks.subtasks:
        from bdi_agent.planning.hierarchy.plan_text import write_hierarchical_plan

        sys.stdout.write(write_hierarchical_plan(found, problem.model, sources))
    else:
        sys.stdout.write(_flat_text(found, problem.model))
    if not found.steps:
        print("bdi: there is nothing to do; the goal already holds", file=sys.stderr)
    return Status.DONE


def _flat_text(found: Plan, model: Model) -> str:
    timed = model.timed or any(action.durative for action in model.actions.values())
    lines = []
    for step in found.actions:
        duration = f" [{step.duration:.3f}]" if model.actions[step.call[0]].durative else ""
        lines.append(f"{step.start:.3f}: {show(step.call)}{duration}" if timed else show(step.call))
    return "".join(f"{line}\n" for line in lines)
