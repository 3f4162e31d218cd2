"""What the behaviours of every tree share: beliefs, the clock, skills and resources."""

from itertools import count

from bdi_agent.beliefs.replica import Replica
from bdi_agent.execution.attempt import Attempt
from bdi_agent.model.plans import Node


class Workshop:
    def __init__(self) -> None:
        self.beliefs = Replica()
        self.now = 0.0
        self.epoch = 0
        self.outbox: list[object] = []
        self.attempts: dict[str, Attempt] = {}
        """Those that hold their resources."""
        self._numbers = count(1)

    def holder(self, node: Node) -> Attempt | None:
        """An attempt that holds a resource which this action needs."""
        needed = set(self.beliefs.state.model.resources(node.call))
        return next((a for a in self.attempts.values() if not needed.isdisjoint(a.resources)), None)

    def begin(self, node: Node) -> Attempt:
        key = f"{self.epoch:x}-{next(self._numbers)}"
        attempt = self.attempts[key] = Attempt(key, node, self.beliefs, self.outbox, self.now)
        return attempt

    def advance(self) -> None:
        for key, attempt in list(self.attempts.items()):
            attempt.advance(self.now)
            if attempt.result is not None and not attempt.skill_running:
                del self.attempts[key]
