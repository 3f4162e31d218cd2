"""Takes a method that is under way one act further, in every way that the act allows.

Variables are bound only as acts and contexts settle them. `slack` is how many liberties may be
taken: a step done unseen, or an act that prepares for a step and is in no method.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bdi_agent.actors.acts import Moment, precondition_of
from bdi_agent.actors.passing import Passing
from bdi_agent.actors.recipes import MOST_BINDINGS, Frame, Recipe, Recipes, is_silent, opened
from bdi_agent.model.evaluator import instances, truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import (
    Atom,
    Binding,
    Formula,
    atoms,
    conjuncts,
    is_variable,
    substitute,
)

# How well each reading fits, against 1 for the very step that a method names.
_REACHES_A_SUBGOAL = 0.9
_TOWARDS_A_SUBGOAL = 0.5
_BY_A_DETOUR = 0.15
_TO_PREPARE = 0.25
_UNSEEN_STEP = 0.1
_UNSURE_CONTEXT = 0.5
_RECURSION = 0.9
_ONE_OBJECT_TWICE = 0.1

_MOST_RECURSIONS = 2
_DEEPEST = 40
_DEEPEST_IN_FULL = 8


class _Path(NamedTuple):
    """The way down to a step."""

    slack: int
    depth: int = 0
    begun: tuple[Recipe, ...] = ()
    """The methods that this very act would begin."""


class _Taken(NamedTuple):
    binding: Binding
    progress: Frame | bool
    fit: float


class Follower:
    def __init__(self, recipes: Recipes, moment: Moment) -> None:
        self._recipes = recipes
        self._moment = moment
        self._state = moment.before
        self._passing = Passing(recipes, moment.before)
        self._work = 0

    def follow(self, frame: Frame, fresh: bool, slack: int, work: int) -> list[tuple[Frame, float]]:
        """Where the act leaves it, and how well it fits. `work` bounds the steps considered."""
        self._work = work
        return [*self._advance(frame, fresh, _Path(slack))]

    def _advance(self, frame: Frame, fresh: bool, path: _Path) -> Iterator[tuple[Frame, float]]:
        recipe, known = frame.recipe, dict(frame.binding)
        path = _Path(path.slack, path.depth + 1, path.begun + (recipe,) * fresh)
        for at, step in enumerate(recipe.steps):
            if frame.steps[at] is True or is_silent(step) or path.depth > _DEEPEST:
                continue
            earlier = [other for other in recipe.earlier[at] if frame.steps[other] is not True]
            way = next(self._passing.steps(frame, earlier, known, path.slack), None)
            if way is None:
                continue
            below = path._replace(slack=path.slack - way[1])
            # An act settles a call's variables, but only the context can settle a subgoal's.
            ahead = fresh and not step.call and not way[1]
            starts = self._contexts(recipe, known) if ahead else [known]
            for start in starts:
                for taken in self._take(frame, at, start, below):
                    steps = [True if i in earlier else s for i, s in enumerate(frame.steps)]
                    steps[at] = taken.progress
                    for binding, fit in self._lead_up(frame, fresh, earlier, taken.binding, path):
                        bound = tuple(sorted(binding.items()))
                        yield frame._replace(binding=bound, steps=(*steps,)), fit * taken.fit

    def _contexts(self, recipe: Recipe, known: Binding) -> list[Binding]:
        """If there are too many to try, those that share an object with the act go first."""
        ways = [way for way, _ in recipe.solve(recipe.context, self._state, known)]
        if len(ways) < MOST_BINDINGS:
            return ways
        near = [
            way
            for variable, types in recipe.unbound(recipe.context, known)
            for name in self._moment.act.call[1:]
            if name in self._recipes.model.objects_of(*types)
            for way, _ in recipe.solve(recipe.context, self._state, {**known, variable: name})
        ]
        return [*near, *(way for way in ways if way not in near)][:MOST_BINDINGS]

    def _lead_up(
        self, frame: Frame, fresh: bool, earlier: list[int], binding: Binding, path: _Path
    ) -> Iterator[tuple[Binding, float]]:
        """The ways in which the method can have come as far as the step."""
        recipe = frame.recipe
        starts = [*recipe.solve(recipe.context, self._state, binding)] if fresh else None
        begun_unseen = starts == [] and bool(earlier and path.slack)
        if begun_unseen:
            starts = [*recipe.solve(recipe.lasting_context, self._state, binding)]
        for start, sure in [(binding, True)] if starts is None else starts:
            for way, missed in self._passing.steps(frame, earlier, start, path.slack):
                self._work -= 1
                if self._work < 0:
                    return
                if missed or not begun_unseen:
                    yield way, _UNSEEN_STEP**missed * (1.0 if sure else _UNSURE_CONTEXT)

    def _take(self, frame: Frame, at: int, binding: Binding, path: _Path) -> Iterator[_Taken]:
        recipe, step, progress = frame.recipe, frame.recipe.steps[at], frame.steps[at]
        model, act = self._recipes.model, self._moment.act.call
        self._work -= 1
        if self._work < 0:
            return
        if not step.call:
            free = recipe.unbound(step.goal, binding)
            for case in islice(instances(free, model, binding), 4 * MOST_BINDINGS):
                goal = substitute(step.goal, case)
                odd = free and any(len(set(a.terms)) < len(a.terms) for a in atoms(goal))
                for inner, fit in self._pursue(goal, progress, path):
                    yield _Taken(case, inner, fit * (_ONE_OBJECT_TWICE if odd else 1.0))
        elif step.call.name not in model.actions:
            yield from self._perform(recipe, step.call, progress, binding, path)
        else:
            named = step.call.name == act[0]
            if named and (matched := recipe.match(step.call.terms, act, binding)) is not None:
                yield _Taken(matched, True, 1.0)
            elif path.slack and self._prepares(
                recipe, precondition_of(step.call.terms, model), binding
            ):
                yield _Taken(binding, False, _TO_PREPARE)

    def _prepares(self, recipe: Recipe, needed: Formula, binding: Binding) -> bool:
        """Whether the act is towards a condition, for some choice of the objects still open."""
        if self._moment.serves(recipe.somehow(needed, binding)):
            return True
        if not recipe.unbound(needed, binding):
            return False
        # It need not be after the nearest object.
        fixed = [part for part in conjuncts(needed) if not recipe.unbound(part, binding)]
        return any(self._moment.serves(substitute(part, binding)) for part in fixed)

    def _pursue(
        self, goal: Formula, progress: Frame | bool, path: _Path
    ) -> Iterator[tuple[Frame | bool, float]]:
        """A subgoal stays open until it is seen to hold."""
        self._work -= 1
        if self._work < 0:
            return
        ways = [*self._advance(progress, False, path)] if isinstance(progress, Frame) else []
        if not isinstance(progress, Frame) or self._passing.is_over(progress):
            unmet = (part for part in conjuncts(goal) if not truth(part, self._state))
            for recipe, given in (way for part in unmet for way in self._recipes.for_goal(part)):
                ways += self._begin(recipe, given, path)
        for inner, fit in ways:
            yield False if _is_finished(inner) else inner._replace(detached=True), fit
        if self._moment.serves(goal) and truth(goal, self._moment.after):
            yield False, _REACHES_A_SUBGOAL
        elif self._moment.serves(goal):
            yield False, _BY_A_DETOUR if self._moment.sets_back(goal) else _TOWARDS_A_SUBGOAL

    def _perform(
        self, recipe: Recipe, task: Atom, progress: Frame | bool, binding: Binding, path: _Path
    ) -> Iterator[_Taken]:
        call = task.ground(binding)
        ways: list[tuple[Frame, float]] = []
        if isinstance(progress, Frame):
            known = dict(progress.binding)
            head = progress.recipe.head
            given = known if progress.detached else progress.recipe.match(head, call, known)
            if given is not None:
                updated = progress._replace(binding=tuple(sorted(given.items())))
                ways += self._advance(updated, False, path)
        else:
            for inner in self._recipes.for_task(task.name):
                if (given := inner.match(inner.head, call, {})) is not None:
                    ways += self._begin(inner, given, path)
                    choosable = path.slack and not inner.is_construct and not inner.method.row
                    if choosable and self._prepares(inner, inner.context, given):
                        yield _Taken(binding, False, _TO_PREPARE)
        for frame, fit in ways:
            done = call if frame.detached else Atom(frame.recipe.head).ground(dict(frame.binding))
            if (matched := recipe.match(task.terms, done, binding)) is not None:
                yield _Taken(matched, _is_finished(frame) or _shortened(frame, path.depth), fit)
            if _is_finished(frame):
                yield from (_Taken(binding, wider, fit) for wider in self._around(done))

    def _around(self, done: Fact) -> Iterator[Frame]:
        """A task that is over may turn out to be the first step of a method for the same task."""
        for recipe in self._recipes.for_task(done[0]):
            first = recipe.steps[0].call if len(recipe.steps) > 1 else None
            if first and first.name == done[0]:
                given = recipe.match(first.terms, done, {})
                if given is None:
                    continue
                for binding, _ in recipe.solve(recipe.lasting_context, self._state, given):
                    frame = opened(recipe, binding)
                    yield frame._replace(steps=(True, *frame.steps[1:]))

    def _begin(self, recipe: Recipe, given: Binding, path: _Path) -> list[tuple[Frame, float]]:
        if len(path.begun) - len(set(path.begun)) >= _MOST_RECURSIONS and recipe in path.begun:
            return []
        scale = _RECURSION if recipe in path.begun else 1.0
        return [(f, fit * scale) for f, fit in self._advance(opened(recipe, given), True, path)]


def _is_finished(frame: Frame) -> bool:
    return all(progress is True for progress in frame.steps)


def _shortened(frame: Frame, depth: int) -> Frame:
    """A method with only its last call left gives way to that, or a loop would grow each round."""
    left = [(at, progress) for at, progress in enumerate(frame.steps) if progress is not True]
    at, inner = left[0]
    call, head = frame.recipe.steps[at].call, frame.recipe.head
    if len(left) > 1 or not isinstance(inner, Frame) or not call:
        return frame
    if call.terms == head:
        return inner._replace(detached=frame.detached or inner.detached)
    settled = frame.detached or not any(map(is_variable, Atom(head).ground(dict(frame.binding))))
    if settled and (call.name == head[0] or depth > _DEEPEST_IN_FULL):
        return inner._replace(detached=True)
    return frame
