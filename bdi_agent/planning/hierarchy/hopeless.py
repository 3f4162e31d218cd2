"""Finds a task that no order of the others could help, as it needs what no actions bring about."""

from functools import cache

from bdi_agent.events.planning import Verdict
from bdi_agent.model.facts import Fact, show
from bdi_agent.model.formulas import (
    Binding,
    Formula,
    Parameter,
    Quantified,
    free_variables,
    substitute,
)
from bdi_agent.planning.hierarchy.job import Job
from bdi_agent.planning.hierarchy.recipes import Recipe
from bdi_agent.planning.hierarchy.summaries import movable
from bdi_agent.planning.search import search

_SECONDS = 1.0
_SECONDS_FOR_EACH_NEED = 0.2
_DEEPEST = 3


def hopeless_task(job: Job) -> str | None:
    """The reason, if one is found quickly."""
    recipes = job.root, *job.library.recipes.values()
    if any(subtask.postponed for recipe in recipes for subtask in recipe.subtasks):
        # Waits and beliefs change facts in ways that search does not know.
        return None
    budget = job.budget.share(_SECONDS, 0.2)

    @cache
    def is_out_of_reach(need: Formula) -> bool:
        found = search(job.state, need, budget.share(_SECONDS_FOR_EACH_NEED), job.elapsed)
        return found.verdict is Verdict.UNSOLVABLE

    def lack_of(recipe: Recipe, binding: Binding) -> Formula | None:
        needs = movable(recipe.method.context)
        for subtask in recipe.subtasks:
            needs += job.library.summaries.needs(subtask) + movable(subtask.goal)
        for need in (substitute(need, binding) for need in needs if budget.remaining):
            free = tuple(Parameter(v, recipe.types[v]) for v in sorted(free_variables(need)))
            if is_out_of_reach(Quantified(False, free, need) if free else need):
                return need
        return None

    def within(recipe: Recipe, binding: Binding, depth: int) -> str | None:
        for subtask, uses in zip(recipe.subtasks, recipe.uses, strict=True):
            call = subtask.call
            is_task = call is not None and call.name in job.state.model.tasks
            if call and is_task and uses <= binding.keys() and depth and budget.remaining:
                reason = why_not(call.ground(binding), depth - 1)
                if reason:
                    return reason
        return None

    def why_not(task: Fact, depth: int) -> str | None:
        reasons = []
        for recipe, binding in job.library.matching(task):
            if lack := lack_of(recipe, binding):
                reasons.append(f"method {recipe.method.name} needs {lack}, which is out of reach")
            elif inner := within(recipe, binding, depth):
                reasons.append(f"in method {recipe.method.name}, {inner}")
            else:
                return None
        return f"{show(task)} cannot be done: {'; '.join(reasons) or 'no method is for it'}"

    return within(job.root, {}, _DEEPEST)
