"""A method prepared for search: which variables to bind at each step, and by which query.

A variable is bound as late as it can be, and a condition is tested as early as it can be.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cached_property
from itertools import islice

from bdi_agent.model.evaluator import Query
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    And,
    Atom,
    Binding,
    Formula,
    Not,
    Parameter,
    Quantified,
    conjuncts,
    free_variables,
    is_variable,
)
from bdi_agent.model.methods import Method, Subtask
from bdi_agent.model.state import State
from bdi_agent.planning.hierarchy.summaries import Summaries, types_of

_LOOKAHEAD = 12
"""How many of the subtasks to come may lend their conditions to a step."""


class Foresight(Enum):
    """How far the present state tells what later subtasks will meet."""

    FULL = auto()
    INTERLEAVED = auto()
    """Other tasks may come between any two steps."""
    NONE = auto()
    """An open task came before, so only static facts are known."""


class Recipe:
    """Sets of subtasks are bit masks over their positions."""

    def __init__(self, method: Method, summaries: Summaries) -> None:
        self.method = method
        self.summaries = summaries
        body = method.body
        self.subtasks = body.subtasks
        self.is_sequence = body.is_sequence
        self.types = types_of(body.parameters)
        self.everything = (1 << len(body.subtasks)) - 1
        self.predecessors: list[list[int]] = [[] for _ in body.subtasks]
        for first, second in body.orderings:
            self.predecessors[second].append(first)
        self.costs = [summaries.fewest_actions(subtask) for subtask in body.subtasks]
        self.fewest_actions = sum(self.costs)
        self.uses = [_variables_of(subtask) for subtask in body.subtasks]
        purpose = method.achieves.part if isinstance(method.achieves, Not) else method.achieves
        self.head = method.task or (purpose if isinstance(purpose, Atom) else Atom(("root",)))
        self.given = free_variables(self.head)
        later = set().union(*self.uses) - free_variables(method.context)
        self.opening_variables = (self.types.keys() - later) | free_variables(method.utility)
        objects_of = summaries.model.objects_of
        self._head_places = [
            (term, objects_of(*self.types[term]) if is_variable(term) else {term: None})
            for term in self.head.terms[1:]
        ]
        self._stages: dict[tuple[int, int | None, Foresight], Stage] = {}

    def match(self, subject: Fact) -> dict[str, str] | None:
        """The binding that makes this the method's task or goal, if the types allow one."""
        binding: dict[str, str] = {}
        for (term, allowed), value in zip(self._head_places, subject[1:], strict=True):
            if value not in allowed or binding.setdefault(term, value) != value:
                return None
        return binding

    def opening(self, foresight: Foresight) -> Stage:
        """Tests the context. Where nothing can come between, it also starts the first subtask."""
        at_once = self.is_sequence and self.subtasks and foresight is Foresight.FULL
        return self.stage(-1, 0 if at_once else None, foresight)

    def stage(self, started: int, index: int | None, foresight: Foresight) -> Stage:
        """Starts a subtask after these others; `started` is -1 before the method is opened."""
        key = started, index, foresight
        if key not in self._stages:
            self._stages[key] = Stage(self, *key)
        return self._stages[key]

    def ready(self, started: int, finished: int) -> Iterator[int]:
        if self.is_sequence:
            yield started.bit_length()
            return
        for index in self.waiting(started):
            if all(finished >> before & 1 for before in self.predecessors[index]):
                yield index

    def waiting(self, started: int) -> Iterator[int]:
        if self.is_sequence:
            return iter(range(started.bit_length(), len(self.subtasks)))
        return (index for index in range(len(self.subtasks)) if not started >> index & 1)

    def bound_after(self, started: int) -> set[str]:
        if not self.types:
            return set()
        used = (uses for index, uses in enumerate(self.uses) if started >> index & 1)
        return self.given.union(self.opening_variables, *used)


class Stage:
    """One step through a method."""

    def __init__(
        self, recipe: Recipe, before: int, index: int | None, foresight: Foresight
    ) -> None:
        self.recipe = recipe
        self.index = index
        self.subtask = None if index is None else recipe.subtasks[index]
        self.started = max(before, 0) | (0 if index is None else 1 << index)
        self._before = before
        self._foresight = foresight
        self._bound = recipe.bound_after(self.started)
        self._new = self._bound - (recipe.given if before < 0 else recipe.bound_after(before))
        self.variables = [
            Parameter(*entry) for entry in recipe.types.items() if entry[0] in self._new
        ]
        waiting = list(recipe.waiting(self.started))
        self.fewest_actions = sum(map(recipe.costs.__getitem__, waiting))
        """In the subtasks that are still to start afterwards."""
        wanted = free_variables(recipe.method.body.constraints)
        wanted = wanted.union(*map(recipe.uses.__getitem__, waiting)) if recipe.types else wanted
        self.kept = tuple(sorted(wanted & self._bound))
        """The variables whose values later steps need."""
        self.conditions = self._conditions()
        self._query = Query(self.variables, And(tuple(self.conditions)))

    def solutions(self, state: State, binding: Binding) -> Iterator[dict[str, str]]:
        found = self._query.solutions(state, binding)
        if not self._narrowed:
            return found
        return (s for s in found if all(s[name] in allowed for name, allowed in self._narrowed))

    @cached_property
    def _narrowed(self) -> list[tuple[str, Mapping[str, None]]]:
        """The variables whose type is wider than the subtask allows, with what it does allow."""
        if self.subtask is None or (call := self.subtask.call) is None:
            return []
        model, types = self.recipe.summaries.model, self.recipe.types
        action = model.actions.get(call.name)
        signature = action.parameters if action else model.tasks[call.name]
        return [
            (term, model.objects_of(*parameter.types))
            for term, parameter in zip(call.terms[1:], signature, strict=True)
            if term in types
            and not model.objects_of(*types[term]).keys()
            <= model.objects_of(*parameter.types).keys()
        ]

    def _conditions(self) -> list[Formula]:
        recipe, opening = self.recipe, self._before < 0
        method, summaries = recipe.method, recipe.summaries
        conditions = list(conjuncts(method.context)) if opening else []
        for constraint in conjuncts(method.body.constraints):
            used = free_variables(constraint)
            if used <= self._bound and (opening or used & self._new):
                conditions.append(constraint)
        if self.subtask and self.subtask.call and self.subtask.call.name in summaries.model.actions:
            own = summaries.needs(self.subtask)
            if self._foresight is Foresight.NONE:
                own = list(filter(summaries.is_static, own))
            conditions += own
        for need in self._foreseen():
            used = free_variables(need)
            if used <= self._bound:
                if opening or used & self._new:
                    conditions.append(need)
            elif isinstance(need, Atom) and used & self._new:
                later = (Parameter(name, recipe.types[name]) for name in sorted(used - self._bound))
                conditions.append(Quantified(False, tuple(later), need))
        return list(dict.fromkeys(conditions))

    def _foreseen(self) -> list[Formula]:
        """What this subtask and later ones need that must hold now."""
        recipe = self.recipe
        if self._before >= 0 and not self._new:
            return []
        own = [self.subtask] if self.subtask else []
        later = [recipe.subtasks[at] for at in islice(recipe.waiting(self.started), _LOOKAHEAD)]
        in_advance = recipe.summaries.needed_in_advance
        if self._foresight is not Foresight.FULL:
            return in_advance(own + later, recipe.types, interleaved=True)
        if recipe.is_sequence:
            return in_advance(own + later, recipe.types)
        return in_advance(own, recipe.types) + in_advance(later, recipe.types, interleaved=True)


def _variables_of(subtask: Subtask) -> set[str]:
    return free_variables(subtask.call or subtask.goal)
