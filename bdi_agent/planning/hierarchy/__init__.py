"""Hierarchical planning: methods for tasks and goals, postponed detail, and repair by task."""

from dataclasses import replace

from bdi_agent.events.planning import PlanAnswer, PlanRequest, Purpose, Verdict
from bdi_agent.model.evaluator import truth
from bdi_agent.model.formulas import conjuncts
from bdi_agent.model.plans import Kind, Node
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
            return _revise(request, state, budget)
        except OutOfTimeError as error:
            return PlanAnswer(request.id, Verdict.TIMEOUT, reason=str(error) or OUT_OF_TIME.reason)


def _revise(request: PlanRequest, state: State, budget: Budget) -> PlanAnswer:
    running = (request.old_plan.by_id.get(node) for node in request.running)
    under_way = [node for node in running if node and _can_go_on(node, state)]
    planner = Replanner(replace(request, running=tuple(n.id for n in under_way)), state, budget)
    if request.purpose is Purpose.IMPROVE:
        return improve(planner)
    if request.purpose is Purpose.REFINE:
        answer = refine(planner)
    else:
        answer = repair(planner, request.old_plan)
    return replace(answer, plan=continuing(answer.plan, under_way))


def _can_go_on(step: Node, state: State) -> bool:
    """A plain action needs its precondition until it ends."""
    action = state.model.actions[step.call[0]]
    return action.durative or bool(truth(action.precondition, state, action.bind(step.call)))
