"""The preflight check on a node of its own, which commands nothing."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

import rclpy

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.binding.connections import Connections
from bdi_agent.nodes.binding.preflight import Preflight

_CHECK_PERIOD = 0.2


def check_graph(agent: AgentSpec, namespace: str, seconds: float) -> list[str]:
    """Returns as soon as nothing is missing, or else after these seconds."""
    with _quiet_node(namespace) as node:
        connections = Connections(node, agent, acting=False)
        preflight = Preflight(connections)
        node.host(connections)
        give_up_at = time.monotonic() + seconds
        while (preflight.servers() or preflight.sensors(node.now())) and (
            (now := time.monotonic()) < give_up_at
        ):
            while time.monotonic() < now + _CHECK_PERIOD:
                rclpy.spin_once(node, timeout_sec=_CHECK_PERIOD)
            connections.feeds.match_publishers()
        return preflight.faults(node.now())


def broken_bindings(agent: AgentSpec, namespace: str) -> list[str]:
    with _quiet_node(namespace) as node:
        return [*dict.fromkeys(Preflight(Connections(node, agent, acting=False)).broken)]


@contextmanager
def _quiet_node(namespace: str) -> Iterator[Shell]:
    rclpy.init(args=["--ros-args", "-r", f"__ns:={namespace}", "--log-level", "error"])
    try:
        yield Shell(f"_bdi_preflight_{os.getpid()}")
    finally:
        rclpy.try_shutdown()
