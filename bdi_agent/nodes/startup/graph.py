"""The node graph, described once for the launch files and for `bdi up`."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.nodes.startup import sandbox
from bdi_agent.nodes.startup.process import Process, node_process, with_ros_arguments
from bdi_agent.nodes.startup.run import Run, Setup

SIMULATED_WORLDS = ("builtin", "gazebo")
# These hold the state of Gazebo's world, which a new process would not have.
_NOT_RESTARTED = ("gazebo", "world", "game_master")
_CARRY_IMAGES = ("bridge", "detector", "rviz")
_MIDDLEWARE_DEFAULTS = {
    "FASTDDS_BUILTIN_TRANSPORTS": "UDPv4",
    sandbox.PROFILE_VARIABLE: str(Path(__file__).with_name("robot.xml")),
}


def mission_process(agent: AgentSpec, mode: str) -> Process:
    """Sends the agent file's own goal once the graph is up, and has the world judge it."""
    agent.simulation.tasks_in(mode)  # Refuses an unknown mode before anything starts.
    command = ["demo", str(agent.path), "--mode", mode, "--attach"]
    argv = [sys.executable, "-u", "-m", "bdi_agent.cli", *command]
    return Process("mission", argv, essential=False)


def processes(run: Run) -> list[Process]:
    setup = run.setup
    use_sim_time = setup.use_sim_time or setup.world == "gazebo"
    started = [*_world(run), *map(_restarted, _mind(setup, use_sim_time))]
    if setup.rviz:
        from bdi_agent.nodes.rviz.graph import rviz_processes  # brings the robot's profile

        started += rviz_processes(setup.agent, use_sim_time)
    shared = {"launch": run.id, "storage": run.storage, "trace": run.trace}
    return [
        with_ros_arguments(_with_middleware(process, run), setup.namespace, shared)
        for process in started
    ]


def _with_middleware(process: Process, run: Run) -> Process:
    """Shared memory only for images: over it, Fast DDS can stay deaf to a node that was killed."""
    if process.name in _CARRY_IMAGES:
        chosen = sandbox.FOR_IMAGES if sandbox.is_inside(run.environment) else {}
    else:
        chosen = {
            name: run.environment.get(name, ours) for name, ours in _MIDDLEWARE_DEFAULTS.items()
        }
    return replace(process, environment={**chosen, **process.environment})


def _mind(setup: Setup, use_sim_time: bool) -> list[Process]:
    clock = {"use_sim_time": use_sim_time}
    perceiving = {"agent": setup.agent.path, "interpret": setup.world != "builtin", **clock}
    if not setup.one_process:
        planner = [_node("planner", {})] * setup.planner
        parts = [_node("perception", perceiving), _node("deliberation", clock), *planner]
        parts.append(_node("executor", clock))
    elif setup.planner:
        parts = [_node("mind", perceiving)]
    else:
        raise InputError(
            Fault("one process", 0, 0, "it includes the planner; choose one of the two")
        )
    named = bool(setup.agent.model.actors)
    # In the built-in world it stands by, idle, for anybody who wants to try it.
    if named or setup.world == "builtin":
        parts.append(_node("actors", {**clock, "attend": named}))
    return parts


def _world(run: Run) -> list[Process]:
    setup, agent = run.setup, run.setup.agent
    if setup.world == "builtin":
        world = {"seed": setup.seed, "disturb": setup.disturb, "action_time": setup.action_time}
        return [_restarted(_node("builtin_world", {"agent": agent.path, **world}))]
    if setup.world == "robot":
        from bdi_agent.nodes.startup.robot_graph import robot_processes

        skills = _node("skills", {"agent": agent.path, "use_sim_time": setup.use_sim_time})
        others = robot_processes(agent, run.scratch, setup.seed, setup.use_sim_time)
        return [*map(_restarted, (skills, *others))]
    if not (agent.simulation.gazebo and agent.robot):
        message = "for Gazebo, it needs `robot`, and `gazebo` under `simulation`"
        raise InputError(Fault(str(agent.path), 0, 0, message))
    if setup.namespace != "/":
        raise InputError(Fault("namespace", 0, 0, "our Gazebo worlds hold one robot, in none"))
    from bdi_agent.nodes.gazebo.graph import gazebo_processes  # brings OpenCV and NumPy

    return [
        _restarted(process) if process.essential and process.name not in _NOT_RESTARTED else process
        for process in gazebo_processes(agent, run.scratch, setup.seed, setup.window)
    ]


def _node(name: str, parameters: Mapping[str, object]) -> Process:
    return node_process(name, f"bdi_agent.nodes.{name}", parameters)


def _restarted(process: Process) -> Process:
    return replace(process, restarted=True)
