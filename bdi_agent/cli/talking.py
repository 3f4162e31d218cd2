"""Commands for a running agent's goals and world."""

import json
from argparse import Namespace
from dataclasses import asdict

from bdi_agent.cli.connecting import answer, connection, pursue
from bdi_agent.cli.status import Status
from bdi_agent.model.pddl.syntax import Source, as_word, parse_one


def goal(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        return pursue(agent, " ".join(arguments.goal), arguments.timeout)


def cancel(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        return answer(agent.cancel(arguments.id.lower()))


def disturb(arguments: Namespace) -> Status:
    call = parse_one(Source("disturbance", arguments.action), "an action")
    with connection(arguments.real) as agent:
        return answer(agent.disturb(tuple(str(as_word(term, "a name")) for term in call)))


def intentions(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        goals = agent.intentions()
    if arguments.json:
        print(json.dumps([asdict(goal) for goal in goals]))
        return Status.DONE
    for goal in goals:
        print(f"{goal.id}  {goal.state:<9} {goal.goal}" + f": {goal.reason}" * bool(goal.reason))
        for label, steps in (("running", goal.running), ("then", goal.steps)):
            for step in steps:
                print(f"{'':8}{label:<9} {step}")
    if not goals:
        print("no goals")
    return Status.DONE
