"""A state that others can follow at the cost of its changes, not of its size."""

from collections.abc import Iterable

from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.model import Model
from bdi_agent.model.state import State


class WatchedState(State):
    def __init__(self, model: Model, values: Iterable[tuple[Fact, Value]]) -> None:
        self._unread: dict[object, dict[Fact, None]] = {}
        super().__init__(model, values)

    def set(self, fact: Fact, value: Value) -> Value:
        for facts in self._unread.values():
            facts[fact] = None
        return super().set(fact, value)

    def news_for(self, reader: object) -> dict[Fact, None] | None:
        """The facts set since this reader last asked; None the first time."""
        facts, self._unread[reader] = self._unread.get(reader), {}
        return facts
