"""A node's process, from its start to its exit status."""

import gc
import os
import sys
from collections.abc import Callable
from typing import Any

import rclpy
from rclpy.executors import ExternalShutdownException

from bdi_agent.model.errors import InputError
from bdi_agent.nodes.startup.process import BAD_INPUT


class Reloading(Exception):
    """Raised in a callback, it makes the process start afresh."""


def run(*makers: Callable[[], Any]) -> int:
    """Spin these nodes until a signal ends them. Returns the exit status."""
    rclpy.init()
    nodes: list[Any] = []
    try:
        nodes, executor = [make() for make in makers], rclpy.get_global_executor()
        for node in nodes:
            executor.add_node(node)
        gc.freeze()  # Or each full collection would walk every module, in the way of a reaction.
        while rclpy.ok():
            executor.spin_once()
    except Reloading:
        for node in nodes:
            node.destroy_node()
        rclpy.shutdown()
        os.closerange(3, os.sysconf("SC_OPEN_MAX"))
        os.execv(sys.executable, sys.orig_argv)
    except InputError as error:
        print(error, file=sys.stderr)
        # Later trouble, such as a full disk, must not end the launch.
        return 1 if nodes else BAD_INPUT
    except (KeyboardInterrupt, ExternalShutdownException):
        pass
    except Exception:
        # A signal shuts the context down under whatever callback is running.
        if rclpy.ok():
            raise
    return 0
