"""Which steps of a method need no act in a state: goals that hold, branches and loops not taken."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bdi_agent.actors.acts import precondition_of
from bdi_agent.actors.recipes import MOST_BINDINGS, Frame, Recipe, Recipes, is_silent, opened
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, Binding, is_variable
from bdi_agent.model.state import State

_DEEPEST = 16
_MOST_WORK = 20_000


class Passing:
    def __init__(self, recipes: Recipes, state: State) -> None:
        self._recipes = recipes
        self._state = state
        self._tasks: dict[Fact, list[Fact]] = {}
        self._depth = 0
        self._work = 0

    def is_over(self, frame: Frame) -> bool:
        return next(self._rest(frame, dict(frame.binding)), None) is not None

    def steps(
        self, frame: Frame, positions: Sequence[int], binding: Binding, slack: int
    ) -> Iterator[tuple[Binding, int]]:
        """Each way past these steps, with how many of them must have been done unseen."""
        self._work += 1
        if not positions:
            yield binding, 0
            return
        ways = [*islice(self.step(frame, positions[0], binding), MOST_BINDINGS)]
        missed = int(not ways)
        for way in ways or [binding] * bool(slack):
            for extended, more in self.steps(frame, positions[1:], way, slack - missed):
                yield extended, missed + more
            if self._work > _MOST_WORK:
                return

    def step(self, frame: Frame, at: int, binding: Binding) -> Iterator[Binding]:
        recipe, step, progress = frame.recipe, frame.recipe.steps[at], frame.steps[at]
        if is_silent(step):
            yield binding
        elif not step.call:
            yield from (way for way, _ in recipe.solve(step.goal, self._state, binding))
        elif self._is_formality(step.call.name):
            needed = precondition_of(step.call.terms, self._recipes.model)
            yield from (way for way, _ in recipe.solve(needed, self._state, binding))
        else:
            call = step.call.ground(binding)
            ends = self._ends(progress, call) if isinstance(progress, Frame) else self._task(call)
            for end in ends:
                if (way := recipe.match(step.call.terms, end, binding)) is not None:
                    yield way

    def _is_formality(self, name: str) -> bool:
        """An action that changes nothing, such as a look or a `noop`, may well go unseen."""
        action = self._recipes.model.actions.get(name)
        return action is not None and not action.all_effects

    def _rest(self, frame: Frame, binding: Binding) -> Iterator[Binding]:
        left = [at for at, progress in enumerate(frame.steps) if progress is not True]
        return (way for way, _ in self.steps(frame, left, binding, 0))

    def _ends(self, frame: Frame, call: Fact) -> Iterator[Fact]:
        """The calls that a method under way may turn out to have performed."""
        head = frame.recipe.head
        if frame.detached:
            yield from [call] * self.is_over(frame)
        elif (binding := frame.recipe.match(head, call, dict(frame.binding))) is not None:
            yield from (Atom(head).ground(way) for way in self._rest(frame, binding))

    def _task(self, call: Fact) -> list[Fact]:
        call = tuple("?" if is_variable(term) else term for term in call)
        if call not in self._tasks and self._depth < _DEEPEST:
            self._tasks[call] = []  # To need no act, a task cannot rest on itself.
            self._depth += 1
            ends = (end for r in self._recipes.for_task(call[0]) for end in self._idle(r, call))
            self._tasks[call] = [*dict.fromkeys(islice(ends, MOST_BINDINGS))]
            self._depth -= 1
        return self._tasks.get(call, [])

    def _idle(self, recipe: Recipe, call: Fact) -> Iterator[Fact]:
        actions = self._recipes.model.actions
        calls = [step.call.name for step in recipe.steps if step.call]
        if any(name in actions and not self._is_formality(name) for name in calls):
            return
        if (given := recipe.match(recipe.head, call, {})) is not None:
            for binding, _ in recipe.solve(recipe.context, self._state, given):
                yield from self._ends(opened(recipe, binding), call)
