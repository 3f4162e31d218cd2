"""Which literals cannot survive the achieving of which. It holds in every reachable state."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from bdi_agent.model.actions import Effect, Operation
from bdi_agent.model.evaluator import picker
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Binding, is_variable
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.happenings import Happening, writers
from bdi_agent.planning.analysis.invariants import invariants, is_law
from bdi_agent.planning.analysis.literals import Literal, could_equal, literals, match

Group: TypeAlias = tuple[int, Fact]
"""An invariant's number and a key: facts of which at most one is true."""

Members: TypeAlias = Callable[[Group], Iterable[Fact]]


class Way(NamedTuple):
    """One way to achieve a literal. What the literal does not settle stays a variable."""

    needs: list[Literal]
    makes: list[Literal]
    may_make: list[Literal]


_BY_THE_CLOCK = Way([], [], [])


class Conflicts:
    def __init__(self, state: State, doubtful: Collection[str] = ()) -> None:
        """The known facts cannot vouch for a group with `doubtful` predicates: it must be a law."""
        self._state = state
        self._invariants = [
            invariant
            for invariant in invariants(state.model)
            if invariant.keys().isdisjoint(doubtful) or is_law(invariant, state.model)
        ]
        self._writers = writers(state.model)
        self._timed = {(timed.fact, timed.value) for timed in state.model.timed}
        self._groups: dict[Fact, list[Group]] = {}
        self._ways: dict[Literal, list[Way]] = {}

    def groups(self, fact: Fact) -> list[Group]:
        """The groups that the fact is in, whatever its variables stand for."""
        if fact not in self._groups:
            keyed = (
                (number, tuple([fact[at] for at in invariant[fact[0]]]))
                for number, invariant in enumerate(self._invariants)
                if fact[0] in invariant
            )
            self._groups[fact] = [
                group
                for group in keyed
                if not any(map(is_variable, group[1])) and len(self.holders(group, self._state)) < 2
            ]
        return self._groups[fact]

    def holders(self, group: Group, state: State) -> list[Fact]:
        """The group's facts that are true in a state."""
        number, key = group
        everywhere = tuple(range(len(key)))
        return [
            fact
            for name, positions in self._invariants[number].items()
            for fact in state.matching(name, positions, picker(everywhere)(key) if key else None)
        ]

    def index(self, facts: Iterable[Fact]) -> Members:
        members: dict[Group, list[Fact]] = {}
        for fact in facts:
            for group in self.groups(fact):
                members.setdefault(group, []).append(fact)
        return lambda group: members.get(group, ())

    def rivals(self, fact: Fact, members: Members) -> Iterator[Fact]:
        """Those of the members that are never true together with the fact."""
        for group in self.groups(fact):
            for member in members(group):
                if not could_equal(fact, member):
                    yield member

    def ways(self, literal: Literal) -> list[Way]:
        if literal not in self._ways:
            fact, value = literal
            operation = Operation.ADD if value else Operation.DELETE
            found = (
                self._way(happening, effect, fact)
                for happening, effect in self._writers[fact[0]]
                if effect.operation is operation
            )
            ways = [way for way in found if way is not None]
            self._ways[literal] = ways + [_BY_THE_CLOCK] * (literal in self._timed)
        return self._ways[literal]

    def spoiled(self, way: Way, members: Members) -> dict[Literal, None]:
        """Literals that are surely false just after this way. Rivals come from `members`."""
        spoiled: dict[Literal, None] = {}
        restorable: list[Literal] = []
        for fact, value in way.makes:
            if value:
                spoiled[fact, False] = None
                for rival in self.rivals(fact, members):
                    spoiled[rival, True] = None
            else:
                restorable.append((fact, True))
        for fact, value in way.needs:
            restorable.append((fact, not value))
            if value:
                restorable += [(rival, True) for rival in self.rivals(fact, members)]
        for fact, value in restorable:
            if not any(value is made and could_equal(fact, other) for other, made in way.may_make):
                spoiled[fact, value] = None
        return spoiled

    def always_spoiled(self, literal: Literal, members: Members) -> list[Literal]:
        """What is false just after the literal is achieved, in whichever way."""
        each = [self.spoiled(way, members) for way in self.ways(literal)]
        return [other for other in each[0] if all(other in s for s in each[1:])] if each else []

    def _way(self, happening: Happening, cause: Effect, fact: Fact) -> Way | None:
        model = self._state.model
        binding = match(cause.target, fact, happening.action.parameters + cause.variables, model)
        if binding is None:
            return None
        parameters = _outside(cause, binding)
        way = Way(list(literals(happening.condition, model, parameters)), [], [])
        for effect in happening.effects:
            if effect.amount is None:
                target = effect.target.ground(_outside(effect, parameters))
                way.may_make.append((target, effect.operation is Operation.ADD))
                if effect.scope is None:
                    way.makes.append(way.may_make[-1])
        return way


def _outside(effect: Effect, binding: Binding) -> Binding:
    """The binding without the variables that the effect declares for itself."""
    if not effect.variables:
        return binding
    own = {variable.name for variable in effect.variables}
    return {name: value for name, value in binding.items() if name not in own}
