"""Lets the skills end, and be recorded, before a signal ends their node."""

import time

import rclpy

from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.skill_server import SkillServer

_CHECK_PERIOD = 0.05
# A launch kills a node that takes more than four seconds.
_SECONDS_TO_STOP = 2.0


def close_on_signals(node: Shell, server: SkillServer) -> None:
    """Otherwise each shutdown during an action would leave its outcome for a person to tell."""
    signalled_at: list[float] = []

    def hear() -> None:
        signalled_at.append(time.monotonic())
        timer.reset()

    def check() -> None:
        server.close()
        if not server.is_busy or time.monotonic() > signalled_at[0] + _SECONDS_TO_STOP:
            rclpy.shutdown()

    timer = node.steady_timer(_CHECK_PERIOD, check)
    node.on_signals(hear)
