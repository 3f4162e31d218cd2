"""Starts a list of processes, and leaves none of them behind."""

import ctypes
import os
import signal
import subprocess
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from bdi_agent.nodes.process import Process

_PR_SET_PDEATHSIG = 1
_SECONDS_TO_STOP = 4.0
_LINES_SHOWN = 20
_prctl = ctypes.CDLL(None).prctl


class ProcessEndedError(Exception):
    pass


class Supervisor:
    def __init__(self, processes: Iterable[Process], output: Path) -> None:
        """Each process writes into a file of its own under `output`."""
        self._processes = processes
        self._output = output
        self._started: list[tuple[Process, subprocess.Popen[bytes]]] = []

    def __enter__(self) -> Self:
        try:
            for process in self._processes:
                self._started.append((process, self._start(process)))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        # A second Ctrl-C must not cut the clearing up short.
        earlier = signal.signal(signal.SIGINT, signal.SIG_IGN)
        self._signal(signal.SIGINT)
        deadline = time.monotonic() + _SECONDS_TO_STOP
        for _process, child in self._started:
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(0.0, deadline - time.monotonic()))
        self._signal(signal.SIGKILL)
        for _process, child in self._started:
            child.wait()
        signal.signal(signal.SIGINT, earlier)

    def check(self) -> None:
        """Raise if an essential process has ended."""
        for process, child in self._started:
            if process.essential and child.poll() is not None:
                lines = self._log(process).read_text(errors="replace").splitlines()
                summary = f"{process.name} ended with status {child.returncode}"
                raise ProcessEndedError("\n".join((summary, *lines[-_LINES_SHOWN:])))

    def _log(self, process: Process) -> Path:
        return self._output / f"{process.name}.log"

    def _start(self, process: Process) -> subprocess.Popen[bytes]:
        with self._log(process).open("wb") as log:
            try:
                return subprocess.Popen(
                    process.argv,
                    env={**os.environ, **process.environment},
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                    preexec_fn=_end_with_parent,
                )
            except OSError as error:
                raise ProcessEndedError(f"{process.name} cannot start: {error}") from None

    def _signal(self, number: signal.Signals) -> None:
        for _, child in self._started:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, number)


def _end_with_parent() -> None:
    """Even if the parent is killed outright."""
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    # A shell's background job inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
