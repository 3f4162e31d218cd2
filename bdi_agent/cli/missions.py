"""What `bdi demo` and `bdi simulate` are asked to do."""

from argparse import Namespace
from dataclasses import fields
from typing import NamedTuple

from bdi_agent.cli.status import CommandError, Status
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.wishes import Commitment, GoalKind, Wish
from bdi_agent.model.formulas import TRUE, Formula
from bdi_agent.model.methods import NO_TASKS, Network
from bdi_agent.model.pddl.problem_reader import read_goal
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.pddl.writer import write_goal


class Mission(NamedTuple):
    text: str
    goal: Formula
    tasks: Network


def has_mission(agent: AgentSpec) -> bool:
    return (agent.simulation.goal, agent.simulation.tasks) != (TRUE, NO_TASKS)


def mission_for(agent: AgentSpec, written: str | None, mode: str | None = None) -> Mission:
    """The goal from the command line, or else the file's own."""
    if written is not None:
        return Mission(written, *read_goal(Source("goal", written), agent.model))
    try:
        goal, tasks = agent.simulation.goal, agent.simulation.tasks_in(mode)
    except ValueError as error:
        raise CommandError(Status.BAD_INPUT, str(error)) from None
    if not has_mission(agent) and agent.path.suffix not in (".pddl", ".hddl"):
        message = f"{agent.path.name} has no `goal` under `simulation`; give one with --goal"
        raise CommandError(Status.BAD_INPUT, message)
    return Mission(write_goal(goal, tasks), goal, tasks)


def wish_from(arguments: Namespace, goal: str) -> Wish:
    """From the options of `bdi goal` and `bdi simulate`."""
    options = {field.name: getattr(arguments, field.name) for field in fields(Wish)[1:]}
    options.update(kind=GoalKind(arguments.kind), commitment=Commitment(arguments.commitment))
    return Wish(goal, **options)
