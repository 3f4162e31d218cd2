"""When reports go stale."""

from collections import OrderedDict

from bdi_agent.events.part import earliest
from bdi_agent.model.facts import Fact


class Deadlines:
    """Those of one lifetime fall due in the order set, so a renewal moves a fact to the end."""

    def __init__(self) -> None:
        self._queues: dict[float, OrderedDict[Fact, float]] = {}

    @property
    def next(self) -> float | None:
        return earliest(next(iter(queue.values()), None) for queue in self._queues.values())

    def __contains__(self, fact: Fact) -> bool:
        return any(fact in queue for queue in self._queues.values())

    def renew(self, fact: Fact, lifetime: float, now: float) -> None:
        queue = self._queues.setdefault(lifetime, OrderedDict())
        queue[fact] = now + lifetime
        queue.move_to_end(fact)

    def cancel(self, fact: Fact) -> None:
        for queue in self._queues.values():
            queue.pop(fact, None)

    def due(self, now: float) -> list[tuple[Fact, float]]:
        """Removes the facts whose time has come, and returns each with its lifetime."""
        due = []
        for lifetime, queue in self._queues.items():
            while queue and next(iter(queue.values())) <= now:
                due.append((queue.popitem(last=False)[0], lifetime))
        return due
