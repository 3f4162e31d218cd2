"""Which of the executor's effects have been applied, and which facts it wants reported anew."""

import math
from collections.abc import Collection
from typing import NamedTuple

from bdi_agent.events.beliefs import Effects
from bdi_agent.events.part import earliest
from bdi_agent.model.facts import Fact
from bdi_agent.records.notebook import Notebook

_KEYS_REMEMBERED = 4096


class _Applied(NamedTuple):
    pass


class _Recheck(NamedTuple):
    facts: tuple[Fact, ...]
    until: float


class Receipts:
    def __init__(self, notebook: Notebook) -> None:
        self.rechecks: dict[str, _Recheck] = {}
        self._notebook = notebook
        self._applied: dict[str, _Applied] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._applied

    @property
    def wake_at(self) -> float | None:
        return earliest(each.until for each in self.rechecks.values() if each.until < math.inf)

    def recall(self) -> None:
        self._applied = self._notebook.recall("applied", _Applied)

    def add(self, key: str) -> None:
        self.rechecks.pop(key, None)
        self._applied[key] = _Applied()
        self._notebook.write("applied", key, _Applied())
        if len(self._applied) > _KEYS_REMEMBERED:
            oldest = next(iter(self._applied))
            del self._applied[oldest]
            self._notebook.erase("applied", oldest)

    def await_reports(self, effects: Effects, now: float) -> None:
        until = now + effects.patience if effects.patience > 0 else math.inf
        self.rechecks.setdefault(effects.key, _Recheck(effects.recheck, until))

    def answered(self, reported: Collection[Fact], now: float) -> list[str]:
        keys = [
            key
            for key, (facts, until) in self.rechecks.items()
            if until <= now or any(fact in reported for fact in facts)
        ]
        for key in keys:
            self.add(key)
        return keys
