"""Swaps a step for a cheaper one that does less, where the rest of what it does is not needed.

A first search takes the first step that serves, such as carrying a thing just to get somewhere.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from bdi_agent.model.facts import Fact
from bdi_agent.model.model import Model
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.sequences import achieves, is_cheaper, scheduled
from bdi_agent.planning.steps import Step, Task

# Later steps can wait for the search that runs in the background.
_FIRST_STEPS = 30
_SECONDS = 0.05


def with_substitutes(steps: Sequence[Step], task: Task, budget: Budget) -> Sequence[Step]:
    model, calls = task.state.model, [step.call for step in steps]
    if model.metric is None or task.coming:
        return steps
    budget = budget.share(_SECONDS)
    for at, call in enumerate(calls[:_FIRST_STEPS]):
        for plainer in _plainer_calls(call, model):
            if not budget.remaining:
                return steps
            tried = [*calls[:at], plainer, *calls[at + 1 :]]
            if achieves(tried, task):
                swapped = scheduled(tried, task)
                if is_cheaper(swapped, steps, task):
                    steps, calls = swapped, tried
    return steps


def _plainer_calls(call: Fact, model: Model) -> Iterator[Fact]:
    """Of the actions that change fewer predicates, on the same objects."""
    changed = model.actions[call[0]].changed_predicates
    for name, action in model.actions.items():
        if set() < action.changed_predicates < changed:
            choices = (
                [each for each in dict.fromkeys(call[1:]) if each in model.objects_of(*p.types)]
                for p in action.parameters
            )
            yield from ((name, *arguments) for arguments in product(*choices))
