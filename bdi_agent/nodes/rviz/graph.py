"""The processes that `--rviz` adds."""

import os
import shutil
from dataclasses import replace

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.nodes.startup.process import Process, node_process
from bdi_agent.robot.profile import profile_of
from bdi_agent.shipped import CONFIG


def rviz_processes(agent: AgentSpec, use_sim_time: bool) -> list[Process]:
    """Without a display there is no window, and RViz may run on another computer."""
    parameters = {"agent": agent.path, "use_sim_time": use_sim_time}
    node = node_process("rviz_console", "bdi_agent.nodes.rviz.node", parameters)
    node = replace(node, restarted=True)
    return [node, _window(agent, use_sim_time)] if os.environ.get("DISPLAY") else [node]


def _window(agent: AgentSpec, use_sim_time: bool) -> Process:
    if not shutil.which("rviz2"):
        raise InputError(Fault("rviz2", 0, 0, "not found; install ros-jazzy-rviz2"))
    config = agent.path.with_name("agent.rviz")
    if not config.exists():
        config = CONFIG / "agent.rviz"
    pose = profile_of(agent).pose
    argv = [
        *("rviz2", "-d", str(config), "-f", pose.frame),
        *("--ros-args", "-p", f"use_sim_time:={str(use_sim_time).lower()}"),
        *("-r", f"/tf:={pose.tf}", "-r", f"/tf_static:={pose.tf}_static"),
    ]
    return Process("rviz", argv, essential=False)
