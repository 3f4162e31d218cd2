"""The shell of a part whose state is kept, and whose every input goes into the trace."""

import atexit
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bdi_agent.events.beliefs import BeliefSnapshot, Latest, SnapshotWanted
from bdi_agent.events.part import Keep, Misfit, Part, Resync
from bdi_agent.nodes import topics
from bdi_agent.nodes.base.diagnostics import Health, Level
from bdi_agent.nodes.base.gate import Gate
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.wire import from_message
from bdi_agent.nodes.startup.home import traces_of
from bdi_agent.records.log import Founding, PartLog
from bdi_agent.records.storage import Storage
from bdi_agent.srv import GetBeliefs

_SECONDS_FOR_A_SNAPSHOT = 0.9


class MindShell(Shell):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._name = name
        self._log: PartLog | None = None
        self._misfits: list[str] = []
        launch = "The same after a restart; under a new one, goals that were kept wait for a person"
        self._launch = self.parameter("launch", "", launch) or f"alone-{time.time_ns()}"
        trace = traces_of(self.get_namespace()) / "alone"
        self.trace = Path(self.parameter("trace", str(trace), "The folder for the logs"))
        self._kept = open_storage(self, name)
        self.route(Misfit, self._warn)
        self.diagnose("records", self._records)

    def keep(self, part: Part, founding: Founding | None = None) -> None:
        """Start the part from what it has kept. Set up its routes first."""
        self._log = PartLog(self.trace, self._name, part, founding)
        self.while_needed.append(self._resync)
        self.start(part, self._kept.begin(self._launch))

    def handled(self, now: float, event: object, outputs: Sequence[object]) -> None:
        if self._log and not isinstance(event, Resync):
            self._log.write(now, event, outputs, time.time())

    def _resync(self) -> bool:
        """Returns whether anything is unacknowledged. The latest revision is latched."""
        return any(not isinstance(output, Latest) for output in self.deliver(Resync()))

    def _warn(self, misfit: Misfit) -> None:
        self._misfits = [*self._misfits[-9:], misfit.text]
        self.get_logger().warning(misfit.text)

    def _records(self) -> Health:
        trouble = "; ".join(filter(None, (self._log.trouble if self._log else "", *self._misfits)))
        values = {"storage": self._kept.path, "trace": self.trace}
        return Health(Level.WARN if trouble else Level.OK, trouble or "kept", values)


def open_storage(node: Shell, part: str) -> Storage:
    """It takes what the node's part wants kept."""
    storage = Storage(node.storage.parent, node.storage.name, part)
    node.route(Keep, storage.write)
    atexit.register(storage.close)
    return storage


def follow_beliefs(node: Shell) -> None:
    """Feed the part's replica with changes, and with a snapshot whenever it wants one."""
    client = node.create_client(GetBeliefs, topics.GET_BELIEFS)
    gate = Gate(node, client.service_is_ready)
    asked: list[tuple[float, Any]] = []

    def ask() -> None:
        future = client.call_async(GetBeliefs.Request())
        future.add_done_callback(answered)
        asked.append((time.monotonic(), future))

    def answered(future: Any) -> None:
        for _, earlier in asked:
            client.remove_pending_request(earlier)
        asked.clear()
        node.deliver(from_message(future.result(), BeliefSnapshot))

    def wanted(_: object = None) -> None:
        # A request can be lost, but a large answer is slow, so each try waits longer.
        patience = _SECONDS_FOR_A_SNAPSHOT * min(len(asked), 5) ** 0.5
        if not gate.waiting and (not asked or time.monotonic() - asked[-1][0] > patience):
            gate.submit(ask)

    def ask_again() -> bool:
        if asked:
            wanted()
        return bool(asked or gate.waiting)

    node.while_needed.append(ask_again)
    node.route(SnapshotWanted, wanted)
    node.listen(topics.BELIEF_CHANGES)
    node.listen(topics.LATEST)
