"""The nine kinds of goal, made of a target, a trigger, a condition to keep, and passivity."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from bdi_agent.model.declared.wishes import GoalKind, Wish
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.model.formulas import TRUE, Formula, conjunction, negation
from bdi_agent.model.methods import NO_TASKS, Network
from bdi_agent.model.model import NEVER, Model
from bdi_agent.model.pddl.problem_reader import read_condition, read_goal
from bdi_agent.model.pddl.syntax import Source

_NEGATED = (GoalKind.AVOID, GoalKind.PREVENT, GoalKind.ESCAPE, GoalKind.ENDURE)
_RESTORING = (GoalKind.MAINTAIN, GoalKind.PREVENT)
_FORBIDDING = (GoalKind.PROTECT, GoalKind.AVOID)
_WAITING = (GoalKind.AWAIT, GoalKind.ENDURE)


@dataclass(frozen=True, slots=True)
class Aim:
    target: Formula = TRUE
    tasks: Network = NO_TASKS
    trigger: Formula | None = None
    """With one, the goal stands, and goes for its target whenever this or a breach calls for it."""
    keep: Formula = TRUE
    """What plans for other goals must not make false."""
    yields: bool = False
    """A more urgent goal may break what it keeps."""
    passive: bool = False
    """It waits for its target, and does nothing about it."""
    wanted_while: Formula = TRUE
    cleanup: Formula = TRUE


def read_aim(wish: Wish, model: Model, source: Callable[[str, str], Source] = Source) -> Aim:
    """`source` takes a key, as an agent file has it, and its text."""

    def formula(key: str, text: str, default: Formula) -> Formula:
        return read_condition(source(key, text), model) if text or key == "goal" else default

    kind = wish.kind
    if not 0 <= wish.timeout < math.inf or math.isnan(wish.patience):
        raise InputError(Fault("goal", 0, 0, "give its timeout and patience in seconds"))
    for key, text in (("trigger", wish.trigger), ("restore", wish.restore)):
        if text and kind not in _RESTORING:
            raise InputError(source(key, text).fault(0, f"only maintain and prevent take a {key}"))
    wanted = formula("while", wish.wanted_while, TRUE)
    cleanup = formula("cleanup", wish.cleanup, TRUE)
    if kind in (GoalKind.ACHIEVE, GoalKind.PERFORM):
        target, tasks = read_goal(source("goal", wish.goal), model)
        if kind is GoalKind.PERFORM and not tasks.subtasks:
            raise InputError(source("goal", wish.goal).fault(0, "expected a task to perform"))
        return Aim(target, tasks, wanted_while=wanted, cleanup=cleanup)
    good = formula("goal", wish.goal, TRUE)
    good = negation(good) if kind in _NEGATED else good
    if kind in _FORBIDDING:
        return Aim(trigger=NEVER, keep=good, wanted_while=wanted)
    if kind in _RESTORING:
        trigger = formula("trigger", wish.trigger, NEVER)
        calm = TRUE if trigger is NEVER else negation(trigger)
        target = conjunction((good, formula("restore", wish.restore, calm)))
        yields = kind is GoalKind.MAINTAIN
        return Aim(target, NO_TASKS, trigger, good, yields, wanted_while=wanted, cleanup=cleanup)
    return Aim(good, passive=kind in _WAITING, wanted_while=wanted, cleanup=cleanup)
