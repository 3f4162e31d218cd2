"""Turns the node graph into a launch description."""

import os
from collections.abc import Iterable
from itertools import count
from typing import Any

from launch.actions import (
    DeclareLaunchArgument,
    ExecuteProcess,
    LogInfo,
    OpaqueFunction,
    RegisterEventHandler,
    Shutdown,
)
from launch.event_handlers import OnShutdown

from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.readers.profiles import PROFILE_VARIABLE
from bdi_agent.nodes.startup.graph import SIMULATED_WORLDS, mission_process, processes
from bdi_agent.nodes.startup.home import clean_namespace
from bdi_agent.nodes.startup.process import Process
from bdi_agent.nodes.startup.run import Run, Setup
from launch import LaunchDescription

_NO_MISSION = "none"
_AGENT = "A shipped agent's name, or an agent file"
_PROFILE = "A shipped profile's name, or a file, in place of the agent file's `robot`"
_ONE_PROCESS = "Host the four nodes in one process, to save memory"
_SECONDS_BEFORE_A_RESTART = 0.2


def simulation_launch(agent: str, mode: str = _NO_MISSION) -> Any:
    """A simulated world and the agent, in the sandbox whatever the shell's ROS settings are."""
    return LaunchDescription(
        [
            DeclareLaunchArgument("agent", default_value=agent, description=_AGENT),
            DeclareLaunchArgument("world", default_value="gazebo", choices=[*SIMULATED_WORLDS]),
            DeclareLaunchArgument("seed", default_value="0", description="Seeds the layout"),
            DeclareLaunchArgument(
                "mode",
                default_value=mode,
                description=f"Which of the agent file's modes pursues its goal, or {_NO_MISSION}",
            ),
            _switch("one_process", _ONE_PROCESS),
            _switch("window", "Open Gazebo's window", bool(os.environ.get("DISPLAY"))),
            _switch("rviz", "Serve RViz, and open it if there is a display"),
            OpaqueFunction(function=_start_simulation),
        ]
    )


def robot_launch() -> Any:
    """The agent alone, on the shell's own ROS graph and with its middleware settings."""
    return LaunchDescription(
        [
            DeclareLaunchArgument("agent", description=_AGENT),
            DeclareLaunchArgument("profile", default_value="", description=_PROFILE),
            DeclareLaunchArgument("namespace", default_value="/", description="Of every node"),
            _switch("use_sim_time", "Follow /clock"),
            _switch("planner", "Start the planner; false if it runs on another computer", True),
            _switch("one_process", _ONE_PROCESS),
            _switch("clean", "Set aside the goals and beliefs that earlier launches kept"),
            _switch("rviz", "Serve RViz, and open it if there is a display"),
            OpaqueFunction(function=_start_robot),
        ]
    )


def _switch(name: str, description: str, default: bool = False) -> Any:
    return DeclareLaunchArgument(
        name,
        default_value=str(default).lower(),
        description=description,
        choices=["true", "false", "True", "False"],
    )


def _switches(context: Any, *names: str) -> dict[str, Any]:
    return {name: context.launch_configurations[name].lower() == "true" for name in names}


def _start_simulation(context: Any) -> list[Any]:
    given = context.launch_configurations
    agent, switches = (
        load_agent(given["agent"]),
        _switches(context, "window", "rviz", "one_process"),
    )
    missions = [] if given["mode"] == _NO_MISSION else [mission_process(agent, given["mode"])]
    setup = Setup(agent, given["world"], int(given["seed"]), demo=True, **switches)
    advice = "Other tools reach this graph through `bdi sandbox COMMAND`."
    return _start(Run(setup, context.environment), missions, advice)


def _start_robot(context: Any) -> list[Any]:
    given = context.launch_configurations
    switches = _switches(context, "use_sim_time", "planner", "clean", "rviz", "one_process")
    namespace = clean_namespace(given["namespace"])
    if given["profile"]:
        os.environ[PROFILE_VARIABLE] = given["profile"]
    setup = Setup(load_agent(given["agent"]), "robot", namespace=namespace, **switches)
    advice = "Whoever is on this ROS graph can command the robot."
    return _start(Run(setup, context.environment), [], advice)


def _start(run: Run, more: Iterable[Process], advice: str) -> list[Any]:
    return [
        RegisterEventHandler(OnShutdown(on_shutdown=lambda *_: run.close())),
        *(LogInfo(msg=remark) for remark in run.remarks),
        LogInfo(msg=f"Send a goal with `bdi goal`. {advice}"),
        *(_execution(process, run) for process in (*processes(run), *more)),
    ]


def _execution(process: Process, run: Run) -> Any:
    restarts = count()

    def ended(event: Any, context: Any) -> Any:
        if process.ends_the_run(event.returncode, next(restarts)) and not context.is_shutdown:
            return Shutdown(reason=f"{process.name} ended")
        return None

    return ExecuteProcess(
        name=process.name,
        cmd=list(process.argv),
        env={**run.environment, **process.environment},
        output="screen",
        respawn=process.restarted,
        respawn_delay=_SECONDS_BEFORE_A_RESTART,
        on_exit=ended,
    )
