"""Remembers small searches, so as not to repeat one that differs only in its objects' names."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeAlias

from bdi_agent.model.facts import Fact
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.literals import Literal
from bdi_agent.planning.engine import constants

# Larger parts of the world hardly ever come again.
_MOST_OBJECTS = 8

_Shape: TypeAlias = tuple[str | int, ...]
"""A fact or call, with a number in place of each object."""


class Precedents:
    def __init__(self, world: State) -> None:
        self._world = world
        self._constants = constants(world.model)
        self._plans: dict[object, list[_Shape]] = {}

    def recall(
        self,
        objects: set[str],
        wanted: Sequence[Literal],
        search: Callable[[], list[Fact] | None],
    ) -> list[Fact] | None:
        """What the search gives for the part of the world with these objects, as it is now."""
        named = objects - self._constants
        if len(named) > _MOST_OBJECTS:
            return search()
        facts = [item for item in self._world.values.items() if objects.issuperset(item[0][1:])]
        cast = _by_role(named, [fact for fact, _ in facts], [fact for fact, _ in wanted])
        numbers = {name: at for at, name in enumerate(cast)}

        def shape(fact: Fact) -> _Shape:
            return (fact[0], *[numbers.get(name, name) for name in fact[1:]])

        key = (
            tuple(self._world.model.objects[name] for name in cast),
            frozenset((shape(fact), value) for fact, value in facts),
            frozenset((shape(fact), value) for fact, value in wanted),
        )
        if key in self._plans:
            plan = self._plans[key]
            return [tuple(cast[t] if isinstance(t, int) else t for t in call) for call in plan]
        if (calls := search()) is not None:
            self._plans[key] = list(map(shape, calls))
        return calls


def _by_role(objects: Collection[str], *lists: Sequence[Fact]) -> list[str]:
    """Sorted by where they stand in the facts, so that alike parts mostly number them alike."""
    roles: dict[str, list[tuple[int, str, int]]] = {name: [] for name in objects}
    for number, facts in enumerate(lists):
        for fact in facts:
            for at, name in enumerate(fact[1:]):
                if name in roles:
                    roles[name].append((number, fact[0], at))
    return sorted(roles, key=lambda name: (sorted(roles[name]), name))
