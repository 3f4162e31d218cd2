"""`bdi simulate`: the whole agent in this process, judged by the built-in world."""

import json
import math
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from bdi_agent.agent import Agent
from bdi_agent.cli.cases import in_words
from bdi_agent.cli.missions import has_mission, mission_for, wish_from
from bdi_agent.cli.narration import say, status_of
from bdi_agent.cli.narrator import MISSION, Narrator
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.events.goals import Conclusion, GoalState, Happening, Outcome, Submit
from bdi_agent.events.part import Row
from bdi_agent.model.agent_spec import AgentSpec, agent_for
from bdi_agent.model.aims import Aim, read_aim
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.facts import show
from bdi_agent.model.pddl.problem_reader import read_problem
from bdi_agent.model.pddl.syntax import read_source
from bdi_agent.model.transitions import unmet
from bdi_agent.records.codec import to_plain
from bdi_agent.simulation.surroundings import OTHER, ROBOT, Deed
from bdi_agent.simulation.world import World

# A world that never comes to rest cannot show that a goal would wait for ever.
_LONGEST_RESTLESS_RUN = 86400.0


def simulate(arguments: Namespace) -> Status:
    spec = _load(arguments.agent, arguments.problem)
    # Search that is cut by time would keep a seed from repeating, so it runs only when asked.
    limits = replace(spec.model.limits, improving=arguments.improve)
    memory = replace(
        spec.model.memory, enabled=spec.model.memory.enabled and not arguments.no_memory
    )
    spec = replace(spec, model=replace(spec.model, limits=limits, memory=memory))
    if arguments.repeat > 1:
        return _repeat(spec, arguments)
    status, report, _ = _run(spec, arguments, arguments.seed, arguments.trace)
    if arguments.json:
        print(json.dumps(report))
    return status


def _repeat(spec: AgentSpec, arguments: Namespace) -> Status:
    """The world and the beliefs start afresh each time. Only the cases are handed on."""
    memories: tuple[Row, ...] = ()
    worst, reports = Status.DONE, []
    for number in range(1, arguments.repeat + 1):
        if not arguments.json:
            print(f"run {number} of {arguments.repeat}")
        trace = arguments.trace and arguments.trace / str(number)
        status, report, agent = _run(spec, arguments, arguments.seed + number - 1, trace, memories)
        worst, memories = worst or status, agent.deliberation.case_rows()
        reports.append(report)
        if not arguments.json:
            print()
    cases = agent.deliberation.cases(agent.now)
    whole = {"achieved": not worst, "runs": reports, "cases": to_plain(cases)["cases"]}
    print(json.dumps(whole) if arguments.json else in_words(cases))
    return worst


def _run(
    spec: AgentSpec,
    arguments: Namespace,
    seed: int,
    trace: Path | None,
    memories: tuple[Row, ...] = (),
) -> tuple[Status, dict[str, Any], Agent]:
    wish = None
    if not arguments.duration or arguments.goal is not None or has_mission(spec):
        wish = wish_from(arguments, mission_for(spec, arguments.goal, arguments.mode).text)
    aim = read_aim(wish, spec.model) if wish else Aim()
    if wish and aim.trigger is not None and not wish.timeout:
        advice = "say for how long with --timeout"
        raise CommandError(Status.BAD_INPUT, f"a goal to {wish.kind} has no end; {advice}")
    world = World(spec, seed, arguments.disturb)
    narrator = Narrator(world, quiet=arguments.json)
    agent = Agent(spec, world, narrator, trace=trace, memories=memories)
    if wish:
        horizon = max(arguments.duration, wish.timeout + _LONGEST_RESTLESS_RUN)
        latest = horizon if world.is_restless else math.inf
        conclusion, achieved = _pursue(wish, aim, agent, narrator, latest)
    if arguments.duration > agent.now:
        agent.run(until=lambda: False, latest=arguments.duration)
    if not wish:
        failures = (c for _, c in narrator.conclusions if c.outcome.state is GoalState.FAILED)
        conclusion = next(failures, Conclusion("", Outcome.ACHIEVED, "no goal failed"))
        achieved = conclusion.outcome is Outcome.ACHIEVED
    goals = _fates(agent, narrator)
    if world.breach:
        time, reason = world.breach
        reason = f"the world broke `always` at {time:.1f} s: {reason}"
        conclusion, achieved = Conclusion(MISSION, Outcome.FAILED, reason), False
        narrator(agent.now, conclusion)
    report = {
        "achieved": achieved,
        "outcome": conclusion.outcome,
        "reason": conclusion.reason,
        "actions": narrator.counts[Happening.STARTED],
        "replans": narrator.counts[Happening.REPLANNING],
        "history": [*map(_plain_deed, world.history)],
        "diagnoses": [*map(to_plain, narrator.diagnoses)],
        "goals": [goal._asdict() for goal in goals],
    }
    report |= {"actors": narrator.actors} if narrator.actors else {}
    if arguments.duration and not arguments.json:
        print(f"\n{len(goals)} goal{'s' * (len(goals) != 1)}:")
        for goal in goals:
            say(goal.time, goal.state, f"[{goal.id}] {goal.reason}")
    agent.close()
    status = Status.DONE if achieved else status_of(conclusion) or Status.NOT_ACHIEVED
    return status, report, agent


class _Fate(NamedTuple):
    id: str
    time: float
    state: str
    """Its outcome, if it has ended."""
    reason: str


def _fates(agent: Agent, narrator: Narrator) -> list[_Fate]:
    held = agent.deliberation.summaries()
    ended = (pair for pair in narrator.conclusions if pair[1].id in agent.conclusions)
    return [
        *(_Fate(end.id, time, end.outcome, end.reason) for time, end in ended),
        *(_Fate(g.id, agent.now, g.state, g.reason or " ".join(g.running)) for g in held),
    ]


def _plain_deed(deed: Deed) -> dict[str, str]:
    if deed.actor in (ROBOT, OTHER):
        return {"actor": deed.actor, "action": show(deed.call)}
    return {"actor": OTHER, "name": deed.actor, "action": show(deed.call)}


def _pursue(
    wish: Wish, aim: Aim, agent: Agent, narrator: Narrator, latest: float
) -> tuple[Conclusion, bool]:
    """The agent's word, and whether the world bears it out."""
    agent.send(Submit(MISSION, wish))
    if agent.run(until=lambda: MISSION in agent.conclusions, latest=latest) or agent.now < latest:
        conclusion = agent.await_conclusion(MISSION)
    else:
        reason = f"it has not ended after {latest:g} s; give a longer time with --for"
        conclusion = Conclusion(MISSION, Outcome.FAILED, reason)
    claimed = status_of(conclusion) is Status.DONE
    lacking = unmet(aim.target if aim.trigger is None else aim.keep, agent.world.state, {})
    if MISSION not in agent.conclusions:
        narrator(agent.now, conclusion)
    elif lacking and claimed and not narrator.quiet:
        print(f"but the world does not show the goal: {lacking}")
    # A state cannot show that a task was performed, so tasks need the plan's end as well.
    return conclusion, not lacking and (claimed or not aim.tasks.subtasks)


def _load(first: str, problem: str | None) -> AgentSpec:
    if problem is not None:
        return agent_for(read_problem(read_source(first), read_source(problem)), Path(problem))
    if Path(first).suffix.lower() in (".pddl", ".hddl"):
        raise CommandError(
            Status.BAD_INPUT, "a domain needs a problem: bdi simulate DOMAIN PROBLEM"
        )
    from bdi_agent.model.agent_file import load_agent  # pydantic is slow to import

    return load_agent(first)
