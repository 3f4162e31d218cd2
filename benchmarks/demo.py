"""How long the shipped demo takes, and the most memory that the agent's four nodes hold."""

import time

from benchmarks.live import live_graph, megabytes, node_pids
from benchmarks.planning_peers import report

NODES = ("perception", "deliberation", "planner", "planner_child", "executor")


def main(argv: list[str]) -> int:
    with live_graph() as graph:
        began = time.monotonic()
        demo = graph.start("demo", "blocks_world", *argv)
        demo.expect("started (stack a b)")
        # Resident memory, so that shared libraries count once for each process.
        pids = node_pids(graph)
        peaks = {node: megabytes(pids[node], "VmHWM") for node in NODES}
        status, seconds = demo.finish(), time.monotonic() - began
    print(", ".join(f"{node} {peak:.0f} MB" for node, peak in peaks.items()))
    quick, total = status == 0 and seconds < 120, sum(peaks.values())
    report("the demo", f"status {status} in {seconds:.0f} s", "0 within 120 s", quick)
    return int(
        not (report("the four nodes", f"{total:.0f} MB", "under 500 MB", total < 500) and quick)
    )
