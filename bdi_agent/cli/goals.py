"""Commands for a running agent's goals and world."""

from __future__ import annotations

import json
import signal
import time
from argparse import Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING

from bdi_agent.cli.connecting import asker, connection, show_reply
from bdi_agent.cli.missions import wish_from
from bdi_agent.cli.narration import conclude, narrate, say, status_of
from bdi_agent.cli.status import Status
from bdi_agent.events.goals import Conclusion, Notice
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.pddl.syntax import Source, as_word, parse_one

if TYPE_CHECKING:
    from bdi_agent.nodes.clients.agent import AgentClient


def goal(arguments: Namespace) -> Status:
    wish = wish_from(arguments, " ".join(arguments.goal))
    with connection(arguments.real) as agent:
        if not arguments.detach:
            return pursue(agent, wish, arguments.id, arguments.json)
        # The first word on a goal says whether it was understood.
        notices: list[Notice] = []
        sent = agent.submit(wish, notices.append, asker(), arguments.id)
        if ended := agent.conclusion_before(sent, lambda: notices):
            return _verdict(ended) if arguments.json else conclude(0.0, ended)
    print(json.dumps({"id": sent}) if arguments.json else sent)
    return Status.DONE


def pursue(client: AgentClient, wish: Wish, id: str = "", as_json: bool = False) -> Status:
    """Send a goal and narrate it. Ctrl-C cancels it, and a second Ctrl-C stops waiting."""
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def show_question(line: str) -> None:
        if not as_json:
            say(time.monotonic() - began, "asks", f"{line}; reply with `bdi answer`")

    from bdi_agent.nodes.binding.question_board import follow_questions

    client.await_agent()
    began = time.monotonic()
    questions = follow_questions(client.node, show_question)
    earlier = signal.signal(signal.SIGINT, interrupt)
    try:
        tell = (lambda *_: None) if as_json else narrate
        id = client.submit(wish, lambda n: tell(time.monotonic() - began, n), asker(), id)
        conclusion = client.conclusion(id, cancel_when=lambda: interrupted)
    finally:
        signal.signal(signal.SIGINT, earlier)
        client.node.destroy_subscription(questions)
    status = _verdict(conclusion) if as_json else conclude(time.monotonic() - began, conclusion)
    return Status.INTERRUPTED if interrupted and status else status


def _verdict(conclusion: Conclusion) -> Status:
    """As one JSON object."""
    status = status_of(conclusion)
    print(json.dumps({"achieved": status is Status.DONE, **asdict(conclusion)}))
    return status


def cancel(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        return show_reply(agent.cancel(arguments.id))


def disturb(arguments: Namespace) -> Status:
    call = parse_one(Source("disturbance", arguments.action), "an action")
    with connection(arguments.real) as agent:
        return show_reply(agent.disturb(tuple(str(as_word(term, "a name")) for term in call)))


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
