"""A state of the world: true, false, unknown or a number for every fact."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from bdi_agent.model.derivation import derive, follows
from bdi_agent.model.evaluator import picker
from bdi_agent.model.facts import Assignment, Fact, Update, Value
from bdi_agent.model.model import TOTAL_COST, Model

_Index = dict[Any, dict[Fact, None]]
_NO_FACTS: dict[Fact, None] = {}


class State:
    """Stores only what differs from the default: false, but unknown if sensed or a number.

    Derived facts are worked out when asked for, and again after what they read has changed.
    """

    def __init__(self, model: Model, values: Iterable[tuple[Fact, Value]] = ()) -> None:
        self.model = model
        self.values: dict[Fact, Value] = {}
        self.uncertain = {*model.sensed_names, *model.functions}
        """The stored names of which some fact may be unknown."""
        self._special = {*self.uncertain, *model.derived}
        self._tables: dict[str, dict[Fact, None]] = {}
        self._indexes: dict[str, dict[tuple[int, ...], _Index]] = {}
        self._derived: dict[str, dict[Fact, Value]] = {}
        self._outdated = set(model.derived)
        """Of these, `_derived` holds only the facts that have been asked for since."""
        self._readers = model.derived_from
        for fact, value in values:
            self.set(fact, value)

    def copy(self, model: Model | None = None) -> State:
        """Another model must have the same facts, with the same defaults."""
        twin = State(model or self.model)
        twin.values = self.values.copy()
        if not self.uncertain <= twin.uncertain:
            twin.uncertain.update(fact[0] for fact, value in self.values.items() if value is None)
        stored = (item for item in self._tables.items() if item[0] not in self.model.derived)
        twin._tables = {name: table.copy() for name, table in stored}
        return twin

    def assignments(self) -> tuple[Assignment, ...]:
        return tuple(map(Assignment._make, self.values.items()))

    def get(self, fact: Fact) -> Value:
        name = fact[0]
        if name not in self._special:
            return self.values.get(fact, False)
        if name in self.model.derived:
            return self._get_derived(fact)
        return self.values[fact] if fact in self.values else self.default(fact)

    def default(self, fact: Fact) -> Value:
        if fact[0] in self.model.functions:
            return 0.0 if fact == TOTAL_COST else None
        return None if self.model.is_open(fact) else False

    def set(self, fact: Fact, value: Value) -> Value:
        """Give a stored fact a value, and return the one that it had."""
        name = fact[0]
        default = self.default(fact) if name in self._special else False
        previous = self.values.get(fact, default)
        if previous == value:
            return previous
        if value is default:
            del self.values[fact]
        else:
            self.values[fact] = value
            if value is None:
                self.uncertain.add(name)
        if value is True or previous is True:
            self._file(fact, value is True)
        if name in self._readers:
            for reader in self._readers[name]:
                self._outdated.add(reader)
                self._derived.pop(reader, None)
        return previous

    def apply(self, updates: Iterable[Update]) -> dict[Fact, Value]:
        """Make the updates in order. Returns the earlier values, which `restore` takes."""
        earlier: dict[Fact, Value] = {}
        for fact, value, relative in updates:
            if relative:
                now = self.get(fact)
                value = None if now is None or value is None else now + value
            earlier.setdefault(fact, self.set(fact, value))
        return earlier

    def restore(self, values: Mapping[Fact, Value]) -> dict[Fact, Value]:
        """Set these values. Returns those that they replaced."""
        return {fact: self.set(fact, value) for fact, value in values.items()}

    def true_facts(self, name: str) -> Collection[Fact]:
        """A live view: copy it before changing the state."""
        if name in self._outdated:
            self._derive(name)
        return self._tables.get(name, _NO_FACTS)

    def matching(self, name: str, positions: tuple[int, ...], key: Any) -> Collection[Fact]:
        """The true facts for which `picker(positions)` gives this key, as a live view."""
        facts = self.true_facts(name)
        if not positions:
            return facts
        indexes = self._indexes.setdefault(name, {})
        if positions not in indexes:
            pick = picker(positions)
            index = indexes[positions] = {}
            for fact in facts:
                index.setdefault(pick(fact), {})[fact] = None
        return indexes[positions].get(key, _NO_FACTS)

    def _file(self, fact: Fact, holds: bool) -> None:
        name = fact[0]
        if holds:
            self._tables.setdefault(name, {})[fact] = None
        else:
            del self._tables[name][fact]
        if name in self._indexes:
            for positions, index in self._indexes[name].items():
                key = picker(positions)(fact)
                if holds:
                    index.setdefault(key, {})[fact] = None
                else:
                    del index[key][fact]

    def _get_derived(self, fact: Fact) -> Value:
        """A recursive fact needs the whole fixed point. Any other is worked out alone."""
        name = fact[0]
        if name in self._outdated and self.model.is_recursive(name):
            self._derive(name)
        known = self._derived.setdefault(name, {})
        if name in self._outdated and fact not in known:
            known[fact] = follows(fact, self)
        return known.get(fact, False)

    def _derive(self, name: str) -> None:
        circle = self.model.circle_of(name) or [name]
        self._outdated.difference_update(circle)
        for member in circle:
            self._derived[member] = {}
            self._tables.pop(member, None)
            self._indexes.pop(member, None)
        rules = [rule for member in circle for rule in self.model.rules_for[member]]
        for fact, value in derive(rules, self):
            self._derived[fact[0]][fact] = value
            if value:
                self._file(fact, True)
