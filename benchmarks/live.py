"""What the benchmarks on the real ROS graph share. They use the tests' graph and stand-in robot."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

_TESTS = Path(__file__).resolve().parent.parent / "test"


def from_tests(module: str) -> Any:
    sys.path += [path for path in (str(_TESTS), str(_TESTS / "robot")) if path not in sys.path]
    return import_module(module)


@contextmanager
def live_graph() -> Iterator[Any]:
    with (
        TemporaryDirectory() as folder,
        from_tests("graph").private_graph(Path(folder) / "ros") as graph,
    ):
        yield graph


def write_agent(graph: Any, domain: str, settings: str) -> Any:
    return from_tests("missions").write_agent(graph.home.with_name("agent"), domain, settings)


def node_pids(graph: Any) -> dict[str, int]:
    prefix = "bdi_agent.nodes."
    return {
        word.removeprefix(prefix): pid
        for pid, argv in graph.processes().items()
        for word in argv
        if word.startswith(prefix)
    }


def megabytes(pid: int, field: str = "VmRSS") -> float:
    status = Path(f"/proc/{pid}/status").read_text().split()
    return int(status[status.index(f"{field}:") + 1]) / 1024
