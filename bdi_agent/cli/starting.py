"""Commands that start an agent: in the sandbox, unless it is to drive a robot."""

from __future__ import annotations

import os
import signal
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bdi_agent.cli.connecting import connection, require_ros, sandbox_errors
from bdi_agent.cli.goals import pursue
from bdi_agent.cli.missions import mission_for
from bdi_agent.cli.preflight import report_preflight
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.state import State
from bdi_agent.model.transitions import unmet
from bdi_agent.nodes.startup import sandbox as sandboxes
from bdi_agent.nodes.startup.graph import processes
from bdi_agent.nodes.startup.home import chosen_namespace
from bdi_agent.nodes.startup.process import BAD_INPUT
from bdi_agent.nodes.startup.run import Run, Setup
from bdi_agent.nodes.startup.supervisor import ProcessEndedError, Supervisor

if TYPE_CHECKING:
    from bdi_agent.nodes.clients.agent import AgentClient

_SECONDS_TO_START = 120.0


def up(arguments: Namespace) -> Status:
    agent = load_agent(arguments.agent)
    mission = arguments.mode and mission_for(agent, None, arguments.mode)
    try:
        with _started(agent, arguments, demo=bool(mission)) as client:
            if arguments.world == "robot":
                report_preflight(client)
            print("ready; send a goal with `bdi goal`, and end with Ctrl-C", flush=True)
            if not mission or pursue(client, Wish(mission.text)) is not Status.INTERRUPTED:
                client.wait(lambda: False, float("inf"))
    except KeyboardInterrupt:
        pass
    return Status.DONE


def demo(arguments: Namespace) -> Status:
    agent = load_agent(arguments.agent)
    mission = mission_for(agent, arguments.goal, arguments.mode)
    with _attached() if arguments.attach else _started(agent, arguments, demo=True) as client:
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
        client.world_facts()
        client.await_nodes()
        yield client


@contextmanager
def _started(agent: AgentSpec, arguments: Namespace, demo: bool) -> Iterator[AgentClient]:
    require_ros()
    setup = _setup(agent, arguments, demo)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with sandbox_errors():
        if setup.world != "robot":
            sandboxes.enter()
        run = Run(setup, os.environ)
    where = "on the robot" if setup.world == "robot" else f"in the {setup.world} world"
    print(f"starting {agent.name} {where}; its trace is {run.trace}", flush=True)
    for remark in run.remarks:
        print(remark, flush=True)
    try:
        with (
            run,
            Supervisor(processes(run)) as supervisor,
            connection(real=True, patience=_SECONDS_TO_START, check=supervisor.check) as client,
        ):
            if setup.world != "robot":
                client.world_facts()
            client.await_nodes(setup.planner)
            supervisor.ready = True
            yield client
    except ProcessEndedError as error:
        status = Status.BAD_INPUT if error.status == BAD_INPUT else Status.NOT_ACHIEVED
        raise CommandError(status, str(error)) from None


def _setup(agent: AgentSpec, arguments: Namespace, demo: bool) -> Setup:
    world = arguments.world
    if arguments.disturb and world != "builtin":
        advice = "in Gazebo, use `bdi disturb`"
        raise CommandError(Status.BAD_INPUT, f"--disturb is for the built-in world; {advice}")
    if arguments.use_sim_time and world != "robot":
        raise CommandError(Status.BAD_INPUT, "--use-sim-time is for --world robot")
    return Setup(
        agent,
        world,
        arguments.seed,
        window=bool(os.environ.get("DISPLAY")) and not arguments.headless,
        disturb=arguments.disturb,
        action_time=arguments.action_time,
        namespace=chosen_namespace(),
        use_sim_time=arguments.use_sim_time,
        planner=not arguments.no_planner,
        one_process=arguments.one_process,
        rviz=arguments.rviz,
        demo=demo and world != "robot",
        clean=arguments.clean,
    )
