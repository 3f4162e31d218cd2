"""Shortens a plan by planning small stretches of it again, each in a world of its own objects."""

from collections.abc import Iterator, Sequence
from random import Random

from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, Formula, conjunction, literal
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.outline import Footprint, Outline
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.engine import Strategy, better_plans, constants
from bdi_agent.planning.parts.nearby import objects_in, within
from bdi_agent.planning.sequences import achieves, advance
from bdi_agent.planning.serial import without_durations
from bdi_agent.planning.steps import Task

_SECONDS_FOR_EACH_STEP = 0.0005


def variations(
    calls: Sequence[Fact], outline: Outline, size: int, task: Task, budget: Budget, random: Random
) -> Iterator[list[Fact]]:
    """Working plans that differ from this one in one stretch of about `size` related steps."""
    model = task.state.model
    before, window, after = _gather(calls, outline.steps, size, random)
    if len(window) < 2:
        return
    objects = objects_in(window) | constants(model)
    needed = within(outline.literals(outline.needs(after)[0]), objects)
    goal = conjunction(literal(*each) for each in needed)
    world = task.state.copy()
    if advance(world, before) is None:
        return
    if not outline.exact:
        goal = conjunction((goal, *_results(window, world)))
    part = Task(world, goal, objects=objects)
    part = without_durations(part, priced=True) or part
    brief = budget.share(_SECONDS_FOR_EACH_STEP * len(window))
    for found in better_plans(part, brief, Strategy.PORTFOLIO):
        promising = len(found.steps) <= len(window) or part.state.model.metric is not None
        is_new = found.solved and promising and found.calls != window
        if is_new and achieves([*found.calls, *after], task._replace(state=world)):
            yield [*before, *found.calls, *after]


def _results(window: Sequence[Fact], world: State) -> list[Formula]:
    """What the window makes true, since the outline cannot tell which of it is needed."""
    earlier = advance(world, window) or {}
    made = [Atom(fact) for fact, was in earlier.items() if not was and world.get(fact) is True]
    world.restore(earlier)
    return [*made]


def _gather(
    calls: Sequence[Fact], footprints: Sequence[Footprint], size: int, random: Random
) -> tuple[list[Fact], list[Fact], list[Fact]]:
    """Reorders the plan so that steps which depend on a random one follow it directly."""
    first = random.randrange(len(calls))
    before, window, after = list(calls[:first]), [calls[first]], []
    inside, behind = footprints[first], Footprint(0, 0, 0)
    sociable = random.random() < 0.5
    for call, step in zip(calls[first + 1 :], footprints[first + 1 :], strict=True):
        related = inside.interferes(step) or sociable
        if behind.interferes(step) or (related and len(window) >= size):
            after.append(call)
            behind = _joined(behind, step)
        elif related:
            window.append(call)
            inside = _joined(inside, step)
        else:
            before.append(call)
    return before, window, after


def _joined(one: Footprint, other: Footprint) -> Footprint:
    return Footprint(one.needs | other.needs, one.gives | other.gives, one.takes | other.takes)
