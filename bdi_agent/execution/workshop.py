"""What the behaviours of every tree share: beliefs, the clock, and what is to be sent."""

from collections.abc import Iterable

from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.beliefs import Effects, Revision
from bdi_agent.execution.situation import Situation
from bdi_agent.model.facts import Fact, Update
from bdi_agent.records.notebook import Notebook


class Workshop:
    def __init__(self) -> None:
        self.beliefs = Replica()
        self.situation = Situation()
        self.now = 0.0
        self.epoch = 0
        self.outbox: list[object] = []
        self.unconfirmed: dict[str, Effects] = {}
        """Effects sent, but not yet seen among the beliefs."""
        self.notebook = Notebook()
        self.remodelled_at = Revision()
        """Plans made on earlier beliefs may not fit the model."""
        self.number = 0

    def new_number(self) -> int:
        self.number += 1
        return self.number

    def new_key(self) -> str:
        """Unique, also across restarts."""
        return f"{self.epoch:x}-{self.new_number()}"

    def believe(self, key: str, updates: Iterable[Update]) -> None:
        effects = Effects(key, tuple(updates))
        if effects.updates:
            self.unconfirmed[key] = effects
            self.outbox.append(effects)

    def recheck(self, key: str, facts: tuple[Fact, ...], patience: float = 0.0) -> None:
        """The key is confirmed when one of the facts is reported anew; with none, at once."""
        self.unconfirmed[key] = effects = Effects(key, (), facts, patience)
        self.outbox.append(effects)
