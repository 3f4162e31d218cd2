"""Planning as a function from a request to an answer."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bdi_agent.events.planning import PlanAnswer, PlanRequest, Purpose, Verdict
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import conjunction
from bdi_agent.model.plans import NO_PLAN, Plan
from bdi_agent.model.plans.cost import plan_cost
from bdi_agent.model.plans.projection import expectations, project
from bdi_agent.model.state import State
from bdi_agent.planning.analysis.refusal import contradiction, illegality
from bdi_agent.planning.assembly import assemble
from bdi_agent.planning.budget import Budget, OutOfTimeError
from bdi_agent.planning.diagnosis import diagnose, unmet_goals
from bdi_agent.planning.prospects import with_prospects
from bdi_agent.planning.repair import repair
from bdi_agent.planning.sequences import is_cheaper
from bdi_agent.planning.shortening.detours import tidied
from bdi_agent.planning.shortening.improvement import improve
from bdi_agent.planning.shortening.optimum import cheapest_in_time
from bdi_agent.planning.sparing import sparing
from bdi_agent.planning.steps import NO_PROOF, NO_SEQUENCE, OUT_OF_TIME, Step, Task
from bdi_agent.planning.unknowns.closed_world import closed
from bdi_agent.planning.unknowns.futility import futility, unknowable
from bdi_agent.planning.unknowns.guessing import guess, improve_on_guess
from bdi_agent.planning.unknowns.sensing import can_sense, inquire, only_inquires

# While there is something to find out, a search on what is known may be hopeless.
_SECONDS_BEFORE_SENSING = 1.0
_SECONDS_FOR_DIAGNOSIS = 1.0
_SECONDS_TO_FORESEE_FUTILITY = 0.2
# A robot starts on its first plan at once, and a drive the wrong way is dear to take back.
_SECONDS_FOR_A_CHEAPER_START = 0.03
_REFUSALS = (Verdict.UNSOLVABLE, Verdict.NOT_FOUND)


def solve(request: PlanRequest, cancelled: threading.Event | None = None) -> PlanAnswer:
    """Every plan that it returns has been validated. Once cancelled, it soon returns."""
    budget = Budget(request.timeout, cancelled)
    state = State(request.model, request.state)
    try:
        answer = _answer(request, state, budget)
        if answer.verdict is Verdict.SOLVED and request.spare:
            answer = sparing(answer, request, budget, lambda r: _answer(r, state.copy(), budget))
        elif answer.verdict in _REFUSALS and request.purpose is not Purpose.IMPROVE:
            answer = with_prospects(answer, request, budget.share(_SECONDS_FOR_DIAGNOSIS))
        # This uses the state up, which saves copying it.
        if answer.verdict is Verdict.SOLVED and (
            flaw := project(answer.plan, state, request.running)
        ):
            return _no_plan(request, f"the plan that was found does not work: {flaw.reason}")
    except OutOfTimeError:
        return PlanAnswer(request.id, Verdict.TIMEOUT, reason=OUT_OF_TIME.reason)
    except (MemoryError, RecursionError):
        return _no_plan(request, "the problem is too large or too deeply nested")
    except Exception as error:  # A fault of ours must end one goal, not the agent.
        return _no_plan(request, f"the planner failed: {error!r}")
    return answer


def _answer(request: PlanRequest, state: State, budget: Budget) -> PlanAnswer:
    if reason := contradiction(request.goal, state):
        return PlanAnswer(request.id, Verdict.UNSOLVABLE, reason=reason)
    by_methods = _by_methods(request, state)
    by_search = _cheaper if request.purpose is Purpose.IMPROVE else _working
    planner = by_methods or partial(by_search, request, state)
    if request.purpose is Purpose.IMPROVE:
        return planner(budget)
    curious = can_sense(state)
    answer = planner(budget.share(_SECONDS_BEFORE_SENSING, 0.25) if curious else budget)
    if answer.verdict is Verdict.SOLVED:
        return answer
    if curious and not by_methods and (settled := _before_inquiring(request, state, budget)):
        return settled
    inquiry = inquire(request, state, budget)
    if inquiry.plan is not None:
        return PlanAnswer(request.id, Verdict.SOLVED, inquiry.plan)
    if curious and answer.verdict is Verdict.TIMEOUT:
        answer = planner(budget)
    if answer.verdict in (Verdict.SOLVED, Verdict.TIMEOUT):
        return answer
    if inquiry.nearest is not None:
        return _no_plan(request, unknowable(inquiry.nearest, state.model))
    task = Task(state, request.goal, request.elapsed)
    if answer.reason == NO_PROOF.reason and (unmet := unmet_goals(task)):
        return replace(answer, reason=f"{conjunction(unmet)} was not reached: {answer.reason}")
    if answer.reason == NO_SEQUENCE.reason:
        reason = diagnose(task, budget.share(_SECONDS_FOR_DIAGNOSIS))
        return replace(answer, reason=reason or answer.reason)
    return answer


def _by_methods(request: PlanRequest, state: State) -> Callable[[Budget], PlanAnswer] | None:
    if request.model.methods or request.tasks.subtasks:
        # Most domains have no methods, and need not wait for this import.
        from bdi_agent.planning.hierarchy import decompose, is_hierarchical

        asked = request
        if only_inquires(request) and request.purpose is not Purpose.IMPROVE:
            asked = replace(request, purpose=Purpose.FIRST, old_plan=NO_PLAN, running=(), subgoal=0)
        if is_hierarchical(asked):
            return partial(decompose, asked, state)
    return None


def _working(request: PlanRequest, state: State, budget: Budget) -> PlanAnswer:
    """Repairs the old plan. With none, or one that was only to find out, that is to plan afresh."""
    steps: Sequence[Step] = ()
    if not truth(request.goal, state):
        old = [] if request.old_plan.is_open else [n.call for n in request.old_plan.actions]
        task = closed(Task(state, request.goal, request.elapsed))
        found = repair(old, _running(request) if old else (), task, budget)
        if not found.solved:
            return PlanAnswer(request.id, found.verdict, reason=found.reason)
        steps = found.steps
        if not old and len(steps) > 1 and state.model.metric is not None and state.model.settings:
            other, _ = cheapest_in_time(task, budget.share(_SECONDS_FOR_A_CHEAPER_START, 0.5))
            if other.solved and is_cheaper(other.steps, steps, task):
                steps = tidied(other.steps, task, budget)
    return PlanAnswer(request.id, Verdict.SOLVED, _assembled(steps, request, state))


def _before_inquiring(request: PlanRequest, state: State, budget: Budget) -> PlanAnswer | None:
    """A plan on assumptions, or why it is no use to look."""
    if reason := illegality(request.goal, state):
        return PlanAnswer(request.id, Verdict.UNSOLVABLE, reason=reason)
    task, found = Task(state, request.goal, request.elapsed), None
    if request.likelihoods:
        with suppress(OutOfTimeError):
            likelihoods = dict(request.likelihoods)
            found = guess(task, likelihoods, _running(request), budget.share(fraction=0.6))
    found = found or futility(task, budget.share(_SECONDS_TO_FORESEE_FUTILITY, 0.25))
    if found is None:
        return None
    plan = _assembled(found.steps, request, state) if found.solved else NO_PLAN
    return PlanAnswer(request.id, found.verdict, plan, found.reason)


def _cheaper(request: PlanRequest, state: State, budget: Budget) -> PlanAnswer:
    old = request.old_plan
    if old.actions and not old.is_open:
        began = min(node.start for node in old.steps)
        steps = [
            Step(node.call, node.start - began, node.duration, tuple(expectations(node, state)))
            for node in old.actions
        ]
        task = Task(state, request.goal, request.elapsed)
        if any(step.expected for step in steps):
            better = improve_on_guess(steps, _running(request), task, budget)
        else:
            better = improve(steps, _running(request), closed(task), budget)
        if better is not None:
            plan = _assembled(better, request, state)
            if plan_cost(plan, state) < plan_cost(old, state):
                return PlanAnswer(request.id, Verdict.SOLVED, plan)
    return _no_plan(request, "no cheaper plan was found")


def _running(request: PlanRequest) -> list[Fact]:
    return [node.call for node in request.old_plan.actions if node.id in request.running]


def _assembled(steps: Sequence[Step], request: PlanRequest, state: State) -> Plan:
    return assemble(steps, request.goal, state, request.elapsed, request)


def _no_plan(request: PlanRequest, reason: str) -> PlanAnswer:
    return PlanAnswer(request.id, Verdict.NOT_FOUND, reason=reason)
