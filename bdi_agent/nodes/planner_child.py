"""The planner's warm child process. It takes requests and cancels on the socket in argv[1]."""

import gc
import math
import os
import resource
import sys
import threading
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, NoReturn

from bdi_agent.events.planning import PlanAnswer, PlanRequest, Verdict
from bdi_agent.model.bounds import MOST_PLANNER_BYTES
from bdi_agent.model.errors import InputError
from bdi_agent.planning.planner import solve
from bdi_agent.records.codec import from_plain, to_plain


def _listen(parent: Connection, jobs: SimpleQueue[tuple[Any, threading.Event]]) -> NoReturn:
    cancelled = threading.Event()
    try:
        while True:
            if (request := parent.recv()) is None:
                cancelled.set()
            else:
                cancelled = threading.Event()
                jobs.put((request, cancelled))
    finally:
        # The parent is gone, and a native search would not notice a gentler exit.
        os._exit(0)


def _answer(plain: dict[str, Any], cancelled: threading.Event) -> PlanAnswer:
    try:
        request = from_plain(plain, PlanRequest)
        if not all(fact and math.isfinite(value or 0) for fact, value in request.state):
            raise ValueError("its state holds an empty fact, NaN or an infinity")
    except (InputError, ValueError) as error:
        return PlanAnswer(plain["id"], Verdict.NOT_FOUND, reason=f"bad request: {error}")
    return solve(request, cancelled)


def main() -> NoReturn:
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_PLANNER_BYTES, MOST_PLANNER_BYTES))
    parent = Connection(int(sys.argv[1]))
    jobs: SimpleQueue[tuple[Any, threading.Event]] = SimpleQueue()
    threading.Thread(target=_listen, args=(parent, jobs), daemon=True).start()
    gc.freeze()
    while True:
        parent.send(to_plain(_answer(*jobs.get())))


if __name__ == "__main__":
    main()
