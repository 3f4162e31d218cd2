"""Commands for a running agent's goals and world."""

import json
from argparse import Namespace
from dataclasses import asdict

from bdi_agent.cli.connecting import answer, asker, connection, pursue, verdict
from bdi_agent.cli.missions import wish_from
from bdi_agent.cli.narration import conclude
from bdi_agent.cli.status import Status
from bdi_agent.events.goals import Notice
from bdi_agent.model.pddl.syntax import Source, as_word, parse_one


def goal(arguments: Namespace) -> Status:
    wish = wish_from(arguments, " ".join(arguments.goal))
    with connection(arguments.real) as agent:
        if not arguments.detach:
            return pursue(agent, wish, arguments.id, arguments.json)
        # The first word on a goal says whether it was understood.
        notices: list[Notice] = []
        sent = agent.submit(wish, notices.append, asker(), arguments.id)
        if ended := agent.conclusion_before(sent, lambda: notices):
            return verdict(ended) if arguments.json else conclude(0.0, ended)
    print(json.dumps({"id": sent}) if arguments.json else sent)
    return Status.DONE


def cancel(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        return answer(agent.cancel(arguments.id))


def disturb(arguments: Namespace) -> Status:
    call = parse_one(Source("disturbance", arguments.action), "an action")
    with connection(arguments.real) as agent:
        return answer(agent.disturb(tuple(str(as_word(term, "a name")) for term in call)))


def intentions(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        goals = [goal for goal in agent.intentions() if arguments.all or not goal.state.is_final]
    if arguments.json:
        print(json.dumps([asdict(goal) for goal in goals]))
        return Status.DONE
    for goal in goals:
        about = f"{goal.kind} {goal.goal}, priority {goal.priority}, from {goal.origin}"
        print(f"{goal.id:<12} {goal.state:<9} {about}" + f": {goal.reason}" * bool(goal.reason))
        for label, steps in (("running", goal.running), ("then", goal.steps)):
            for step in steps:
                print(f"{'':13}{label:<9} {step}")
    if not goals:
        print("no goals" if arguments.all else "no goals; --all shows those that have ended")
    return Status.DONE
