"""Starts a list of processes, restarts those that die, and leaves none of them behind."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

from bdi_agent.nodes.startup.process import Process

_PR_SET_PDEATHSIG = 1
_SECONDS_TO_STOP = 4.0
_LINES_SHOWN = 20
_SECONDS_TO_COUNT_AS_STARTED = 20.0
_LONGEST_PAUSE = 10.0
_TROUBLE = ("[WARN]", "[ERROR]", "[FATAL]")
_prctl = ctypes.CDLL(None).prctl


class ProcessEndedError(Exception):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class _Child:
    def __init__(self, process: Process) -> None:
        self.process = process
        self.restarts = 0
        self.due_at: float | None = None
        self._false_starts = 0
        self.start()

    def start(self) -> None:
        try:
            self.popen = subprocess.Popen(
                self.process.argv,
                env={**os.environ, **self.process.environment},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                start_new_session=True,
                preexec_fn=_end_with_parent,
            )
        except OSError as error:
            raise ProcessEndedError(f"{self.process.name} cannot start: {error}", 1) from None
        self._started_at, self.due_at = time.monotonic(), None
        self._last_lines: deque[str] = deque(maxlen=_LINES_SHOWN)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def obituary(self) -> str:
        status = self.popen.returncode
        if status < 0:
            return f"{self.process.name} ended by {signal.Signals(-status).name}"
        self._reader.join(1.0)
        return "\n".join((f"{self.process.name} ended with status {status}", *self._last_lines))

    def schedule_restart(self) -> None:
        """At once, unless it keeps ending by itself soon after its start."""
        now = time.monotonic()
        false_start = now - self._started_at < _SECONDS_TO_COUNT_AS_STARTED
        self._false_starts = (self._false_starts + 1) * (false_start and self.popen.returncode > 0)
        self.due_at = now + min(max(self._false_starts - 1, 0), _LONGEST_PAUSE)

    def signal(self, number: signal.Signals) -> None:
        if self.due_at is None:
            with suppress(ProcessLookupError):
                os.killpg(self.popen.pid, number)

    def _read(self) -> None:
        assert self.popen.stdout
        shown = False
        with self.popen.stdout as lines:
            for line in map(str.rstrip, lines):
                self._last_lines.append(line)
                if shown := line.startswith(_TROUBLE) or (shown and line.startswith("  ")):
                    print(line, file=sys.stderr, flush=True)


class Supervisor:
    """Passes on the nodes' warnings and errors, and the last words of one that ends."""

    def __init__(self, processes: Iterable[Process]) -> None:
        self.ready = False
        """Until this is set, a process that fails by itself ends the run."""
        self._processes = processes
        self._children: list[_Child] = []

    def __enter__(self) -> Self:
        try:
            for process in self._processes:
                self._children.append(_Child(process))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        # A second Ctrl-C must not cut the clearing up short.
        earlier = signal.signal(signal.SIGINT, signal.SIG_IGN)
        for child in self._children:
            child.signal(signal.SIGINT)
        deadline = time.monotonic() + _SECONDS_TO_STOP
        for child in self._children:
            with suppress(subprocess.TimeoutExpired):
                child.popen.wait(max(0.0, deadline - time.monotonic()))
        for child in self._children:
            child.signal(signal.SIGKILL)
            child.popen.wait()
        signal.signal(signal.SIGINT, earlier)

    def check(self) -> None:
        """Restart what has died. Raises if the run cannot go on."""
        for child in self._children:
            status, process = child.popen.poll(), child.process
            if status is None or not process.essential:
                continue
            if child.due_at is None:
                if process.ends_the_run(status, child.restarts) or (status > 0 and not self.ready):
                    raise ProcessEndedError(child.obituary(), status)
                print(f"{child.obituary()}\nrestarting {process.name}", file=sys.stderr, flush=True)
                child.schedule_restart()
            if child.due_at is not None and time.monotonic() >= child.due_at:
                child.restarts += 1
                child.start()


def _end_with_parent() -> None:
    """Even if the parent is killed outright."""
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    # A shell's background job inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
