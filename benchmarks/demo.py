"""How long the shipped demo takes, and the most memory that the agent's four nodes hold."""

import subprocess
import sys
import time
from pathlib import Path

from benchmarks.planning_peers import report

NODES = ("perception", "deliberation", "planner", "planner_child", "executor")


def descendants(pid: int) -> list[int]:
    children = (
        int(child)
        for listing in Path(f"/proc/{pid}/task").glob("*/children")
        for child in listing.read_text().split()
    )
    return [each for child in children for each in (child, *descendants(child))]


def peak_megabytes(pid: int) -> dict[str, float]:
    """Resident memory, so that shared libraries count once for each process."""
    peaks = {}
    for each in descendants(pid):
        argv = Path(f"/proc/{each}/cmdline").read_text().split("\0")
        status = Path(f"/proc/{each}/status").read_text().split()
        for node in NODES:
            if f"bdi_agent.nodes.{node}" in argv:
                peaks[node] = int(status[status.index("VmHWM:") + 1]) / 1024
    return peaks


def main(argv: list[str]) -> int:
    began = time.monotonic()
    command = [sys.executable, "-m", "bdi_agent.cli", "demo", "blocks_world", *argv]
    peaks: dict[str, float] = {}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        for line in demo.stdout or ():
            if " started " in line:
                peaks |= peak_megabytes(demo.pid)
    seconds, megabytes = time.monotonic() - began, sum(peaks.values())
    print(", ".join(f"{node} {peak:.0f} MB" for node, peak in peaks.items()))
    quick = demo.returncode == 0 and seconds < 120
    small = len(peaks) == len(NODES) and megabytes < 500
    report("the demo", f"status {demo.returncode} in {seconds:.0f} s", "0 within 120 s", quick)
    report("the four nodes", f"{megabytes:.0f} MB", "under 500 MB", small)
    return int(not (quick and small))
