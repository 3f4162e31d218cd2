"""Plans a postponed subgoal when its time comes, and checks the result against later steps."""

from contextlib import suppress
from dataclasses import replace

from bdi_agent.events.planning import PlanAnswer, Verdict
from bdi_agent.model.plans import Kind, Node, Plan, start_of
from bdi_agent.model.plans.projection import Flaw
from bdi_agent.model.plans.splicing import points_around, replaced
from bdi_agent.planning.budget import OutOfTimeError
from bdi_agent.planning.hierarchy.afresh import answer
from bdi_agent.planning.hierarchy.remains import network_of
from bdi_agent.planning.hierarchy.repair import mended_by_methods, repair
from bdi_agent.planning.hierarchy.replanning import Draft, Replanner
from bdi_agent.planning.hierarchy.surgery import enclosing, subject_of, with_goals_open


def refine(planner: Replanner) -> PlanAnswer:
    request = planner.request
    plan = request.old_plan
    node = plan.by_id.get(request.subgoal)
    if node is None or node.kind is not Kind.SUBGOAL:
        return repair(planner, plan)
    # To postpone one of these again before acting would go round in a circle.
    in_hand = set(map(subject_of, enclosing(plan, node)))
    planner = replace(planner, may_postpone=lambda subject, acted: acted or subject not in in_hand)
    # So would assuming, in a repair, what has just turned out badly.
    wary = replace(
        planner, may_postpone=lambda subject, acted: acted and subject != subject_of(node)
    )

    network = network_of(plan, [node])
    # A later goal is achieved in its turn; to protect it would bring its work forward.
    with suppress(OutOfTimeError):
        budget = planner.budget.share(fraction=0.4)
        free = replace(planner, budget=budget, protects_goals=False)
        if _has_later_goal(plan, node) and (first := free.redo(plan, [node], network)):
            if first.flaw is None:
                return PlanAnswer(request.id, Verdict.SOLVED, first.plan)
            if (mended := mended_by_methods(replace(wary, budget=budget), first)).nodes:
                return PlanAnswer(request.id, Verdict.SOLVED, mended)
    draft: Draft | None = None
    with suppress(OutOfTimeError):
        hurried = replace(planner, budget=planner.budget.share(fraction=0.5))
        draft = hurried.redo(plan, [node], network)
    if draft is None:
        job = planner.job(plan, start_of(node.id), network)
        alone = answer(job, request.id, planner.next_id(plan))
        if alone.verdict is not Verdict.SOLVED:
            other = repair(wary, plan, Flaw(start_of(node.id), alone.reason))
            return other if other.verdict is Verdict.SOLVED else replace(other, reason=alone.reason)
        draft = planner.judge(replaced(plan, [node], alone.plan))
    if draft.flaw is None:
        return PlanAnswer(request.id, Verdict.SOLVED, draft.plan)
    return repair(wary, draft.plan)


def _has_later_goal(plan: Plan, node: Node) -> bool:
    later = points_around(plan, [node])[1]
    return with_goals_open(plan, later)[0].nodes != plan.nodes
