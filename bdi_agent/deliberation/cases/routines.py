"""A plan that keeps working in the same circumstances is used again without search."""

from dataclasses import replace

from bdi_agent.deliberation.cases.branches import grafted
from bdi_agent.deliberation.cases.case import Branch, Case
from bdi_agent.deliberation.cases.circumstances import Setting, are_within, definitions_of, widened
from bdi_agent.deliberation.cases.pursuit import Pursuit
from bdi_agent.deliberation.cases.recall import Recollection
from bdi_agent.events.cases import CaseKind
from bdi_agent.events.planning import PlanRequest
from bdi_agent.model.formulas import TRUE
from bdi_agent.model.plans import Plan


def recall_routine(pursuit: Pursuit) -> Recollection | None:
    memory, means = pursuit.mind.cases, pursuit.means
    known = [c for c in memory.under(CaseKind.ROUTINE, pursuit.goal) if not memory.is_on_trial(c)]
    if not known:
        return None
    state, goal = means.situation()
    today = pursuit.setting(state, goal).circumstances()
    for case in known:
        nodes = case.branch.plan.nodes
        if are_within(today, case.circumstances):
            whole = grafted(case.branch.plan, nodes[0], case.branch, {}, means.next_id)
            if whole and isinstance(plan := means.fitted(whole, state, goal), Plan):
                words = f"the routine of case {case.id}, which has worked {case.worked} times"
                return Recollection(case, plan, words)
    return None


def practise(pursuit: Pursuit, request: PlanRequest, plan: Plan) -> Case | None:
    """The plan has worked for this request. Returns the case if that has made it a routine."""
    memory, today = pursuit.mind.cases, Setting.of(request).circumstances()
    bare = Plan((plan.nodes[0]._replace(formula=TRUE), *plan.nodes[1:]), plan.timeline)
    definitions = definitions_of(plan.nodes, pursuit.mind.model)
    case = Case(0, CaseKind.ROUTINE, pursuit.goal, Branch(plan=bare), definitions, today, worked=1)
    earlier = memory.like(case)
    if earlier and [*map(str, earlier.branch.plan.steps)] == [*map(str, plan.steps)]:
        circumstances = widened(earlier.circumstances, today)
        case = replace(earlier, circumstances=circumstances, worked=earlier.worked + 1)
    elif earlier:
        case = replace(case, id=earlier.id)
    case = memory.keep(case)
    return case if case.worked == memory.settings.routine_after else None
