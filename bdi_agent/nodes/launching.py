"""Turns the node graph into a launch description."""

import os
import tempfile
from pathlib import Path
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
from bdi_agent.nodes import sandbox
from bdi_agent.nodes.graph import WORLDS, Setup, mission_process, processes
from launch import LaunchDescription

_NO_MISSION = "none"


def simulation_launch(agent: str, mode: str = _NO_MISSION) -> Any:
    """A simulated world and the agent, in the sandbox whatever the shell's ROS settings are."""
    has_display = str(bool(os.environ.get("DISPLAY"))).lower()
    arguments = [
        DeclareLaunchArgument("agent", default_value=agent, description="An agent's name or file"),
        DeclareLaunchArgument("world", default_value="gazebo", choices=list(WORLDS)),
        DeclareLaunchArgument("seed", default_value="0", description="Seeds the layout"),
        DeclareLaunchArgument("window", default_value=has_display, choices=["true", "false"]),
        DeclareLaunchArgument(
            "mode",
            default_value=mode,
            description=f"Which of the agent file's modes pursues its goal, or {_NO_MISSION}",
        ),
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=_start)])


def _start(context: Any) -> list[Any]:
    given = context.launch_configurations
    setup = Setup(
        load_agent(given["agent"]), given["world"], int(given["seed"]), given["window"] == "true"
    )
    mode = given["mode"]
    missions = [] if mode == _NO_MISSION else [mission_process(setup.agent, mode)]
    environment = sandbox.sandboxed(context.environment)
    reservation = sandbox.claim(sandbox.sandbox_number(environment))
    folder = tempfile.TemporaryDirectory(prefix="bdi_")

    def release(*_: object) -> None:
        folder.cleanup()
        reservation.close()

    started = [
        ExecuteProcess(
            name=process.name,
            cmd=list(process.argv),
            env={**environment, **process.environment},
            output="screen",
            on_exit=[Shutdown(reason=f"{process.name} ended")] if process.essential else None,
        )
        for process in (*processes(setup, Path(folder.name)), *missions)
    ]
    advice = (
        "Send a goal with `bdi goal`. Other tools reach this graph through `bdi sandbox COMMAND`."
    )
    return [RegisterEventHandler(OnShutdown(on_shutdown=release)), LogInfo(msg=advice), *started]
