"""The plan library, arranged for reading plans off acts."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from bdi_agent.model.evaluator import cases
from bdi_agent.model.facts import Fact, show
from bdi_agent.model.formulas import (
    TRUE,
    Atom,
    Binding,
    Formula,
    Not,
    Parameter,
    Quantified,
    atoms,
    conjunction,
    conjuncts,
    free_variables,
    is_variable,
    substitute,
)
from bdi_agent.model.methods import Method, Network, Row, Subtask
from bdi_agent.model.model import Model
from bdi_agent.model.plans import Kind
from bdi_agent.model.state import State

MOST_BINDINGS = 32


class Recipe:
    """A method; or, without a name, a goal or tasks that an actor may want."""

    def __init__(self, method: Method, model: Model) -> None:
        body = method.body
        self.method = method
        self.steps, orderings = body.subtasks, [*body.orderings]
        if method.row is Row.REPEAT:
            orderings += [(at, len(self.steps)) for at in range(len(self.steps))]
            self.steps += (Subtask(method.task),)
        self.earlier: list[list[int]] = []
        """For each step, all those that must come before it."""
        for at in range(len(self.steps)):
            direct = [first for first, then in orderings if then == at]
            self.earlier.append(sorted({*direct, *(i for d in direct for i in self.earlier[d])}))
        self.head: Fact = method.head.terms if method.name else ()
        self.context = conjunction((method.context, body.constraints))
        self.lasting_context = conjunction(
            part
            for part in conjuncts(self.context)
            if model.changeable.isdisjoint(atom.name for atom in atoms(part))
        )
        self.is_construct = bool(method.task) and "." in method.head.name
        self._model = model
        self._parameters = {parameter.name: parameter for parameter in body.parameters}
        self._queries: dict[tuple[Formula, tuple[Parameter, ...]], Quantified] = {}

    def match(self, terms: Fact, values: Fact, binding: Binding) -> dict[str, str] | None:
        """The binding, extended so that our terms are those values that are objects."""
        extended = dict(binding)
        for term, value in zip(terms[1:], values[1:], strict=True):
            if is_variable(value):
                continue
            if not is_variable(term) or term in extended:
                if extended.get(term, term) != value:
                    return None
            elif value in self._model.objects_of(*self._parameters[term].types):
                extended[term] = value
            else:
                return None
        return extended

    def unbound(self, formula: Formula, binding: Binding) -> tuple[Parameter, ...]:
        names = free_variables(formula)
        return tuple(p for n, p in self._parameters.items() if n in names and n not in binding)

    def solve(
        self, formula: Formula, state: State, binding: Binding
    ) -> Iterator[tuple[Binding, bool]]:
        """The bindings under which it may hold, and whether it surely does."""
        if formula == TRUE:
            return iter([(binding, True)])
        key = formula, self.unbound(formula, binding)
        query = self._queries.setdefault(key, Quantified(False, key[1], formula))
        return islice(cases(query, state, binding), MOST_BINDINGS)

    def somehow(self, formula: Formula, binding: Binding) -> Formula:
        """The formula, for any objects that the binding leaves open."""
        free = self.unbound(formula, binding)
        return substitute(Quantified(False, free, formula) if free else formula, binding)

    def purpose(self, binding: Binding) -> str:
        if not self.head:
            return " ".join(step_text(step, binding) for step in self.steps)
        return step_text(Subtask(self.method.task, self.method.achieves), binding)


def step_text(step: Subtask, binding: Binding) -> str:
    return show(step.call.ground(binding)) if step.call else str(substitute(step.goal, binding))


def is_silent(step: Subtask) -> bool:
    """Nobody can be seen to take it."""
    return step.kind in (Kind.WAIT, Kind.BELIEVE)


class Frame(NamedTuple):
    """How far an actor has come in one method."""

    recipe: Recipe
    binding: tuple[tuple[str, str], ...]
    steps: tuple["Frame | bool", ...]
    """For each step: whether it is over, or the method that it is in the middle of."""
    detached: bool = False
    """It shares no variable with the step above it."""


def opened(recipe: Recipe, binding: Binding) -> Frame:
    return Frame(recipe, tuple(sorted(binding.items())), (False,) * len(recipe.steps))


def wanted(network: Network, model: Model) -> Recipe:
    return Recipe(Method("", network), model)


class Recipes:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.all = [Recipe(method, model) for method in model.methods]
        self._by_purpose: dict[tuple[str, bool | None], list[Recipe]] = {}
        for recipe in self.all:
            self._by_purpose.setdefault(_purpose(recipe.method), []).append(recipe)
        used = {
            key
            for recipe in self.all
            for step in recipe.steps
            for key in _purposes(step)
            if key[0] != recipe.head[0].partition(".")[0]
        }
        self.serving = {recipe for recipe in self.all if _purpose(recipe.method) in used}
        """Those that other methods call on."""

    def for_task(self, name: str) -> Sequence[Recipe]:
        return self._by_purpose.get((name, None), ())

    def for_goal(self, goal: Formula) -> Iterator[tuple[Recipe, Mapping[str, str]]]:
        """The methods that achieve a ground literal."""
        for key in _purposes(Subtask(goal=goal)):
            for recipe in self._by_purpose.get(key, ()):
                if (binding := recipe.match(recipe.head, atoms(goal)[0].terms, {})) is not None:
                    yield recipe, binding


def _purpose(method: Method) -> tuple[str, bool | None]:
    return method.head.name, None if method.task else not isinstance(method.achieves, Not)


def _purposes(step: Subtask) -> Iterator[tuple[str, bool | None]]:
    if step.call:
        yield step.call.name, None
    for part in conjuncts(step.goal):
        if isinstance(atom := part.part if isinstance(part, Not) else part, Atom):
            yield atom.name, atom is part
