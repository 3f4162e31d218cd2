"""Commands for whoever attends a robot: the preflight check, and answers to its questions."""

from __future__ import annotations

import json
import sys
import time
from argparse import Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING

from bdi_agent.cli.connecting import connection, require_ros
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.nodes.binding import names
from bdi_agent.nodes.home import chosen_namespace

if TYPE_CHECKING:
    from bdi_agent.nodes.client import AgentClient

_CHECK_PERIOD = 0.3


def preflight(arguments: Namespace) -> Status:
    if arguments.agent is None:
        with connection(arguments.real) as client:
            return report_preflight(client, arguments.wait, arguments.json)
    from bdi_agent.model.agent_file import load_agent  # pydantic is slow to import

    agent = load_agent(arguments.agent)
    require_ros()
    from bdi_agent.nodes.binding.checker import check_graph

    return _report(check_graph(agent, chosen_namespace(), arguments.wait), arguments.json)


def report_preflight(client: AgentClient, seconds: float = 3.0, as_json: bool = False) -> Status:
    """Of a running agent. What is missing gets these seconds to be discovered."""
    from std_srvs.srv import Trigger

    give_up_at = time.monotonic() + seconds
    while not (verdict := client.query(Trigger, names.PREFLIGHT)).success:
        if time.monotonic() >= give_up_at:
            break
        client.wait(lambda: False, _CHECK_PERIOD)
    return _report(verdict.message.splitlines(), as_json)


def _report(faults: list[str], as_json: bool) -> Status:
    if as_json:
        print(json.dumps({"ok": not faults, "faults": faults}))
    else:
        print(*(f"preflight: {fault}" for fault in faults or ["all is there"]), sep="\n")
    sys.stdout.flush()
    return Status.NOT_ACHIEVED if faults else Status.DONE


def answer(arguments: Namespace) -> Status:
    words = " ".join(arguments.words).encode(errors="replace").decode()
    with connection(arguments.real) as client:
        from bdi_agent.binding.events import AnswerTaken
        from bdi_agent.nodes.wire import from_message
        from bdi_agent.srv import Answer

        reply = client.call(Answer, names.ANSWER, answer=words, id=ascii(arguments.to)[1:-1])
        taken = from_message(reply, AnswerTaken)
    if arguments.json:
        print(json.dumps([asdict(question) for question in taken.questions]))
    elif not words.strip() or not taken.done:
        for question in taken.questions:
            print(question.line)
        if taken.done and not taken.questions:
            print("no question is open")
    if not taken.done:
        raise CommandError(Status.BAD_INPUT, taken.reason)
    return Status.DONE
