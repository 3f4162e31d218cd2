"""The processes that a real robot needs beside `skills` and the four nodes."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.declared.places import MARKERS
from bdi_agent.nodes.startup.process import Process, node_process
from bdi_agent.robot.profile import Profile, marked_objects, profile_of

# Thread pools only spin, on work this small, and take the processor from others.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def robot_processes(
    agent: AgentSpec, folder: Path, seed: int = 0, use_sim_time: bool = False
) -> list[Process]:
    """`folder` is for scratch files, which must last as long as the run."""
    profile = profile_of(agent)
    given = {"agent": agent.path, "use_sim_time": use_sim_time}
    processes = []
    if sensor_topics(agent, profile):
        processes.append(detector_process(folder, given))
    if profile.given.base and agent.skills:
        processes.append(robot_node("brake", "brake", given))
    if agent.simulation.grants:
        processes.append(robot_node("game_master", "referee", {**given, "seed": seed}))
    return processes


def sensor_topics(agent: AgentSpec, profile: Profile) -> list[str]:
    """What the detector would read; nothing if the agent has no use for it."""
    camera = [profile.camera.image, profile.camera.info] if marked_objects(agent, profile) else []
    return [*camera, *detection_topics(agent)]


def detection_topics(agent: AgentSpec) -> list[str]:
    return sorted({each.source for each in agent.detections} - {MARKERS})


def detector_process(folder: Path, parameters: Mapping[str, object]) -> Process:
    return robot_node("detector", "detector", {**parameters, "memory": folder / "cubes.json"})


def robot_node(name: str, module: str, parameters: Mapping[str, object]) -> Process:
    process = node_process(name, f"bdi_agent.nodes.{module}", parameters)
    return replace(process, environment=_ONE_THREAD)
