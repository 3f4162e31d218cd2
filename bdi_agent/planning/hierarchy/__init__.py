"""Hierarchical planning: methods for tasks and goals, postponed detail, and repair by task."""

from dataclasses import replace

from bdi_agent.events.planning import PlanAnswer, PlanRequest, Purpose, Verdict
from bdi_agent.model.formulas import conjuncts
from bdi_agent.model.plans import Kind
from bdi_agent.model.state import State
from bdi_agent.planning.budget import Budget, OutOfTimeError
from bdi_agent.planning.hierarchy.afresh import plan_afresh
from bdi_agent.planning.hierarchy.improvement import improve
from bdi_agent.planning.hierarchy.library import library_of
from bdi_agent.planning.hierarchy.portfolio import collector_paused
from bdi_agent.planning.hierarchy.refinement import refine
from bdi_agent.planning.hierarchy.repair import repair
from bdi_agent.planning.hierarchy.replanning import Replanner
from bdi_agent.planning.hierarchy.surgery import continuing
from bdi_agent.planning.steps import OUT_OF_TIME


def is_hierarchical(request: PlanRequest) -> bool:
    """Whether tasks are asked for or left, or some method achieves a part of the goal."""
    if request.tasks.subtasks:
        return True
    if any(n.method or (n.call and n.kind is not Kind.ACTION) for n in request.old_plan.nodes):
        return True
    if all(method.task for method in request.model.methods):
        return False
    return any(map(library_of(request.model).matching, conjuncts(request.goal)))


def decompose(request: PlanRequest, state: State, budget: Budget) -> PlanAnswer:
    """Answer a hierarchical request. The state is left as it is."""
    # Freeing what a long search has built takes time too.
    budget = budget.share(fraction=0.9)
    with collector_paused():
        try:
            if request.purpose is Purpose.FIRST or not request.old_plan.nodes:
                return plan_afresh(request, state, budget)
            return _revise(Replanner(request, state, budget))
        except OutOfTimeError:
            return PlanAnswer(request.id, Verdict.TIMEOUT, reason=OUT_OF_TIME.reason)


def _revise(planner: Replanner) -> PlanAnswer:
    request = planner.request
    if request.purpose is Purpose.IMPROVE:
        return improve(planner)
    answer = (
        refine(planner) if request.purpose is Purpose.REFINE else repair(planner, request.old_plan)
    )
    under_way = [node for node in request.old_plan.actions if node.id in request.running]
    return replace(answer, plan=continuing(answer.plan, under_way))
