"""Finds the facts that cannot be true together."""

from collections.abc import Iterator
from typing import NamedTuple

from bdi_agent.beliefs.triggers import Triggers
from bdi_agent.model.declared.knowledge import Constraint
from bdi_agent.model.evaluator import Probe, Query
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    TRUE,
    Atom,
    Binding,
    Formula,
    conjunction,
    is_variable,
)
from bdi_agent.model.model import Model
from bdi_agent.model.state import State


class Clash(NamedTuple):
    constraint: Constraint
    binding: Binding
    facts: list[Fact]


class _Seat(NamedTuple):
    """One of a constraint's facts, which is ruled out while the rest holds."""

    constraint: Constraint
    pattern: Atom
    rest: Formula


class Constraints:
    def __init__(self, model: Model) -> None:
        self._all = model.knowledge.constraints
        self._seats = [seat for constraint in self._all for seat in _seats(constraint)]
        self._probes: dict[str, list[tuple[Constraint, Probe]]] = {}
        self._denials: dict[str, Triggers[_Seat]] = {}
        for seat in self._seats:
            constraint, pattern, rest = seat
            probe = Probe(pattern.terms, constraint.variables, rest)
            self._probes.setdefault(pattern.name, []).append((constraint, probe))
            denials = self._denials.setdefault(pattern.name, Triggers(model))
            denials.add(seat, constraint.variables, rest)
        self._broken: Triggers[Constraint] = Triggers(model)
        for constraint in self._all:
            self._broken.add(constraint, constraint.variables, _whole(constraint), constraint.guard)
        self.names = {*self._probes, *self._broken.by_name}
        """Those that some constraint reads."""

    def against(self, fact: Fact, state: State) -> Iterator[Clash]:
        """The constraints that the fact breaks, or would break if it were true."""
        for constraint, probe in self._probes.get(fact[0], ()):
            for binding in probe.bindings(fact, state):
                if clash := _clash(constraint, binding):
                    yield clash

    def broken_by(self, fact: Fact, state: State) -> Iterator[Clash]:
        """The constraints that are broken, with this fact among their facts or in their guard."""
        if state.get(fact) is True:
            yield from self.against(fact, state)
        if fact[0] in self._broken.by_name:
            for constraint, binding in self._broken.fired_by(fact, state):
                if clash := _clash(constraint, binding):
                    yield clash

    def broken(self, state: State) -> Iterator[Clash]:
        for constraint in self._all:
            for binding in Query(constraint.variables, _whole(constraint)).solutions(state):
                if clash := _clash(constraint, binding):
                    yield clash

    def ruled_out_by(self, fact: Fact, state: State) -> Iterator[Fact]:
        """Facts of the predicates that can be unknown, which this one may help to deny."""
        for name, denials in self._denials.items():
            if name in state.uncertain and fact[0] in denials.by_name:
                for seat, binding in denials.fired_by(fact, state):
                    yield seat.pattern.ground(binding)

    def ruled_out(self, state: State) -> Iterator[Fact]:
        for constraint, pattern, rest in self._seats:
            if pattern.name in state.uncertain:
                yield from map(pattern.ground, Query(constraint.variables, rest).solutions(state))


def _whole(constraint: Constraint) -> Formula:
    return conjunction((*map(Atom, constraint.facts), constraint.guard))


def _clash(constraint: Constraint, binding: Binding) -> Clash | None:
    facts = [tuple(map(binding.get, pattern, pattern)) for pattern in constraint.facts]
    return Clash(constraint, binding, facts) if len(set(facts)) == len(facts) else None


def _seats(constraint: Constraint) -> list[_Seat]:
    """One for each fact, but only one for those that mirror each other."""
    types = {variable.name: variable.types for variable in constraint.variables}
    seats: dict[object, _Seat] = {}
    for at, pattern in enumerate(constraint.facts):
        others = constraint.facts[:at] + constraint.facts[at + 1 :]
        terms = [term for fact in (pattern, *others) for term in fact]
        shape = tuple((terms.index(t), types[t]) if is_variable(t) else t for t in terms)
        rest = conjunction((*map(Atom, others), constraint.guard))
        seat = _Seat(constraint, Atom(pattern), rest)
        seats.setdefault(shape if constraint.guard == TRUE else at, seat)
    return list(seats.values())
