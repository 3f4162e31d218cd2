"""Plans one part of a plan again, with an eye on what the rest needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from bdi_agent.events.planning import PlanRequest
from bdi_agent.model.evaluator import truth
from bdi_agent.model.formulas import TRUE, Formula, conjunction
from bdi_agent.model.methods import Network
from bdi_agent.model.plans import Node, Plan, Point, node_at, start_of
from bdi_agent.model.plans.projection import Flaw, find_flaw
from bdi_agent.model.plans.splicing import points_around, replaced
from bdi_agent.model.state import State
from bdi_agent.planning.budget import Budget
from bdi_agent.planning.hierarchy.agenda import Progress
from bdi_agent.planning.hierarchy.job import Job, MayPostpone, always
from bdi_agent.planning.hierarchy.library import library_of
from bdi_agent.planning.hierarchy.portfolio import PATIENCE, Portfolio
from bdi_agent.planning.hierarchy.summaries import types_of
from bdi_agent.planning.hierarchy.surgery import needs_of, state_before, with_goals_open

_MOST_CANDIDATES = 8


class Draft(NamedTuple):
    plan: Plan
    flaw: Flaw | None

    @property
    def unsound(self) -> int:
        """How many points lie at or beyond the flaw."""
        timeline = self.plan.timeline
        return 0 if self.flaw is None else len(timeline) - timeline.index(self.flaw.point)


@dataclass
class Replanner:
    request: PlanRequest
    state: State
    budget: Budget
    may_postpone: MayPostpone = always
    protects_goals: bool = True
    """Whether to leave what the steps for later goals need, rather than plan those again."""
    choices: int = 0
    """How much search `redo` has cost so far."""

    def judge(self, plan: Plan) -> Draft:
        self.budget.check()
        return Draft(plan, find_flaw(plan, self.state, self.request.running))

    def next_id(self, plan: Plan) -> int:
        return max(self.request.first_id, max(plan.by_id) + 1)

    def job(self, plan: Plan, point: Point, network: Network, goal: Formula = TRUE) -> Job:
        """For a network that is to start at this point of the plan."""
        state = state_before(plan, point, self.state, self.request.running)
        elapsed = self.request.elapsed + plan.by_id[node_at(point)].start - _start_time(plan)
        return Job(network, goal, state, self.budget, elapsed, self.may_postpone)

    def considerate_job(self, plan: Plan, siblings: Sequence[Node], network: Network) -> Job:
        """For a network in place of these nodes, which must leave what later steps need.

        What is false and beyond the network's reach is another flaw, and is left out.
        """
        job = self.job(plan, start_of(siblings[0].id), network)
        summaries, types = library_of(self.state.model).summaries, types_of(network.parameters)
        changes = summaries.all_changes(network.subtasks)
        later = points_around(plan, siblings)[1]
        if not self.protects_goals:
            plan, later = with_goals_open(plan, later)
        needs = (
            need
            for need in needs_of(plan, later, self.state.model)
            if not summaries.is_static(need)
            and (truth(need, job.state) or summaries.may_bring_about(changes, need, types))
        )
        return job.with_goal(conjunction(needs))

    def redo(self, plan: Plan, siblings: Sequence[Node], network: Network) -> Draft | None:
        """With moderate effort, the replacement that leaves the plan sound for longest."""
        job = self.considerate_job(plan, siblings, network)
        draft = self._best(plan, siblings, job)
        if draft is None and job.goal != TRUE:
            return self._best(plan, siblings, job.with_goal(TRUE))
        return draft

    def _best(self, plan: Plan, siblings: Sequence[Node], job: Job) -> Draft | None:
        portfolio, first_id = Portfolio(job), self.next_id(plan)

        def judged(solution: Progress) -> Draft:
            return self.judge(replaced(plan, siblings, portfolio.plan(solution, first_id)))

        best: tuple[Draft, Progress] | None = None
        for solution in islice(portfolio.solutions(PATIENCE), _MOST_CANDIDATES):
            draft = judged(solution)
            if best is None or draft.unsound < best[0].unsound:
                best = draft, solution
            if draft.flaw is None:
                break
        self.choices += portfolio.choices
        if best is None:
            return None
        shorter = portfolio.shortened(best[1], PATIENCE // 8)
        if shorter is best[1]:
            return best[0]
        return min(judged(shorter), best[0], key=lambda draft: draft.unsound)


def _start_time(plan: Plan) -> float:
    return min((step.start for step in plan.steps), default=0.0)
