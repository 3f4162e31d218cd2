"""What the behaviours of every tree share: beliefs, the clock, and what is to be sent."""

from collections.abc import Iterable
from itertools import count

from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.beliefs import Effects
from bdi_agent.model.facts import Update


class Workshop:
    def __init__(self) -> None:
        self.beliefs = Replica()
        self.now = 0.0
        self.epoch = 0
        self.outbox: list[object] = []
        self.unconfirmed: dict[str, Effects] = {}
        """Effects sent, but not yet seen among the beliefs."""
        self._numbers = count(1)

    def new_number(self) -> int:
        return next(self._numbers)

    def new_key(self) -> str:
        """Unique, also across restarts."""
        return f"{self.epoch:x}-{self.new_number()}"

    def believe(self, key: str, updates: Iterable[Update]) -> None:
        effects = Effects(key, tuple(updates))
        if effects.updates:
            self.unconfirmed[key] = effects
            self.outbox.append(effects)
