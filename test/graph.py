"""Runs `bdi` against real nodes, in a sandbox that no other test or demo shares."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from bdi_agent.nodes.startup import sandbox

BDI = [sys.executable, "-m", "bdi_agent.cli"]
PATIENCE = 240


class Running:
    """A command in the background, whose output can be awaited line by line."""

    def __init__(self, argv, environment):
        self.process = subprocess.Popen(
            argv, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.output = ""
        self._lines = SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line
                self._lines.put(" ".join(line.split()))
        self._lines.put(None)

    def expect(self, text):
        """Wait for a later line that holds the text, with runs of spaces as one."""
        with suppress(Empty):
            while (line := self._lines.get(timeout=PATIENCE)) is not None:
                if text in line:
                    return line
        raise AssertionError(f"did not print {text!r}:\n{self.output}")

    def finish(self):
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return status

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.finish()


class Graph:
    def __init__(self, home, number):
        self.home = home
        self.environment = sandbox.sandboxed(
            {**os.environ, sandbox.NUMBER_VARIABLE: str(number), "ROS_HOME": str(home)}
        )
        self.environment.pop("DISPLAY", None)
        self.started = []

    def bdi(self, *arguments):
        argv = [*BDI, *map(str, arguments)]
        return subprocess.run(
            argv, env=self.environment, capture_output=True, text=True, timeout=PATIENCE
        )

    def ask(self, *arguments):
        """What a command prints, which must succeed."""
        done = self.bdi(*arguments)
        assert done.returncode == 0, done
        return done.stdout

    def start(self, *arguments):
        self.started.append(Running([*BDI, *map(str, arguments)], self.environment))
        return self.started[-1]

    def up(self, agent, *options):
        running = self.start("up", agent, *options)
        running.expect("ready")
        return running

    @contextmanager
    def client(self, namespace=None):
        """An AgentClient in this process. Fast DDS reads its profile once, so all share one."""
        from bdi_agent.nodes.clients.agent import AgentClient

        outside = dict(os.environ)
        os.environ.clear()
        os.environ.update(self.environment)
        try:
            with AgentClient(patience=60, namespace=namespace) as client:
                yield client
        finally:
            os.environ.clear()
            os.environ.update(outside)

    def world_facts(self):
        with self.client() as client:
            return client.world_facts()

    def processes(self):
        """The command line of every living process that was started on this graph, by its id."""
        mark = f"ROS_HOME={self.home}".encode()
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            try:
                if mark in (folder / "environ").read_bytes().split(b"\0"):
                    found[int(folder.name)] = (folder / "cmdline").read_text().split("\0")
            except OSError:
                continue  # It has ended, or is somebody else's.
        return found

    def pid_of(self, module):
        (pid,) = (pid for pid, argv in self.processes().items() if module in argv)
        return pid

    def kill(self, *nodes):
        """Kill them together, once each of them is there."""
        deadline = time.monotonic() + PATIENCE
        modules = {f"bdi_agent.nodes.{node}" for node in nodes}
        while len(pids := [p for p, a in self.processes().items() if modules & {*a}]) < len(nodes):
            assert time.monotonic() < deadline, f"{nodes} are not all running"
            time.sleep(0.05)
        for pid in pids:
            os.kill(pid, signal.SIGKILL)


@contextmanager
def private_graph(home):
    # `bdi up` claims the sandbox itself; a number past the usable ones reserves it until then.
    for number in range(1, 41):
        try:
            reservation = sandbox.claim(1000 + number)
        except sandbox.SandboxError:
            continue
        with reservation:
            if sandbox.is_claimed(number):
                continue
            graph = Graph(home, number)
            try:
                yield graph
            finally:
                for running in reversed(graph.started):
                    running.interrupt()
            return
    raise AssertionError("every sandbox is in use")
