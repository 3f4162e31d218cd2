"""Finds steps that reach a goal: by proof that there are none, by agenda, or by plain search."""

from contextlib import suppress

from bdi_agent.events.planning import Verdict
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import show
from bdi_agent.model.formulas import Formula
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.conflicts import Conflicts
from bdi_agent.planning.analysis.literals import literals
from bdi_agent.planning.analysis.refusal import contradiction, refusal
from bdi_agent.planning.budget import Budget, OutOfTimeError
from bdi_agent.planning.engine import Strategy, first_plan
from bdi_agent.planning.parts.agenda import Agenda
from bdi_agent.planning.parts.bystanders import without_bystanders
from bdi_agent.planning.sequences import achieves, cost, scheduled
from bdi_agent.planning.serial import without_durations
from bdi_agent.planning.shortening.detours import tidied, without_detours
from bdi_agent.planning.shortening.substitutes import with_substitutes
from bdi_agent.planning.steps import OUT_OF_TIME, Found, Task, solved
from bdi_agent.planning.unknowns.closed_world import closed
from bdi_agent.planning.unknowns.relevance import relevant_unknowns

# A search that repeats exactly gets this long before the portfolio, which shares out time, begins.
_SECONDS_OF_ONE_STRATEGY = 1.0
# In a small world a second strategy takes a few milliseconds, and may save many steps.
_FEW_FACTS = 150
_FEW_STEPS = 3
_SECONDS_FOR_A_SECOND_TRY = 0.1


def search(state: State, goal: Formula, budget: Budget, elapsed: float = 0.0) -> Found:
    """Plans on what is known, and leaves the state as it is. A spent budget gives TIMEOUT."""
    if reason := contradiction(goal, state):
        return Found(Verdict.UNSOLVABLE, reason=reason)
    found = search_known(Task(state, goal, elapsed), budget)
    try:
        if found.verdict is Verdict.UNSOLVABLE:
            for fact in relevant_unknowns(state, goal, budget):
                return Found(Verdict.NOT_FOUND, reason=f"no plan while {show(fact)} is unknown")
    except OutOfTimeError:
        return OUT_OF_TIME
    return found


def search_known(task: Task, budget: Budget) -> Found:
    """As `search`, but UNSOLVABLE says only that what is known allows no plan."""
    return solved(()) if truth(task.goal, task.state) else search_closed(closed(task), budget)


def search_closed(task: Task, budget: Budget) -> Found:
    """As `search`, for a task in which unknown may be read as false."""
    found = _first_steps(task, budget)
    return solved(with_substitutes(found.steps, task, budget)) if found.solved else found


def _first_steps(task: Task, budget: Budget) -> Found:
    if plain := without_durations(task):
        found = _first_steps(plain, budget.share(fraction=0.5))
        if found.solved and achieves(found.calls, task):
            return solved(scheduled(found.calls, task))
    goals = list(dict.fromkeys(literals(task.goal, task.state.model)))
    conflicts = Conflicts(task.state)
    if reason := refusal(goals, task.state, conflicts):
        return Found(Verdict.UNSOLVABLE, reason=reason)
    agenda = Agenda(goals, task.state, conflicts)
    if agenda.is_ordered and not task.coming:
        with suppress(OutOfTimeError):
            calls = agenda.follow(task.goal, budget.share(fraction=0.7))
            if calls is not None:
                return solved(scheduled(without_detours(calls, task, budget), task))
    found = without_bystanders(task, budget) or first_plan(
        task, budget.share(_SECONDS_OF_ONE_STRATEGY, 0.6), Strategy.LANDMARKS
    )
    if found.verdict in (Verdict.TIMEOUT, Verdict.NOT_FOUND):
        found = first_plan(task, budget, Strategy.PORTFOLIO)
    if not found.solved:
        return found
    steps = tidied(found.steps, task, budget)
    if len(steps) > _FEW_STEPS and len(task.state.values) <= _FEW_FACTS:
        second = first_plan(task, budget.share(_SECONDS_FOR_A_SECOND_TRY, 0.5), Strategy.GREEDY)
        if second.solved and second.steps != found.steps:
            steps = min(steps, tidied(second.steps, task, budget), key=lambda s: cost(s, task))
    return solved(steps)
