"""Runs a mission with the planner in another network namespace, as on a second computer.

It needs `unshare`, `nsenter` and `ip`, and no privileges where user namespaces are allowed.
"""

import os
import shutil
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from benchmarks.live import from_tests
from benchmarks.planning_peers import report

TOWER = "(and (on a b) (on b c))"


def ip(command: str, inside: int | None = None) -> None:
    enter = ["nsenter", "--net", "--target", str(inside)] if inside else []
    subprocess.run([*enter, "ip", *command.split()], check=True)


def join_by_cable(other: int) -> None:
    ip(f"link add near type veth peer name far netns {other}")
    for end, host, inside in (("near", 1, None), ("far", 2, other)):
        for command in (
            f"addr add 10.0.0.{host}/24 dev {end}",
            f"link set {end} up",
            "link set lo up",
        ):
            ip(command, inside)


def run_inside(home: str) -> int:
    """In a network namespace of our own, with ROS's ordinary discovery and no shared memory."""
    from bdi_agent.nodes.startup.process import node_process

    tests = from_tests("graph")
    sandbox = ("BDI_SANDBOX", "FASTRTPS_DEFAULT_PROFILES_FILE")
    graph = tests.Graph(home, 1)
    graph.environment = {k: v for k, v in graph.environment.items() if k not in sandbox}
    graph.environment |= {"FASTDDS_BUILTIN_TRANSPORTS": "UDPv4"}
    far = tests.Running(["unshare", "--net", "sh", "-c", "echo up; exec sleep 600"], os.environ)
    try:
        far.expect("up")
        join_by_cable(far.process.pid)
        there = ["nsenter", "--net", "--target", str(far.process.pid)]
        nodes = {"builtin_world": [], "perception": [], "deliberation": [], "executor": []}
        for name, enter in {**nodes, "planner": there}.items():
            settings = {"agent": "blocks_world", "action_time": 0.05, "interpret": False}
            argv = node_process(name, f"bdi_agent.nodes.{name}", settings).argv
            graph.started.append(tests.Running([*enter, *argv], graph.environment))
        with graph.client() as client:
            client.await_nodes()
            began = time.monotonic()
            client.conclusion(client.submit(TOWER))
            seconds = time.monotonic() - began
            built = {("on", "a", "b"), ("on", "b", "c")} <= client.world_facts().keys()
            ip("link set near down")
            goal = client.submit("(on a d)")
            cut_off = client.conclusion_before(goal, lambda: time.monotonic() > began + seconds + 4)
            ip("link set near up")
            mended = cut_off is None and bool(client.conclusion(goal))
            mended &= ("on", "a", "d") in client.world_facts()
    finally:
        for running in graph.started:
            running.interrupt()
        far.process.kill()
    verdicts = [
        report("the tower", f"built in {seconds:.1f} s" if built else "not built", "built", built),
        report("a goal sent while the cable is out", f"done after: {mended}", "True", mended),
    ]
    return int(not all(verdicts))


def main(argv: list[str]) -> int:
    if argv == ["--inside"]:
        with TemporaryDirectory() as home:
            return run_inside(home)
    if missing := [tool for tool in ("unshare", "nsenter", "ip") if not shutil.which(tool)]:
        sys.exit(f"install {', '.join(missing)} first")
    again = [sys.executable, "-m", "benchmarks", "remote_planner", "--inside"]
    return subprocess.call(["unshare", "--map-root-user", "--net", *again])
