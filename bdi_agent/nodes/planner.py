"""The `planner` node. Search runs in a child, so a crash or a stuck search costs one request."""

import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any

from bdi_agent.action import Plan
from bdi_agent.model.bounds import MOST_GOALS, MOST_PLANNING_SECONDS, too_many
from bdi_agent.nodes import topics
from bdi_agent.nodes.base.actions import Server
from bdi_agent.nodes.base.diagnostics import Health, Level
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.base.wire import pack, unpack

# Seconds that the child has to answer, after a cancel or its time limit.
_GRACE = 1.5


class PlannerNode(Shell):
    def __init__(self) -> None:
        super().__init__("planner")
        self._waiting: dict[str, Any] = {}
        self._current: tuple[str, Any] | None = None
        self._killed = False
        self._life = topics.FROM_DELIBERATION
        self._answers: list[dict[str, Any] | None] = []
        self._answer_ready = self.create_guard_condition(self._take_answers)
        self._overdue = self.steady_timer(_GRACE, self._kill_child)
        self._start_child()
        self._server = Server(self, Plan, topics.PLAN, self._request, self._cancel, "key")
        self.diagnose("search", self._health)

    def _health(self) -> Health:
        words = "searching" if self._current else "idle"
        return Health(Level.OK, words, {"requests waiting": len(self._waiting)})

    def _start_child(self) -> None:
        self._pipe, theirs = Pipe()
        with theirs:
            argv = [sys.executable, "-m", "bdi_agent.nodes.planner_child", str(theirs.fileno())]
            # In a session of its own it misses Ctrl-C, and ends when the pipe closes.
            self._child = subprocess.Popen(argv, pass_fds=[theirs.fileno()], start_new_session=True)
        self._killed = False
        threading.Thread(target=self._read, args=(self._pipe,), daemon=True).start()

    def _read(self, pipe: Connection) -> None:
        """Runs in a thread, and hands each answer to the node's own. None says the child died."""
        with suppress(EOFError, OSError):
            while True:
                self._answers.append(pipe.recv())
                self._answer_ready.trigger()
        self._answers.append(None)
        self._answer_ready.trigger()

    def _request(self, key: str, request: Any) -> None:
        # Nobody waits for what deliberation asked before it was restarted.
        life = key.rpartition("-")[0]
        if key.startswith(topics.FROM_DELIBERATION) and life != self._life:
            for old in [k for k in self._server.open if k.startswith(f"{self._life}-")]:
                self._cancel(old)
            self._life = life
        if len(self._waiting) >= 2 * MOST_GOALS:
            reason = f"the planner is {too_many('waiting requests', 2 * MOST_GOALS)}"
            self._give_up(key, request, Plan.Result.NOT_FOUND, reason)
            return
        self._waiting[key] = request
        if self._current and _is_background(self._current[1]) and not _is_background(request):
            self._interrupt()
        self._work()

    def _cancel(self, key: str) -> None:
        if key in self._waiting:
            self._give_up(key, self._waiting.pop(key), Plan.Result.TIMEOUT, "cancelled")
        elif self._current and self._current[0] == key:
            self._interrupt()

    def _work(self) -> None:
        while self._waiting and not self._current:
            key = min(self._waiting, key=lambda key: _is_background(self._waiting[key]))
            request = self._waiting.pop(key)
            seconds = min(request.timeout, MOST_PLANNING_SECONDS) if request.timeout > 0 else 0.0
            try:
                self._send(unpack(request), seconds + _GRACE)
            except ValueError as error:
                self._give_up(key, request, Plan.Result.NOT_FOUND, f"bad request: {error}")
            else:
                self._current = key, request

    def _interrupt(self) -> None:
        self._send(None, _GRACE)

    def _send(self, message: object, patience: float) -> None:
        # If the child has just died, the reader is about to say so.
        with suppress(OSError):
            self._pipe.send(message)
        self._overdue.timer_period_ns = int(patience * 1e9)
        self._overdue.reset()

    def _kill_child(self) -> None:
        self._overdue.cancel()
        self._killed = True
        self._child.kill()

    def _take_answers(self) -> None:
        while self._answers:
            answer = self._answers.pop(0)
            current, self._current = self._current, None
            self._overdue.cancel()
            if answer is None:
                self._replace_child(current)
            elif current:
                solved = answer["verdict"] == Plan.Result.SOLVED
                self._server.finish(current[0], pack(answer, Plan.Result), solved)
        self._work()

    def _replace_child(self, current: tuple[str, Any] | None) -> None:
        status = self._child.wait()
        if current and self._killed:
            self._give_up(*current, Plan.Result.TIMEOUT, "the search ran past its time limit")
        elif current:
            reason = f"the search crashed or ran out of memory (status {status})"
            self._give_up(*current, Plan.Result.NOT_FOUND, reason)
        self._pipe.close()
        self._start_child()

    def _give_up(self, key: str, request: Any, verdict: str, reason: str) -> None:
        self._server.finish(key, Plan.Result(id=request.id, verdict=verdict, reason=reason), False)


def _is_background(request: Any) -> bool:
    return bool(
        request.purpose == Plan.Goal.IMPROVE or request.key.startswith(topics.IN_BACKGROUND)
    )


def main() -> int:
    return run(PlannerNode)


if __name__ == "__main__":
    raise SystemExit(main())
