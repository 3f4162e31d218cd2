"""Commands that start a simulation, always in the sandbox."""

from __future__ import annotations

import os
import signal
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bdi_agent.cli.connecting import connection, pursue, require_ros, sandbox_errors
from bdi_agent.cli.missions import mission_for
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.state import State
from bdi_agent.model.transitions import unmet
from bdi_agent.model.wishes import Wish
from bdi_agent.nodes import sandbox as sandboxes
from bdi_agent.nodes.graph import Setup, processes
from bdi_agent.nodes.supervisor import ProcessEndedError, Supervisor

if TYPE_CHECKING:
    from bdi_agent.nodes.client import AgentClient

_SECONDS_TO_START = 120.0


def up(arguments: Namespace) -> Status:
    agent = load_agent(arguments.agent)
    mission = arguments.mode and mission_for(agent, None, arguments.mode)
    try:
        with _simulation(agent, arguments) as client:
            print("ready; send a goal with `bdi goal`, and end with Ctrl-C", flush=True)
            if not mission or pursue(client, Wish(mission.text)) is not Status.INTERRUPTED:
                client.wait(lambda: False, float("inf"))
    except KeyboardInterrupt:
        pass
    return Status.DONE


def demo(arguments: Namespace) -> Status:
    agent = load_agent(arguments.agent)
    mission = mission_for(agent, arguments.goal, arguments.mode)
    with _attached() if arguments.attach else _simulation(agent, arguments) as client:
        status = pursue(client, Wish(mission.text, timeout=arguments.timeout))
        if status is Status.INTERRUPTED:
            return status
        truth = client.world_facts()
    lacking = unmet(mission.goal, State(agent.world_model, truth.items()), {})
    print(f"the world does not show the goal: {lacking}" if lacking else "the world shows the goal")
    return status or (Status.NOT_ACHIEVED if lacking else Status.DONE)


def sandbox(arguments: Namespace) -> Status:
    with sandbox_errors():
        sandboxes.enter()
    try:
        os.execvp(arguments.program, [arguments.program, *arguments.arguments])
    except OSError as error:
        raise CommandError(Status.BAD_INPUT, f"{arguments.program}: {error.strerror}") from None


@contextmanager
def _attached() -> Iterator[AgentClient]:
    with sandbox_errors():
        sandboxes.enter()
    with connection(real=False, patience=_SECONDS_TO_START) as client:
        client.await_simulation()
        yield client


@contextmanager
def _simulation(agent: AgentSpec, arguments: Namespace) -> Iterator[AgentClient]:
    require_ros()
    if arguments.world == "gazebo" and not (agent.simulation.gazebo and agent.robot):
        needs = "`robot`, and `gazebo` under `simulation`"
        raise CommandError(Status.BAD_INPUT, f"for Gazebo, {agent.path.name} needs {needs}")
    if arguments.world == "gazebo" and arguments.disturb:
        advice = "in Gazebo, use `bdi disturb`"
        raise CommandError(Status.BAD_INPUT, f"--disturb is for the built-in world; {advice}")
    window = bool(os.environ.get("DISPLAY")) and not arguments.headless
    setup = Setup(
        agent, arguments.world, arguments.seed, window, arguments.disturb, arguments.action_time
    )
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with sandbox_errors():
        sandboxes.enter()
        reservation = sandboxes.claim(sandboxes.sandbox_number(os.environ))
    print(f"starting {agent.name} in the {arguments.world} world", flush=True)
    try:
        with (
            reservation,
            tempfile.TemporaryDirectory(prefix="bdi_") as folder,
            Supervisor(processes(setup, Path(folder)), Path(folder)) as supervisor,
            connection(real=False, patience=_SECONDS_TO_START, check=supervisor.check) as client,
        ):
            client.await_simulation()
            yield client
    except ProcessEndedError as error:
        raise CommandError(Status.NOT_ACHIEVED, str(error)) from None
