"""What stands in a literal's way in a world that changes. Only what a change touches is redone."""

from collections.abc import Iterable

from bdi_agent.model.facts import Fact
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.conflicts import Conflicts, Group
from bdi_agent.planning.analysis.literals import Literal
from bdi_agent.planning.engine import constants


class Obstacles:
    """Its answers only guide a search, and prove nothing."""

    def __init__(self, world: State, conflicts: Conflicts) -> None:
        model = world.model
        self._world = world
        self._conflicts = conflicts
        special = constants(model)
        self._kinds = {o: o if o in special else kinds for o, kinds in model.objects.items()}
        self._places = [
            (name, (at,))
            for name, parameters in model.predicates.items()
            if name in model.changeable and name not in model.derived
            for at in range(1, len(parameters) + 1)
        ]
        self._needs: dict[Literal, list[list[Fact]]] = {}
        self._rivals: dict[Fact, list[Fact]] = {}
        self._watchers: dict[Group, list[Fact]] = {}
        self._locks: dict[Fact, list[Fact]] = {}
        self._lockers: dict[str, list[Fact]] = {}
        self._spoils: dict[tuple[Literal, Fact], bool] = {}
        self._spoils_by_shape: dict[tuple[object, ...], bool] = {}

    def forget(self, changed: Iterable[Fact]) -> None:
        for fact in changed:
            for group in self._conflicts.groups(fact):
                for need in self._watchers.pop(group, ()):
                    self._rivals.pop(need, None)
            for name in fact[1:]:
                for locker in self._lockers.pop(name, ()):
                    self._locks.pop(locker, None)

    def to(self, literal: Literal) -> list[Fact]:
        """The true facts that rule out something which each way to the literal needs."""
        if literal not in self._needs:
            ways = self._conflicts.ways(literal)
            self._needs[literal] = [[need for need, value in way.needs if value] for way in ways]
        common: list[Fact] | None = None
        for needs in self._needs[literal]:
            rivals = [rival for need in needs for rival in self._true_rivals(need)]
            common = rivals if common is None else [fact for fact in common if fact in rivals]
        return [fact for fact in dict.fromkeys(common or ()) if fact != literal[0]]

    def _true_rivals(self, need: Fact) -> list[Fact]:
        if need not in self._rivals:
            self._rivals[need] = list(self._conflicts.rivals(need, self._holders))
            for group in self._conflicts.groups(need):
                self._watchers.setdefault(group, []).append(need)
        return self._rivals[need]

    def _holders(self, group: Group) -> list[Fact]:
        return self._conflicts.holders(group, self._world)

    def locked_by(self, fact: Fact) -> list[Fact]:
        """True facts about the same objects that cannot be undone while this one lasts."""
        if fact not in self._locks:
            self._locks[fact] = [
                other
                for name, place in self._places
                for shared in fact[1:]
                for other in self._world.matching(name, place, shared)
                if other != fact and self.would_spoil((other, False), fact)
            ]
            for shared in fact[1:]:
                self._lockers.setdefault(shared, []).append(fact)
        return self._locks[fact]

    def would_spoil(self, literal: Literal, fact: Fact) -> bool:
        """Actions treat objects of one kind alike, so one answer serves all pairs of one shape."""
        if (literal, fact) not in self._spoils:
            names = literal[0][1:] + fact[1:]
            alike = *map(names.index, names), *map(self._kinds.__getitem__, names)
            shape = literal[0][0], literal[1], fact[0], alike
            if shape not in self._spoils_by_shape:
                spoiled = self._conflicts.always_spoiled(literal, self._conflicts.index([fact]))
                self._spoils_by_shape[shape] = (fact, True) in spoiled
            self._spoils[literal, fact] = self._spoils_by_shape[shape]
        return self._spoils[literal, fact]
