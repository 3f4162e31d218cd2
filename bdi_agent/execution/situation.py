"""Tells whether all that the tables test is as it was before, at the cost of what has changed."""

from collections.abc import Iterable
from hashlib import blake2b

from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import atoms
from bdi_agent.model.model import Model
from bdi_agent.model.state import State


class Situation:
    def __init__(self) -> None:
        self._model: Model | None = None
        self._tested: set[str] = set()
        self._changed: set[Fact] = set()
        self._digests: dict[Fact, int] = {}
        self._whole = 0

    def take(self, changed: Iterable[Fact]) -> None:
        if self._tested:
            self._changed.update(fact for fact in changed if fact[0] in self._tested)

    def fingerprint(self, state: State) -> int:
        if state.model is not self._model:
            self._model = model = state.model
            read = (atom.name for m in model.methods if m.row for atom in atoms(m.context))
            self._tested = {base for name in read for base in model.base_names(name)}
            self._changed = {*self._digests, *(f for f in state.values if f[0] in self._tested)}
        for fact in self._changed:
            self._whole ^= self._digests.pop(fact, 0)
            if fact in state.values and fact[0] in self._tested:
                words = repr((fact, state.values[fact])).encode()
                self._digests[fact] = int.from_bytes(blake2b(words, digest_size=16).digest())
                self._whole ^= self._digests[fact]
        self._changed.clear()
        return self._whole
