"""Reaches ROS, which the commands that work offline never import."""

from __future__ import annotations

import json
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from importlib.util import find_spec
from typing import TYPE_CHECKING

from bdi_agent.cli.narration import conclude, narrate, say, status_of
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.events.beliefs import Reply
from bdi_agent.events.goals import Conclusion
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.nodes import sandbox
from bdi_agent.nodes.home import chosen_namespace

if TYPE_CHECKING:
    from bdi_agent.nodes.client import AgentClient


def require_ros() -> None:
    if not (find_spec("rclpy") and find_spec("bdi_agent.msg")):
        advice = "use `./dev run bdi ...`, or source a workspace in which colcon built this package"
        raise CommandError(Status.NO_AGENT, f"this command needs ROS 2: {advice}")


@contextmanager
def sandbox_errors() -> Iterator[None]:
    try:
        yield
    except sandbox.SandboxError as error:
        raise CommandError(Status.BAD_INPUT, str(error)) from None


def would_enter_sandbox(real: bool) -> bool:
    with sandbox_errors():
        number = sandbox.sandbox_number(os.environ)
        outside = not real and not sandbox.is_inside(os.environ)
        return outside and sandbox.is_claimed(number, chosen_namespace())


@contextmanager
def connection(
    real: bool, patience: float = 5.0, check: Callable[[], None] = lambda: None
) -> Iterator[AgentClient]:
    """A simulation on this host comes first, so that what is meant for it moves no real robot."""
    require_ros()
    if would_enter_sandbox(real):
        print("bdi: talking to this host's simulation; --real for your own", file=sys.stderr)
        sandbox.enter()
    from bdi_agent.nodes.client import AgentClient, NoAgentError

    with AgentClient(patience, check) as client:
        try:
            yield client
        except NoAgentError as error:
            message = f"no agent is running ({error}); start one with `bdi up`"
            if others := client.other_agents():
                here, there = client.node.get_namespace(), " and ".join(others)
                message = f"no agent is running in {here} ({error}), but one is in {there}"
                message += "; name it with --namespace"
            raise CommandError(Status.NO_AGENT, message) from None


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
    status = verdict(conclusion) if as_json else conclude(time.monotonic() - began, conclusion)
    return Status.INTERRUPTED if interrupted and status else status


def verdict(conclusion: Conclusion) -> Status:
    """As one JSON object."""
    status = status_of(conclusion)
    print(json.dumps({"achieved": status is Status.DONE, **asdict(conclusion)}))
    return status


def asker() -> str:
    return f"{os.environ.get('USER') or 'somebody'} at the command line"


def answer(reply: Reply) -> Status:
    if not reply.done:
        raise CommandError(Status.BAD_INPUT, reply.reason)
    if reply.reason:
        print(reply.reason)
    return Status.DONE
