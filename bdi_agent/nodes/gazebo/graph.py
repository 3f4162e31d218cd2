"""The processes that stand in for a robot when the agent runs in Gazebo."""

from __future__ import annotations

import math
import os
import shutil
from pathlib import Path

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.nodes.gazebo.stage import load_stage
from bdi_agent.nodes.gazebo.world_file import write_window, write_world
from bdi_agent.nodes.startup.process import Process
from bdi_agent.nodes.startup.robot_graph import detector_process, robot_node
from bdi_agent.robot.profile import profile_of
from bdi_agent.shipped import CONFIG

SPEED_VARIABLE = "BDI_REAL_TIME_FACTOR"
_HEADLESS_SPEED = 2.0


def gazebo_processes(agent: AgentSpec, folder: Path, seed: int, window: bool) -> list[Process]:
    profile = profile_of(agent)
    try:
        stage = load_stage(agent, profile, seed)
        world = write_world(stage, profile, folder, _speed(window))
    except ValueError as error:
        raise InputError(Fault(str(agent.path), 0, 0, str(error))) from None
    judge = "game_master" if agent.simulation.grants else "world"
    return [
        Process("gazebo", ["gz", "sim", "-s", "-r", "--headless-rendering", str(world)]),
        *([_window(write_window(stage, folder))] if window else []),
        _bridge(agent),
        # These two take the time from the stamps of their readings.
        robot_node(judge, f"gazebo.{judge}", {"agent": agent.path, "seed": seed}),
        detector_process(folder, {"agent": agent.path}),
        robot_node("skills", "skills", {"agent": agent.path, "use_sim_time": True}),
    ]


def _speed(window: bool) -> float:
    written = os.environ.get(SPEED_VARIABLE)
    if not written:
        return 1.0 if window else _HEADLESS_SPEED
    try:
        speed = float(written)
    except ValueError:
        speed = math.nan
    if not 0 < speed < math.inf:
        raise InputError(Fault(SPEED_VARIABLE, 0, 0, f"'{written}' is not a positive number"))
    return speed


def _window(config: Path) -> Process:
    # Since Jetty, `gz sim -g` starts this program as a child, which would outlive a killed run.
    prefix = Path(shutil.which("gz") or "/usr/bin/gz").parent.parent
    clients = sorted(prefix.glob("libexec/gz/sim*/gz-sim-gui-client"))
    program = [str(clients[-1])] if clients else ["gz", "sim", "-g"]
    argv = [*program, "--gui-config", str(config)]
    # It does not render under Wayland.
    return Process("window", argv, {"QT_QPA_PLATFORM": "xcb"}, essential=False)


def _bridge(agent: AgentSpec) -> Process:
    topics = agent.path.with_name("bridge.yaml")
    if not topics.exists():
        topics = CONFIG / "blocks_world/bridge.yaml"
    ours = robot_node("bridge", "gazebo.bridge", {"config_file": topics})
    for prefix in filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)):
        if (upstream := Path(prefix, "lib/ros_gz_bridge/parameter_bridge")).exists():
            return Process("bridge", [str(upstream), *ours.argv[ours.argv.index("--ros-args") :]])
    return ours
