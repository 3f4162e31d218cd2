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
from bdi_agent.nodes.graph import WORLDS, Setup, processes
from launch import LaunchDescription


def simulation_launch(agent: str) -> Any:
    """A simulated world and the agent, in the sandbox whatever the shell's ROS settings are."""
    has_display = str(bool(os.environ.get("DISPLAY"))).lower()
    arguments = [
        DeclareLaunchArgument("agent", default_value=agent, description="An agent's name or file"),
        DeclareLaunchArgument("world", default_value="gazebo", choices=list(WORLDS)),
        DeclareLaunchArgument("seed", default_value="0", description="Seeds the layout"),
        DeclareLaunchArgument("window", default_value=has_display, choices=["true", "false"]),
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=_start)])


def _start(context: Any) -> list[Any]:
    given = context.launch_configurations
    setup = Setup(
        load_agent(given["agent"]), given["world"], int(given["seed"]), given["window"] == "true"
    )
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
        for process in processes(setup, Path(folder.name))
    ]
    advice = (
        "Send a goal with `bdi goal`. Other tools reach this graph through `bdi sandbox COMMAND`."
    )
    return [RegisterEventHandler(OnShutdown(on_shutdown=release)), LogInfo(msg=advice), *started]
