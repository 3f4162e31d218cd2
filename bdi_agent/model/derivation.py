"""What the rules of derived predicates conclude in a state."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from bdi_agent.model.evaluator import Probe, cases, truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, Formula, Or, Parameter, Quantified, conjuncts
from bdi_agent.model.graphs import grouped
from bdi_agent.model.model import Rule

if TYPE_CHECKING:
    from bdi_agent.model.state import State


class _Clause(NamedTuple):
    """One alternative of a rule, as a single join over all of its variables."""

    head: Atom
    scope: Quantified
    probes: list[tuple[str, Probe]]
    """For each fact that it needs, by name."""


def follows(fact: Fact, state: State) -> bool | None:
    """Whether some rule concludes the fact, whose predicate must not be recursive."""
    result: bool | None = False
    for body, binding in state.model.ways_to_derive(fact):
        if value := truth(body, state, binding):
            return True
        if value is None:
            result = None
    return result


def derive(rules: Iterable[Rule], state: State) -> Iterator[tuple[Fact, bool | None]]:
    """What these rules conclude, to a fixed point. The caller stores each before the next."""
    clauses = [clause for rule in rules for clause in _clauses(rule)]
    recursive = any(state.model.is_recursive(clause.head.name) for clause in clauses)
    needing = grouped((name, (c.head, probe)) for c in clauses for name, probe in c.probes)
    growing = True
    while growing:
        growing = False
        for head, scope, _ in clauses:
            found = [(head.ground(binding), certain) for binding, certain in cases(scope, state)]
            for fact, certain in found:
                known = state.get(fact)
                if known is False or (certain and known is None):
                    growing = recursive
                    yield fact, certain or None
                    # Following each new fact at once spares a whole round for each link of a chain.
                    for other, probe in needing.get(fact[0], ()) if certain else ():
                        found += [(other.ground(way), True) for way in probe.bindings(fact, state)]


@cache
def _clauses(rule: Rule) -> list[_Clause]:
    head = Atom((rule.predicate, *(parameter.name for parameter in rule.parameters)))
    clauses = []
    for variables, body in _alternatives(rule.parameters, rule.body):
        needs = (part for part in conjuncts(body) if isinstance(part, Atom))
        probes = [(need.name, Probe(need.terms, variables, body)) for need in needs]
        clauses.append(_Clause(head, Quantified(False, variables, body), probes))
    return clauses


def _alternatives(
    variables: tuple[Parameter, ...], body: Formula
) -> Iterator[tuple[tuple[Parameter, ...], Formula]]:
    names = {variable.name for variable in variables}
    match body:
        case Or(parts):
            for part in parts:
                yield from _alternatives(variables, part)
        case Quantified(False, own, inner) if names.isdisjoint(each.name for each in own):
            yield from _alternatives(variables + own, inner)
        case _:
            yield variables, body
