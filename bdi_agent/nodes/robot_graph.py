"""The processes that a real robot needs beside `skills` and the four nodes."""

from pathlib import Path

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.nodes.process import Process


def robot_processes(
    agent: AgentSpec, folder: Path, seed: int = 0, use_sim_time: bool = False
) -> list[Process]:
    """`folder` is for scratch files, which must last as long as the run."""
    return []
