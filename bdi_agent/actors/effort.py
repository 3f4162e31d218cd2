"""How much work a goal needs from one state, and which changes would be a step towards it.

It reasons backwards from the goal, as if no action undid anything. That takes no search.
"""

import math
from collections import deque
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import islice

from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.evaluator import Query, instances, truth
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import (
    And,
    Atom,
    Compare,
    Formula,
    Not,
    Or,
    Quantified,
    atoms,
    conjunction,
    conjuncts,
    negation,
    substitute,
    unify,
)
from bdi_agent.model.state import State

_MOST_NODES = 20_000
_MOST_WAYS = 500
_DOUBT = 0.5
_BEYOND_SIGHT = 1000.0


class _Need:
    """All of its parts, or else any one. With `changes`, each part is an action that makes one."""

    __slots__ = ("all", "changes", "cost", "parts")

    def __init__(self) -> None:
        self.all = False
        self.changes: tuple[tuple[Fact, bool | None], ...] = ()
        """The value is None for any change of a number."""
        self.parts: list[_Need] = []
        self.cost = math.inf


class Effort:
    def __init__(self, state: State) -> None:
        self.state = state
        self._needs: dict[Formula, _Need] = {}
        self._unopened: deque[tuple[Formula, _Need]] = deque()
        self._size = 0
        self._ends: set[Formula] = set()
        """The parts of the goal in hand. Any other unknown fact may well hold already."""
        self._queries: dict[tuple[str, int], tuple[Query, list[Formula]]] = {}

    def steps(self, goal: Formula) -> float:
        """About how many actions the goal needs; infinite if none would do."""
        root = self._need(goal)
        if root.cost == math.inf:
            return math.inf
        return sum(bool(need.changes) for need in _cheapest(root, every_way=False))

    def is_served(self, goal: Formula, changes: Mapping[Fact, Value]) -> bool:
        """Whether one of the changes lies on a shortest way to the goal."""
        return any(
            fact in changes and value in (None, changes[fact])
            for need in _cheapest(self._need(goal), every_way=True)
            for fact, value in need.changes
        )

    def _need(self, goal: Formula) -> _Need:
        root, opened = self._node(goal), []
        self._ends = set(conjuncts(goal))
        while self._unopened:
            formula, need = self._unopened.popleft()
            opened += [need, *self._open(formula, need)]
        _settle(opened)
        return root

    def _node(self, formula: Formula) -> _Need:
        if formula not in self._needs:
            self._needs[formula] = need = _Need()
            self._unopened.append((formula, need))
            self._size += 1
        return self._needs[formula]

    def _open(self, formula: Formula, need: _Need) -> list[_Need]:
        """Give it its parts, or its cost. Returns the parts that stand for actions."""
        model, holds = self.state.model, truth(formula, self.state)
        core = formula.part if isinstance(formula, Not) else formula
        if holds or self._size > _MOST_NODES:
            need.cost = 0.0 if holds else _BEYOND_SIGHT
        elif isinstance(core, Compare):
            need.changes = tuple((atom.terms, None) for atom in atoms(core))
        elif isinstance(core, Atom) and core.name not in model.derived:
            need.changes = ((core.terms, core is formula),)
            if holds is None and formula not in self._ends:
                need.cost = _DOUBT
                return []
        elif parts := self._parts(formula):
            need.all = isinstance(parts, And)
            need.parts = [*map(self._node, dict.fromkeys(parts.parts))]
        ways = (way for fact, value in need.changes for way in self._ways(fact, value))
        actions = [self._action(conditions) for conditions in islice(ways, _MOST_WAYS)]
        need.parts += actions
        return actions

    def _action(self, conditions: list[Formula]) -> _Need:
        action = _Need()
        action.all, action.parts = True, [*map(self._node, dict.fromkeys(conditions))]
        self._size += 1
        return action

    def _parts(self, formula: Formula) -> And | Or | None:
        model = self.state.model
        match formula:
            case And() | Or():
                return formula
            case Quantified(universal, variables, body):
                cases = islice(instances(variables, model), _MOST_WAYS)
                return (And if universal else Or)(tuple(substitute(body, case) for case in cases))
            case Atom(fact):
                return Or(tuple(substitute(*way) for way in model.ways_to_derive(fact)))
            case Not(Atom(fact)):
                return And(tuple(negation(substitute(*way)) for way in model.ways_to_derive(fact)))
            case Not(And() | Or() | Quantified() | Not() as part):
                return And((negation(part),))
        return None

    def _ways(self, fact: Fact, value: bool | None) -> Iterator[list[Formula]]:
        """For each call that gives the fact this value, what else must first be brought about."""
        model = self.state.model
        for action in model.actions.values():
            for at, effect in enumerate(action.all_effects):
                if value is not None and value != (effect.operation is Operation.ADD):
                    continue
                if (given := unify(effect.target, fact)) is None:
                    continue
                bound = (p for p in (*action.parameters, *effect.variables) if p.name in given)
                if all(given[name] in model.objects_of(*types) for name, types in bound):
                    if (action.name, at) not in self._queries:
                        self._queries[action.name, at] = self._query(action, effect)
                    query, conditions = self._queries[action.name, at]
                    for binding in query.solutions(self.state, given):
                        yield [substitute(condition, binding) for condition in conditions]

    def _query(self, action: Action, effect: Effect) -> tuple[Query, list[Formula]]:
        """Finds the other objects by the conditions that never change. The rest come with it."""
        state = self.state
        unsettled = state.model.changeable | state.uncertain | state.model.derived.keys()
        fixed: list[Formula] = []
        others: list[Formula] = []
        for part in conjuncts(conjunction((action.precondition, effect.condition))):
            (others if any(atom.name in unsettled for atom in atoms(part)) else fixed).append(part)
        variables = (*action.parameters, *effect.variables)
        free = [variable for variable in variables if variable.name not in effect.target.terms]
        return Query(free, conjunction(fixed)), others


def _settle(needs: list[_Need]) -> None:
    """Work out their costs, the cheapest first. Those of other needs are known."""
    wholes: dict[_Need, list[_Need]] = {}
    missing = {need: len(need.parts) for need in needs}
    for need in needs:
        if need.all and not need.parts:
            need.cost = 0.0
        for part in need.parts:
            wholes.setdefault(part, []).append(need)
    known = (part for part in wholes if part.cost < math.inf)
    queue = sorted((part.cost, at, part) for at, part in enumerate(known))
    count = len(queue)
    while queue:
        cost, _, part = heappop(queue)
        for whole in wholes.get(part, ()):
            missing[whole] -= 1
            if whole.cost == math.inf and not (whole.all and missing[whole]):
                total = sum(each.cost for each in whole.parts) if whole.all else cost
                whole.cost = total + bool(whole.changes)
                heappush(queue, (whole.cost, count := count + 1, whole))


def _cheapest(root: _Need, every_way: bool) -> list[_Need]:
    """The unmet needs on one cheapest way, or on all of them."""
    found = [root] if root.cost else []
    seen = {root}
    for need in found:
        parts = need.parts
        if parts and not need.all:
            least = min(part.cost for part in parts)
            parts = [part for part in parts if part.cost == least < math.inf]
            parts = parts if every_way else parts[:1]
        for part in parts:
            if part.cost and part not in seen:
                seen.add(part)
                found.append(part)
    return found
