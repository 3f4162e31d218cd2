"""Plans tasks and goals from nothing."""

from dataclasses import replace
from math import inf

from bdi_agent.events.planning import PlanAnswer, PlanRequest, Verdict
from bdi_agent.model.formulas import Formula, conjuncts
from bdi_agent.model.methods import Network, Subtask
from bdi_agent.model.state import State
from bdi_agent.planning.budget import Budget, OutOfTimeError
from bdi_agent.planning.hierarchy.explanation import explain, plainly_impossible, stuck_at
from bdi_agent.planning.hierarchy.hopeless import hopeless_task
from bdi_agent.planning.hierarchy.job import Job
from bdi_agent.planning.hierarchy.library import library_of
from bdi_agent.planning.hierarchy.portfolio import PATIENCE, Portfolio


def plan_afresh(request: PlanRequest, state: State, budget: Budget) -> PlanAnswer:
    """As in HDDL, the tasks alone must reach the goal, unless there are methods for it."""
    network, goal = request.tasks, request.goal
    if not network.subtasks or any(map(library_of(state.model).matching, conjuncts(goal))):
        network = followed_by(network, goal)
    return answer(Job(network, goal, state, budget, request.elapsed), request.id, request.first_id)


def followed_by(network: Network, goal: Formula) -> Network:
    """The network with a last step that achieves the goal, unless it has that already."""
    last, closing = len(network.subtasks), Subtask(goal=goal)
    if not conjuncts(goal) or network.subtasks[-1:] == (closing,):
        return network
    followed = {first for first, _ in network.orderings}
    orderings = tuple((at, last) for at in range(last) if at not in followed)
    return replace(
        network, subtasks=(*network.subtasks, closing), orderings=network.orderings + orderings
    )


def answer(job: Job, answer_id: int, first_id: int, patience: float = inf) -> PlanAnswer:
    proved = not job.state.model.timed and not _has_unknowns(job.state)
    reason = plainly_impossible(job)
    portfolio = Portfolio(job)
    if reason is None:
        try:
            solution = next(portfolio.solutions(min(patience, PATIENCE)), None)
            if solution is None and job.may_interleave and not portfolio.is_exhausted:
                # Interleaving need never end, so it could not show that a task is impossible.
                reason = hopeless_task(job)
            if solution is None and reason is None:
                solution = next(portfolio.solutions(patience, 2 * PATIENCE), None)
            if solution is None:
                job.budget.check()
        except OutOfTimeError:
            raise OutOfTimeError(stuck_at(job, portfolio.furthest)) from None
        if solution is not None:
            # A plan that came easily should not wait long for a shorter one.
            effort = min(max(portfolio.choices, PATIENCE // 8), PATIENCE // 2)
            best = portfolio.shortened(solution, effort)
            return PlanAnswer(answer_id, Verdict.SOLVED, portfolio.plan(best, first_id))
    if reason is None:
        reason = explain(job, *portfolio.dead_end())
        # Search offers only one of the ways to a goal, so what fails after it proves nothing.
        refuted = all(found.verdict is Verdict.UNSOLVABLE for found in job.searches.values())
        proved = proved and portfolio.is_exhausted and refuted and not job.has_assumed
    return PlanAnswer(answer_id, Verdict.UNSOLVABLE if proved else Verdict.NOT_FOUND, reason=reason)


def _has_unknowns(state: State) -> bool:
    model = state.model
    return bool(model.sensed) or any(value is None for value in state.values.values())
