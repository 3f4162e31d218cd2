"""The one place that calls Kairos. It sees a closed world, and its plans are not yet validated."""

import math
import threading
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache

import kairos

from bdi_agent.events.planning import Verdict
from bdi_agent.model.actions import Action, Effect, Operation
from bdi_agent.model.formulas import TRUE, Atom, atoms
from bdi_agent.model.model import Model
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.engine.encoding import Encoding
from bdi_agent.planning.engine.remembering import with_notes
from bdi_agent.planning.engine.tolerance import has_fractions
from bdi_agent.planning.sequences import is_temporal
from bdi_agent.planning.steps import (
    NO_PROOF,
    NO_SEQUENCE,
    OUT_OF_TIME,
    SEPARATION,
    Found,
    Step,
    Task,
    solved,
)

# How often a search is checked for cancellation, in seconds. Improvement must give way at once.
_GLANCE, _ANYTIME_GLANCE = 0.01, 0.002
_MEMORY_LIMIT_MB = 1500
_LONGEST_SEARCH = 1e6
_FINISH = "the finish"
_REFUSAL = "the search engine cannot plan with this"


class Strategy(StrEnum):
    """The portfolio shares out time between searches, so its plan can vary with the load."""

    LANDMARKS = "lama"
    GREEDY = "ff"
    PORTFOLIO = "auto"


def first_plan(task: Task, budget: Budget, strategy: Strategy) -> Found:
    return list(_run(task, budget, strategy, anytime=False))[-1]


def better_plans(task: Task, budget: Budget, strategy: Strategy) -> Iterator[Found]:
    """Ever cheaper plans, then why there are no more: UNSOLVABLE if there is none cheaper."""
    return _run(task, budget, strategy, anytime=True)


def constants(model: Model) -> frozenset[str]:
    return _prepared(model, False)[0].constants


@lru_cache(maxsize=8)
def _prepared(model: Model, fractions: bool) -> tuple[Encoding, kairos.Domain | str]:
    encoding = Encoding(model, fractions)
    try:
        return encoding, kairos.parse_domain(encoding.domain)
    except kairos.PddlError as error:
        return encoding, str(error)


def _run(task: Task, budget: Budget, strategy: Strategy, anytime: bool) -> Iterator[Found]:
    """Notes enlarge the task, so they are added only if Kairos refuses it as it is."""
    model = task.state.model
    for found in _attempt(task, budget, strategy, anytime):
        if found.reason.startswith(_REFUSAL) and (noting := with_notes(model)) != model:
            yield from _attempt(task.within(noting), budget, strategy, anytime)
        else:
            yield found


def _attempt(task: Task, budget: Budget, strategy: Strategy, anytime: bool) -> Iterator[Found]:
    if task.goal == TRUE:
        yield solved(())
        return
    task = _with_finish(task)
    encoding, domain = _prepared(task.state.model, has_fractions(task))
    if isinstance(domain, str):
        yield _refused(domain, encoding)
        return
    try:
        problem = kairos.parse_problem(encoding.problem(task), domain)
    except kairos.PddlError as error:
        yield _refused(str(error), encoding)
        return
    if not (seconds := budget.remaining):
        yield OUT_OF_TIME
        return
    search = kairos.Planner().start(  # type: ignore[no-untyped-call]
        problem,
        timeout=min(seconds if strategy is Strategy.PORTFOLIO else math.inf, _LONGEST_SEARCH),
        search=strategy.value,
        anytime=anytime,
        threads=1,
        epsilon=SEPARATION,
        memory_limit_mb=_MEMORY_LIMIT_MB,
    )
    last = None
    try:
        while search.running() and budget.remaining:
            if (plan := search.next_plan(_ANYTIME_GLANCE if anytime else _GLANCE)) is not None:
                yield (last := _decoded(plan, encoding))
                if not anytime:
                    return
        if (plan := search.best()) is not None and (best := _decoded(plan, encoding)) != last:
            yield best
        if anytime or plan is None:
            yield OUT_OF_TIME if search.running() else _ending(search, task, encoding)
    finally:
        # Even a finished search takes 5 ms to let go, and Python must not exit before it has.
        threading.Thread(target=_stop, args=(search,), daemon=False).start()


def _with_finish(task: Task) -> Task:
    """Kairos wants the goal to outlast every timed fact; for us it need only be reached."""
    model = task.state.model
    read = {name for atom in atoms(task.goal) for name in model.base_names(atom.name)}
    if read.isdisjoint(timed.fact[0] for timed in task.coming):
        return task
    finished = Atom((_FINISH,))
    finish = Action(_FINISH, (), task.goal, (Effect(Operation.ADD, finished),))
    predicates, actions = {**model.predicates, _FINISH: ()}, {**model.actions, _FINISH: finish}
    extended = replace(model, predicates=predicates, actions=actions)
    return task.within(extended)._replace(goal=finished)


def _stop(search: kairos.Search) -> None:
    search.stop()
    search.wait()


def _decoded(plan: kairos.Plan, encoding: Encoding) -> Found:
    timed = plan.temporal
    steps = (
        Step(encoding.call(step.name, step.args), step.time if timed else 0.0, step.duration or 0.0)
        for step in plan.steps
    )
    return solved(step for step in steps if step.call != (_FINISH,))


def _refused(message: str, encoding: Encoding) -> Found:
    return Found(Verdict.NOT_FOUND, reason=f"{_REFUSAL}: {encoding.translated(message)}")


def _ending(search: kairos.Search, task: Task, encoding: Encoding) -> Found:
    """Anything but the stop reason takes 5 ms to learn. With durations it may call for notes."""
    incurious = not task.needs_proof and not is_temporal(task.state.model)
    if search.stop_reason == kairos.StopReason.PROVEN_OPTIMAL or (
        incurious and search.stop_reason == kairos.StopReason.EXHAUSTED
    ):
        return NO_SEQUENCE
    result = search.wait()
    status = result.status
    if status == kairos.Status.UNSOLVABLE:
        return NO_SEQUENCE
    if status in (kairos.Status.TIMEOUT, kairos.Status.CANCELLED, kairos.Status.SOLVED):
        return OUT_OF_TIME
    if status in (kairos.Status.OUT_OF_MEMORY, kairos.Status.GROUNDING_TOO_LARGE):
        return Found(Verdict.NOT_FOUND, reason="the search ran out of memory")
    if status == kairos.Status.NO_PLAN_FOUND:
        return NO_PROOF
    return _refused("; ".join(diagnostic.message for diagnostic in result.diagnostics), encoding)
