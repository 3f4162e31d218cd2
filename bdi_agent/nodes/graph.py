"""The node graph, described once for the launch files and for `bdi up`."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.nodes.process import Process, node_process

WORLDS = ("builtin", "gazebo")


@dataclass(frozen=True)
class Setup:
    agent: AgentSpec
    world: str = "builtin"
    seed: int = 0
    window: bool = False
    disturb: float = 0.0
    action_time: float = 1.0


def mission_process(agent: AgentSpec, mode: str) -> Process:
    """Sends the agent file's own goal once the graph is up, and has the world judge it."""
    agent.simulation.tasks_in(mode)  # Refuses an unknown mode before anything starts.
    command = ["demo", str(agent.path), "--mode", mode, "--attach"]
    argv = [sys.executable, "-u", "-m", "bdi_agent.cli", *command]
    return Process("mission", argv, essential=False)


def processes(setup: Setup, folder: Path) -> list[Process]:
    """`folder` is for scratch files, which must last as long as the processes."""
    in_gazebo = setup.world == "gazebo"
    clock = {"use_sim_time": in_gazebo}
    agent = {"agent": setup.agent.path}
    mind = [
        _node("perception", {**agent, **clock, "interpret": in_gazebo}),
        _node("deliberation", clock),
        _node("planner", {}),
        _node("executor", clock),
    ]
    if in_gazebo:
        from bdi_agent.nodes.gazebo.graph import gazebo_processes  # brings OpenCV and NumPy

        return [*gazebo_processes(setup.agent, folder, setup.seed, setup.window), *mind]
    world = {"seed": setup.seed, "disturb": setup.disturb, "action_time": setup.action_time}
    return [_node("builtin_world", {**agent, **world}), *mind]


def _node(name: str, parameters: Mapping[str, object]) -> Process:
    return node_process(name, f"bdi_agent.nodes.{name}", parameters)
