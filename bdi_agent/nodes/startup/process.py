"""A process to start, as launch files and `bdi up` both need it."""

import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

BAD_INPUT = 2
_ROS_ARGUMENTS = "--ros-args"


@dataclass(frozen=True)
class Process:
    name: str
    argv: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    essential: bool = True
    """The run cannot go on without it."""
    restarted: bool = False

    def ends_the_run(self, status: int, restarts: int) -> bool:
        """Bad input at the launch does. Later, somebody may be half way through an edit."""
        return self.essential and (not self.restarted or (status == BAD_INPUT and not restarts))


def node_process(name: str, module: str, parameters: Mapping[str, object]) -> Process:
    """Runs `python -m MODULE` with these ROS parameters."""
    return Process(name, [sys.executable, "-m", module, _ROS_ARGUMENTS, *_written(parameters)])


def with_ros_arguments(
    process: Process, namespace: str, parameters: Mapping[str, object]
) -> Process:
    """Leaves a process that is no node as it is."""
    if _ROS_ARGUMENTS not in process.argv:
        return process
    return replace(process, argv=[*process.argv, "-r", f"__ns:={namespace}", *_written(parameters)])


def _written(parameters: Mapping[str, object]) -> list[str]:
    # ROS reads each value as YAML, which would take a path such as 1.5 for a number.
    values = {k: json.dumps(v, default=str, ensure_ascii=False) for k, v in parameters.items()}
    return [word for key, value in values.items() for word in ("-p", f"{key}:={value}")]
