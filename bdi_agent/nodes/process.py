"""A process to start, as launch files and `bdi up` both need it."""

import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Process:
    name: str
    argv: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    essential: bool = True
    """Its end is the end of the run."""


def node_process(name: str, module: str, parameters: Mapping[str, object]) -> Process:
    """Runs `python -m MODULE` with these ROS parameters."""
    argv = [sys.executable, "-m", module, "--ros-args"]
    for key, value in parameters.items():
        # ROS reads each value as YAML, which would take a path such as 1.5 for a number.
        argv += ["-p", f"{key}:={json.dumps(value, default=str, ensure_ascii=False)}"]
    return Process(name, argv)
