"""The methods that apply to a task or goal, in the order to try them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from math import inf
from typing import TypeAlias

from bdi_agent.model.evaluator import number
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula, Not, Number, as_assignment
from bdi_agent.model.model import Model
from bdi_agent.model.state import State
from bdi_agent.planning.hierarchy.recipes import Foresight, Recipe, Stage
from bdi_agent.planning.hierarchy.summaries import Summaries

Subject: TypeAlias = Fact | Formula
"""A ground task, or a ground goal."""

Option: TypeAlias = tuple[float, Stage, dict[str, str]]
"""A method's utility, its opening, and values for the variables that the opening binds."""


class Library:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.summaries = Summaries(model)
        self.recipes = {method.name: Recipe(method, self.summaries) for method in model.methods}
        self.has_utilities = len({method.utility for method in model.methods}) > 1 or any(
            not isinstance(method.utility, Number) for method in model.methods
        )
        self._as_written: dict[tuple[str, bool | None], list[Recipe]] = {}
        for recipe in self.recipes.values():
            method = recipe.method
            if recipe.fewest_actions < inf:
                value = None if method.task else not isinstance(method.achieves, Not)
                self._as_written.setdefault((recipe.head.name, value), []).append(recipe)
        self._shortest_first = {
            key: sorted(recipes, key=lambda recipe: recipe.fewest_actions)
            for key, recipes in self._as_written.items()
        }

    def matching(
        self, subject: Subject, shortest_first: bool = False
    ) -> list[tuple[Recipe, dict[str, str]]]:
        """The methods that are for this task or goal, whatever the state."""
        fact, value = (subject, None) if isinstance(subject, tuple) else _as_literal(subject)
        recipes = self._shortest_first if shortest_first else self._as_written
        return [
            (recipe, binding)
            for recipe in recipes.get((fact[0], value), ())
            if (binding := recipe.match(fact)) is not None
        ]

    def options(
        self, subject: Subject, state: State, foresight: Foresight, shortest_first: bool = False
    ) -> Iterator[Option]:
        """Highest utility first. The state must be as it was each time that one is asked for."""
        matching = self.matching(subject, shortest_first)
        if not self.has_utilities:
            for recipe, given in matching:
                opening = recipe.opening(foresight)
                for binding in opening.solutions(state, given):
                    yield 0.0, opening, binding
            return
        # Only a utility that depends on the binding makes it necessary to list the bindings.
        ranked: list[tuple[float, Stage, Iterator[dict[str, str]]]] = []
        for recipe, given in matching:
            opening, utility = recipe.opening(foresight), recipe.method.utility
            bindings = opening.solutions(state, given)
            if isinstance(utility, Number):
                ranked.append((utility.value, opening, bindings))
                continue
            for value, equal in groupby(bindings, lambda b: number(utility, state, b)):  # noqa: B023
                ranked.append((-inf if value is None else value, opening, iter(list(equal))))
        for worth, opening, bindings in sorted(ranked, key=lambda entry: -entry[0]):
            for binding in bindings:
                yield worth, opening, binding


def _as_literal(goal: Formula) -> tuple[Fact, bool]:
    fact, value = as_assignment(goal) or ((), None)
    return (fact, value) if isinstance(value, bool) else (("",), True)


@lru_cache(maxsize=4)
def library_of(model: Model) -> Library:
    return Library(model)
