"""Ranks the goals that one actor may be pursuing, and revises the ranking with each act."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bdi_agent.actors.acts import Moment
from bdi_agent.actors.following import Follower
from bdi_agent.actors.passing import Passing
from bdi_agent.actors.recipes import Frame, Recipe, Recipes, opened, step_text
from bdi_agent.events.actors import Candidate
from bdi_agent.model.evaluator import truth
from bdi_agent.model.formulas import free_variables, substitute

# The odds of a goal before any act, against 1 for one at the top of the plan library.
WANTED = 4.0
MAY_BE_WANTED = 2.0
GUESSED = 0.1
_A_SUBPLAN = 0.2

# The odds of what an act can be, against 1 for the next step of a plan.
_STRAY_ACT = 0.05
_CHANGE_OF_GOAL = 0.05
_NEXT_GOAL = 0.3
_UNKNOWN_GOAL = 0.03

_MOST_STRAY_ACTS = 2
_MOST_READINGS = 96
_MOST_FOR_ONE_GOAL = 16
_NEGLIGIBLE = 1e-4
_WORK_FOR_AN_ACT = 8000
_LEAST_WORK = 40
_SLACK = 2


class Reading(NamedTuple):
    """One account of the acts so far."""

    goal: str
    frame: Frame
    odds: float
    stray: int = 0
    """How many of the latest acts it leaves unexplained."""
    done: bool = False
    next: tuple[str, ...] = ()


class Recogniser:
    def __init__(self, recipes: Recipes, wanted: Sequence[tuple[Recipe, float]]) -> None:
        self._recipes = recipes
        self._wanted = wanted
        self._roots = [*wanted] + [
            (recipe, _A_SUBPLAN if recipe in recipes.serving else 1.0)
            for recipe in recipes.all
            if not recipe.is_construct
        ]
        self._readings: list[Reading] | None = None
        """The likeliest first; None before any act."""
        self._unknown = 1.0
        """The odds that it is after something else."""

    def observe(self, moment: Moment) -> None:
        held = self._readings or []
        ways = (r.odds * (_NEXT_GOAL if r.done else _CHANGE_OF_GOAL) for r in held)
        afresh = max((self._unknown, *ways))
        starts = [(r.frame, False, r.odds) for r in held]
        starts += [(opened(recipe, {}), True, afresh * odds) for recipe, odds in self._roots]
        best = {
            r.frame: r._replace(odds=r.odds * _STRAY_ACT, stray=r.stray + 1)
            for r in held
            if r.stray < _MOST_STRAY_ACTS
        }
        follower = Follower(self._recipes, moment)
        work = max(_LEAST_WORK, _WORK_FOR_AN_ACT // (len(starts) or 1))
        for slack in (0, _SLACK):
            for start, fresh, odds in starts:
                for frame, fit in follower.follow(start, fresh, slack, work):
                    better = frame not in best or best[frame].odds < odds * fit
                    if better and not (fresh and _was_achieved(frame, moment)):
                        goal = frame.recipe.purpose(dict(frame.binding))
                        best[frame] = Reading(goal, frame, odds * fit)
        self._keep([*best.values()], afresh * _UNKNOWN_GOAL, Passing(self._recipes, moment.after))

    def _keep(self, readings: list[Reading], unknown: float, passing: Passing) -> None:
        readings.sort(key=lambda reading: -reading.odds)
        top = max((unknown, *(reading.odds for reading in readings[:1])))
        self._readings, self._unknown = [], unknown / top
        counts: dict[str, int] = {}
        for reading in readings:
            counts[reading.goal] = counts.get(reading.goal, 0) + 1
            if len(self._readings) == _MOST_READINGS or reading.odds < top * _NEGLIGIBLE:
                break
            if counts[reading.goal] <= _MOST_FOR_ONE_GOAL:
                done = passing.is_over(reading.frame)
                shown = not done and counts[reading.goal] == 1
                steps = tuple(dict.fromkeys(_next_steps(reading.frame, passing))) if shown else ()
                odds = reading.odds / top
                self._readings.append(reading._replace(odds=odds, done=done, next=steps))

    def motive(self) -> str:
        """The likeliest goal, if that is an end in itself and accounts for the last act."""
        for reading in (self._readings or [])[:1]:
            sound = not reading.stray and reading.odds > self._unknown
            if sound and reading.frame.recipe not in self._recipes.serving:
                return reading.goal
        return ""

    def candidates(self) -> list[Candidate]:
        """The likeliest first. What their probabilities lack of 1 is for some other goal."""
        readings, unknown = self._readings, self._unknown
        if readings is None:
            readings = [Reading(r.purpose({}), opened(r, {}), odds) for r, odds in self._wanted]
            unknown = _UNKNOWN_GOAL
        best: dict[str, Reading] = {}
        for reading in readings:
            best.setdefault(reading.goal, reading)
        total = unknown + sum(reading.odds for reading in best.values())
        return [
            Candidate(goal, odds / total, tuple(dict.fromkeys(_methods(frame))), steps, done)
            for goal, frame, odds, _, done, steps in best.values()
        ]


def _was_achieved(frame: Frame, moment: Moment) -> bool:
    method = frame.recipe.method
    goal = substitute(method.achieves, dict(frame.binding))
    for_a_goal = bool(method.name) and not method.task and not free_variables(goal)
    return for_a_goal and bool(truth(goal, moment.before))


def _methods(frame: Frame) -> Iterator[str]:
    if frame.recipe.method.name and not frame.recipe.is_construct:
        yield frame.recipe.method.name
    for progress in frame.steps:
        if isinstance(progress, Frame):
            yield from _methods(progress)


def _next_steps(frame: Frame, passing: Passing) -> Iterator[str]:
    """The steps whose turn has come. A branch or a loop has no name that would tell anything."""
    recipe, binding = frame.recipe, dict(frame.binding)
    over: list[bool] = []
    for at, (step, progress) in enumerate(zip(recipe.steps, frame.steps, strict=True)):
        due = progress is not True and all(over[other] for other in recipe.earlier[at])
        over.append(progress is True or (due and binding in passing.step(frame, at, binding)))
        if due and not over[at]:
            if isinstance(progress, Frame):
                yield from _next_steps(progress, passing)
            elif "." not in step.call.name if step.call else recipe.head:
                yield step_text(step, binding)
