"""`bdi simulate`: the whole agent in this process, judged by the built-in world."""

import json
from argparse import Namespace
from collections import Counter
from dataclasses import replace
from pathlib import Path

from bdi_agent.agent import Agent
from bdi_agent.cli.missions import mission_for
from bdi_agent.cli.narration import conclude, narrate, say, status_of
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.events.goals import Happening, Notice
from bdi_agent.model.agent_spec import AgentSpec, agent_for
from bdi_agent.model.facts import show
from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import read_source
from bdi_agent.model.transitions import unmet
from bdi_agent.simulation.world import World


def simulate(arguments: Namespace) -> Status:
    spec = _load(arguments.agent, arguments.problem)
    mission = mission_for(spec, arguments.goal)
    # Search that is cut by time would keep a seed from repeating, so it runs only when asked.
    limits = replace(spec.model.limits, improving=arguments.improve)
    spec = replace(spec, model=replace(spec.model, limits=limits))
    world = World(spec, arguments.seed, arguments.disturb)
    counts: Counter[Happening] = Counter()
    narrated = 0

    def observe(now: float, event: object) -> None:
        nonlocal narrated
        if isinstance(event, Notice):
            counts[event.happening] += 1
        if arguments.json:
            return
        for actor, call in world.history[narrated:]:
            if actor != "robot":
                say(now, "meanwhile", f"somebody does {show(call)}")
        narrated = len(world.history)
        if isinstance(event, Notice):
            narrate(now, event)

    agent = Agent(spec, world, observe)
    conclusion = agent.achieve(mission.text, arguments.timeout)
    status = status_of(conclusion)
    lacking = unmet(mission.goal, world.state, {})
    # A state cannot show that a task was performed, so tasks need the plan's end as well.
    achieved = not lacking and (status is Status.DONE or not mission.tasks.subtasks)
    if arguments.json:
        history = [{"actor": actor, "action": show(call)} for actor, call in world.history]
        report = {
            "achieved": achieved,
            "outcome": conclusion.outcome,
            "reason": conclusion.reason,
            "actions": counts[Happening.STARTED],
            "replans": counts[Happening.REPLANNING],
            "history": history,
        }
        print(json.dumps(report))
    else:
        conclude(agent.now, conclusion)
        if lacking and status is Status.DONE:
            print(f"but the world does not show the goal: {lacking}")
    return Status.DONE if achieved else status or Status.NOT_ACHIEVED


def _load(first: str, problem: str | None) -> AgentSpec:
    if problem is not None:
        return agent_for(read_problem(read_source(first), read_source(problem)), Path(problem))
    if Path(first).suffix.lower() in (".pddl", ".hddl"):
        raise CommandError(
            Status.BAD_INPUT, "a domain needs a problem: bdi simulate DOMAIN PROBLEM"
        )
    from bdi_agent.model.agent_file import load_agent  # pydantic is slow to import

    return load_agent(first)
