"""Reaches ROS, which the commands that work offline never import."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from bdi_agent.cli.status import CommandError, Status
from bdi_agent.events.beliefs import Reply
from bdi_agent.nodes.startup import sandbox
from bdi_agent.nodes.startup.home import chosen_namespace

if TYPE_CHECKING:
    from bdi_agent.nodes.clients.agent import AgentClient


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
    real: bool, patience: float | None = None, check: Callable[[], None] = lambda: None
) -> Iterator[AgentClient]:
    """A simulation on this host comes first, so that what is meant for it moves no real robot."""
    require_ros()
    if would_enter_sandbox(real):
        print("bdi: talking to this host's simulation; --real for your own", file=sys.stderr)
        sandbox.enter()
    from bdi_agent.nodes.clients.agent import AgentClient, NoAgentError, UnansweredError

    with AgentClient(patience, check) as client:
        try:
            yield client
        except UnicodeEncodeError as error:
            message = f"{error.object!a:.200} is not valid {error.encoding}"
            raise CommandError(Status.BAD_INPUT, message) from None
        except UnansweredError as error:
            raise CommandError(Status.NO_AGENT, str(error)) from None
        except NoAgentError as error:
            message = f"no agent is running ({error}); start one with `bdi up`"
            if client.sees_the_agent():
                message = f"the agent is running, but {error}; `bdi status` shows its nodes"
            elif others := client.other_agents():
                here, there = client.node.get_namespace(), " and ".join(others)
                message = f"no agent is running in {here} ({error}), but one is in {there}"
                message += "; name it with --namespace"
            raise CommandError(Status.NO_AGENT, message) from None


def asker() -> str:
    return f"{os.environ.get('USER') or 'somebody'} at the command line"


def show_reply(reply: Reply) -> Status:
    if not reply.done:
        raise CommandError(Status.BAD_INPUT, reply.reason)
    if reply.reason:
        print(reply.reason)
    return Status.DONE
