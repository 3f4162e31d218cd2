"""Looks for cheaper decompositions of the tasks that have not begun."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bdi_agent.events.planning import PlanAnswer, Verdict
from bdi_agent.model.evaluator import number
from bdi_agent.model.formulas import Number, conjuncts, free_variables
from bdi_agent.model.methods import NO_TASKS, Network
from bdi_agent.model.plans import Kind, Node, Plan, end_of, is_end, node_at, start_of
from bdi_agent.model.plans.cost import plan_cost
from bdi_agent.model.plans.projection import Moment, project
from bdi_agent.model.plans.splicing import replaced
from bdi_agent.model.state import State
from bdi_agent.planning.budget import OutOfTimeError
from bdi_agent.planning.hierarchy.afresh import followed_by
from bdi_agent.planning.hierarchy.library import Library, library_of
from bdi_agent.planning.hierarchy.portfolio import PATIENCE, Portfolio
from bdi_agent.planning.hierarchy.recipes import Foresight
from bdi_agent.planning.hierarchy.remains import begun, binding_of, network_of
from bdi_agent.planning.hierarchy.replanning import Replanner
from bdi_agent.planning.hierarchy.surgery import subject_of

_MOST_PARTS = 4
_TOLERANCE = 1e-9


def improve(planner: Replanner) -> PlanAnswer:
    request, state = planner.request, planner.state
    best = request.old_plan
    # What an open subgoal will cost is not known, so such plans cannot be compared.
    if all(node.kind is not Kind.SUBGOAL for node in best.nodes):
        planner = replace(planner, may_postpone=lambda subject, acted: False)
        cost, forgone = plan_cost(best, state), _utility_forgone(best, planner)
        with suppress(OutOfTimeError):
            for at in range(_MOST_PARTS):
                for plan in _alternatives(planner, best, at):
                    if (
                        planner.judge(plan).flaw is None
                        and (new_cost := plan_cost(plan, state)) < cost - _TOLERANCE
                        and _utility_forgone(plan, planner) <= forgone + _TOLERANCE
                    ):
                        best, cost = plan, new_cost
    if best is request.old_plan:
        return PlanAnswer(request.id, Verdict.NOT_FOUND, reason="no cheaper plan was found")
    return PlanAnswer(request.id, Verdict.SOLVED, best)


def _alternatives(planner: Replanner, plan: Plan, which: int) -> Iterator[Plan]:
    """The plan with ever cheaper versions of one part, until more effort brings no gain."""
    for siblings, network in _untouched_parts(planner, plan)[which : which + 1]:
        portfolio = Portfolio(planner.considerate_job(plan, siblings, network))
        previous, best = None, next(portfolio.solutions(4 * PATIENCE), None)
        patience = PATIENCE
        while best is not None and best is not previous:
            shorter = portfolio.shortened(best, patience)
            if previous is None or shorter is not best:
                yield replaced(plan, siblings, portfolio.plan(shorter, planner.next_id(plan)))
            previous, best, patience = best, shorter, 2 * patience


def _untouched_parts(planner: Replanner, plan: Plan) -> list[tuple[list[Node], Network]]:
    """For the root and each half-done task, the children that come after all that has begun."""
    request = planner.request
    under_way = begun(plan, library_of(request.model), request.running)
    position = {point: at for at, point in enumerate(plan.timeline)}
    parts = []
    for parent in (n for at, n in enumerate(plan.nodes) if not at or n.id in under_way):
        children = plan.children[parent.id]
        busy = max((position[end_of(c.id)] for c in children if c.id in under_way), default=0)
        rest = [child for child in children if position[start_of(child.id)] > busy]
        is_goal = not (parent.method or parent.call or (not parent.id and request.tasks.subtasks))
        if rest and is_goal and conjuncts(parent.formula):
            parts.append((rest, followed_by(NO_TASKS, parent.formula)))
        elif any(not child.is_step for child in rest):
            parts.append((rest, network_of(plan, rest)))
    return parts


def _utility_forgone(plan: Plan, planner: Replanner) -> float:
    """By how much the chosen methods fall short of the best for their tasks.

    A plain sum of utilities would favour whichever plan uses more methods.
    """
    library, state = library_of(planner.state.model), planner.state.copy()
    if not library.has_utilities:
        return 0.0
    moments: list[Moment] = []
    project(plan, state.copy(), planner.request.running, moments)
    forgone = 0.0
    for moment in moments:
        node = plan.by_id[node_at(moment.point)]
        if not is_end(moment.point) and node.method in library.recipes:
            forgone += _shortfall(plan, node, state, library)
        state.apply(moment.writes)
    return forgone


def _shortfall(plan: Plan, node: Node, state: State, library: Library) -> float:
    subject, recipe = subject_of(node), library.recipes[node.method]
    binding, utility = binding_of(plan, node, recipe) or {}, recipe.method.utility
    if not free_variables(utility) <= binding.keys():
        return 0.0
    rivals = (rival.method.utility for rival, _ in library.matching(subject))
    worths = [rival.value for rival in rivals if isinstance(rival, Number)]
    if option := next(library.options(subject, state, Foresight.INTERLEAVED), None):
        worths.append(option[0])
    own = number(utility, state, binding)
    return 0.0 if own is None else max([own, *worths]) - own
