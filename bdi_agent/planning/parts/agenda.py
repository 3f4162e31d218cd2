"""Reaches goals that get in each other's way one at a time, in an order that spoils none.

A goal comes after every goal whose achieving would spoil it. What stands in a goal's way is
cleared from the outside in, so that each search is about a handful of objects.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.conflicts import Conflicts
from bdi_agent.planning.analysis.literals import Literal
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.parts.nearby import kinds_of, objects_in, reach_nearby
from bdi_agent.planning.parts.obstacles import Obstacles
from bdi_agent.planning.parts.precedents import Precedents
from bdi_agent.planning.sequences import advance

_STAGES_FOR_EACH_OBJECT = 8


class _Chore(NamedTuple):
    """A literal to achieve, and the facts that must go first."""

    literal: Literal
    first: list["_Chore"]
    height: int
    involved: set[Literal]


class Agenda:
    def __init__(self, goals: Sequence[Literal], state: State, conflicts: Conflicts) -> None:
        self._start = self._world = state
        self._conflicts = conflicts
        self._obstacles: Obstacles
        members = conflicts.index(fact for fact, value in goals if value)
        self._pending: dict[Literal, set[Literal]] = {goal: set() for goal in goals}
        """Each goal that is not yet secured, with those that must be secured before it."""
        for goal in goals:
            for spoiled in conflicts.always_spoiled(goal, members):
                if spoiled != goal and spoiled in self._pending:
                    self._pending[spoiled].add(goal)
        self._secured: dict[Literal, None] = {}
        self._chores: dict[Literal, _Chore | None] = {}
        self._hindered: dict[Fact, list[Literal]] = {}

    @property
    def is_ordered(self) -> bool:
        return any(self._pending.values())

    def follow(self, goal: Formula, budget: Budget) -> list[Fact] | None:
        """Calls that reach the whole goal; None if going one by one led nowhere."""
        world = self._world = self._start.copy()
        self._obstacles = Obstacles(world, self._conflicts)
        equipment, precedents = self._equipment(), Precedents(world)
        calls: list[Fact] = []
        for _ in range(_STAGES_FOR_EACH_OBJECT * (len(world.model.objects) + len(self._pending))):
            chore = self._next_chore()
            if chore is None:
                last = reach_nearby(world, (), world.model.objects, budget, goal)
                return None if last is None else calls + last
            seeds = equipment | objects_in(fact for fact, _ in chore.involved)
            wanted = [*self._secured, chore.literal]
            stage = reach_nearby(world, wanted, seeds, budget, precedents=precedents)
            if not stage:
                return None
            earlier = advance(world, stage) or {}
            self._obstacles.forget(f for f, value in earlier.items() if world.get(f) != value)
            calls += stage
        return None

    def _equipment(self) -> set[str]:
        """The objects of kinds that no goal mentions, such as the vehicles that do the work."""
        kinds = kinds_of(self._world)
        wanted = {kinds[name] for name in objects_in(fact for fact, _ in self._pending)}
        return {name for name, kind in kinds.items() if kind not in wanted}

    def _next_chore(self) -> _Chore | None:
        """The outermost chore of the goal that is least work, securing those that need none."""
        self._chores = {}
        while True:
            ready = [goal for goal, before in self._pending.items() if not before]
            chores = [self._chore(goal, self._bad_footings(goal)) for goal in ready]
            done = [c.literal for c in chores if not c.first and self._holds(c.literal)]
            if not done:
                break
            self._secured.update(dict.fromkeys(done))
            for goal in done:
                del self._pending[goal]
            for before in self._pending.values():
                before.difference_update(done)
        chore = min(chores, key=lambda each: len(each.involved), default=None)
        while chore and (chore.height > 1 or self._holds(chore.literal)):
            chore = max(chore.first, key=lambda each: each.height)
        return chore

    def _holds(self, literal: Literal) -> bool:
        return bool(self._world.get(literal[0])) is literal[1]

    def _chore(self, literal: Literal, footings: Sequence[Fact] = ()) -> _Chore:
        obstacles = [] if self._holds(literal) else self._obstacles.to(literal)
        first, height, involved = [], 0, {literal}
        for fact in (*footings, *obstacles):
            if (chore := self._removal(fact)) is not None:
                first.append(chore)
                height = max(height, chore.height + 1)
                involved |= chore.involved
        # A search that is not told of a bad footing would build on it.
        return _Chore(literal, first, max(height, 2) if footings and first else height, involved)

    def _removal(self, fact: Fact) -> _Chore | None:
        literal = fact, False
        if literal not in self._chores:
            # Obstacles may stand in each other's way; the chain ends where it would repeat.
            self._chores[literal] = None
            self._chores[literal] = self._chore(literal)
        return self._chores[literal]

    def _bad_footings(self, goal: Literal) -> list[Fact]:
        """Facts that the goal would lock in place, although a later goal needs them gone."""
        if not goal[1]:
            return []
        spoils = self._obstacles.would_spoil
        footings = (fact for fact in self._locked_by(goal[0]) if not spoils(goal, fact))
        return [fact for fact in footings if self._locks_a_hindrance(fact, goal)]

    def _locks_a_hindrance(self, footing: Fact, goal: Literal) -> bool:
        spoils = self._obstacles.would_spoil
        chain, seen = [footing], {footing, goal[0]}
        while chain:
            fact = chain.pop()
            if fact not in self._hindered:
                self._hindered[fact] = [g for g in self._pending if spoils(g, fact)]
            if any(other in self._pending and other != goal for other in self._hindered[fact]):
                return True
            locked = [other for other in self._locked_by(fact) if other not in seen]
            seen.update(locked)
            chain += locked
        return False

    def _locked_by(self, fact: Fact) -> list[Fact]:
        return [f for f in self._obstacles.locked_by(fact) if (f, True) not in self._secured]
