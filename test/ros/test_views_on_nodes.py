import json
import os
import pty
import select
import signal
import subprocess

from waiting import eventually, frozen

from graph import BDI, PATIENCE
from missions import write_agent
from recordings import ERRAND_AGENT, ERRANDS


def screen_of_watch(graph, awaited):
    """All that `bdi watch` writes to a terminal until this shows, and then after Ctrl-C."""
    ours, theirs = pty.openpty()
    environment = {**graph.environment, "TERM": "xterm", "COLUMNS": "120", "LINES": "30"}
    with subprocess.Popen([*BDI, "watch"], env=environment, stdout=theirs, stderr=theirs) as watch:
        written = b""

        def read_until(text):
            nonlocal written
            while text not in written:
                assert select.select([ours], [], [], PATIENCE)[0], written
                written += os.read(ours, 65536)

        try:
            read_until(awaited.encode())
        finally:
            watch.send_signal(signal.SIGINT)
        read_until(b"\x1b[?1049l")  # The shell's screen is back.
    os.close(ours)
    os.close(theirs)
    assert watch.returncode == 0
    return written.decode()


def test_a_running_agent_is_explained_and_watched_through_the_graph(graph, tmp_path):
    slow = "actions: {take: {takes: 1h}}\nsimulation: {pace: takes}\n"
    up = graph.up(write_agent(tmp_path / "agent", ERRANDS, ERRAND_AGENT + slow))
    home = graph.environment["ROS_HOME"]
    # From here on, commands are as if on another computer, which has no trace on its disk.
    graph.environment["ROS_HOME"] = str(tmp_path / "elsewhere")
    piped = graph.start("watch")
    piped.expect("no goals")
    sent = graph.ask("goal", "(has cup)", "--detach", "--id", "tea", "--json")
    assert json.loads(sent) == {"id": "tea"}
    piped.expect("tea started (take cup lab)")
    # Each part has its own log, so this may show before or after.
    eventually(lambda: "believes (at lab)" in " ".join(piped.output.split()))

    now = graph.ask("why")
    assert "(take cup lab) is running" in now
    assert "at the command line" in now
    time_of_day = now.split()[0]
    assert "(at lab) is true" in graph.ask("why", "(at lab)", "at", time_of_day)
    assert "[>] (take cup lab)" in screen_of_watch(graph, "Events")
    assert "doing     (take cup lab); for goal tea" in graph.ask("status", "--wait", PATIENCE / 2)

    graph.ask("stop")
    piped.expect("tea suspended")
    with frozen(graph, "executor"):
        status = json.loads(graph.ask("status", "--json"))
    assert "stopped" in status["halted"]
    assert "executor: the node does not report" in status["servers"]
    assert piped.interrupt() == 0
    assert "\x1b" not in piped.output

    up.interrupt()
    graph.environment["ROS_HOME"] = home
    assert "is suspended: stopped" in graph.ask("why", "not", "tea", "--trace", "latest")
