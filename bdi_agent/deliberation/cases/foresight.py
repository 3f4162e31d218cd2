"""Forestalls costly failures before a pursuit begins: it checks, prevents, or goes round."""

import math
from dataclasses import replace
from typing import NamedTuple

from bdi_agent.deliberation.cases.case import Case, Guard
from bdi_agent.deliberation.cases.checks import check_of
from bdi_agent.deliberation.cases.memory import GUARDED
from bdi_agent.deliberation.cases.pursuit import Pursuit
from bdi_agent.deliberation.recovery.precautions import Firmness, Precaution
from bdi_agent.events.goals import Happening
from bdi_agent.events.planning import PlanAnswer, Verdict
from bdi_agent.model.facts import Assignment, show
from bdi_agent.model.formulas import Formula, conjunction, literal
from bdi_agent.model.methods import Network, Subtask
from bdi_agent.model.plans import Plan
from bdi_agent.model.plans.cost import plan_cost

# A guard holds for so many missions, and for longer each time that the failure proves to recur.
_FIRST_TERM = 2
_TERM_FACTOR = 4
_LONGEST_TERM = 64
# The robot already has a plan, and stands still while another is sought.
_SECONDS_FOR_ANOTHER_PLAN = 1.0


def renewed(guard: Guard, now: float) -> Guard:
    term = min(guard.term * _TERM_FACTOR or _FIRST_TERM, _LONGEST_TERM)
    return guard._replace(left=term, term=term, since=now)


class _Attempt(NamedTuple):
    case: Case
    fallback: Plan
    request: int
    precaution: Precaution | None


class Foresight:
    def __init__(self, pursuit: Pursuit) -> None:
        self.checked: set[int] = set()
        self.is_checking = False
        """The plan in hand only finds something out."""
        self.has_intervened = False
        self._pursuit, self._memory = pursuit, pursuit.mind.cases
        self._settled: set[int] = set()
        self._attempt: _Attempt | None = None

    def review(self, plan: Plan) -> Plan | None:
        """The plan to follow in place of a first one; None while the planner seeks another."""
        self.is_checking, now = False, self._pursuit.mind.now
        for case in self._memory.under(*GUARDED):
            if case.id in self._settled or not self._memory.is_guarded(case, now):
                continue
            if self._is_at_hand(case):
                if case.id in self.checked:
                    case = self._memory.keep(replace(case, guard=renewed(case.guard, now)))
                self._settled.add(case.id)
                if case.guard.prevents and _takes_the_repair(plan, case):
                    self._prevent(case, plan)
                    return None
            elif case.id not in self.checked and _is_exposed(plan, case):
                if check := self._check(case):
                    return check
                self._settled.add(case.id)
                if case.guard.avoids:
                    self._avoid(case, plan)
                    return None
        return plan

    def awaits(self, request: int) -> bool:
        return self._attempt is not None and self._attempt.request == request

    def abandon(self) -> None:
        """The question was withdrawn, and is to be put again."""
        if attempt := self._attempt:
            self._settled.discard(attempt.case.id)
            self._give_up(attempt)

    def choose(self, answer: PlanAnswer) -> Plan | None:
        """The planner's other plan, if it is worth what it costs more; or else the first."""
        assert self._attempt
        attempt, means = self._attempt, self._pursuit.means
        state, goal = means.situation()
        other = means.fitted(answer.plan, state, goal) if answer.verdict is Verdict.SOLVED else None
        if isinstance(other, Plan) and self._is_worth_it(other, attempt):
            self._attempt = None
            goes_round = f"goes round {show(attempt.case.occasion.step)}"
            self._tell(attempt.case, goes_round if attempt.precaution else "sees to that first")
            return other
        self._give_up(attempt)
        first = means.fitted(attempt.fallback, *means.situation())
        return first if isinstance(first, Plan) else None

    def _is_at_hand(self, case: Case) -> bool:
        """Whether it is already believed to be as it was when the plan failed."""
        state = self._pursuit.mind.beliefs.state
        return any(state.get(fact) == value for fact, value in case.occasion.facts)

    def _check(self, case: Case) -> Plan | None:
        means = self._pursuit.means
        for fact, _ in case.occasion.facts if case.guard.checks else ():
            state, goal = means.situation()
            draft = check_of(fact, state, goal, means.tasks, means.next_id)
            # A move has to be taken back as well.
            if draft and 2 * len(draft.actions) - 1 < case.guard.worth:
                plan = means.fitted(draft, state, goal)
                if isinstance(plan, Plan):
                    self.checked.add(case.id)
                    self.is_checking = self.has_intervened = True
                    self._tell(self._spend(case), f"checks {show(fact)} first")
                    return plan
        return None

    def _avoid(self, case: Case, plan: Plan) -> None:
        reason, restraint = f"case {case.id}", case.lesson.restraint
        subject = show(case.occasion.step)
        precaution = Precaution(subject, case.cause, reason, Firmness.WARY, restraint, math.inf)
        self._pursuit.means.foreseen.append(precaution)
        self._ask(self._spend(case), plan, self._pursuit.means.tasks, precaution)

    def _prevent(self, case: Case, plan: Plan) -> None:
        tasks = self._pursuit.means.tasks
        first = Subtask(goal=_remedy(case.occasion.facts))
        later = ((before + 1, after + 1) for before, after in tasks.orderings)
        orderings = (*((0, at + 1) for at in range(len(tasks.subtasks))), *later)
        self._ask(
            case, plan, replace(tasks, subtasks=(first, *tasks.subtasks), orderings=orderings)
        )

    def _ask(
        self, case: Case, plan: Plan, tasks: Network, precaution: Precaution | None = None
    ) -> None:
        request = self._pursuit.means.ask_for_another(tasks, _SECONDS_FOR_ANOTHER_PLAN)
        self._attempt, self.has_intervened = _Attempt(case, plan, request, precaution), True

    def _is_worth_it(self, other: Plan, attempt: _Attempt) -> bool:
        first, case, mind = attempt.fallback, attempt.case, self._pursuit.mind
        if other.is_open > first.is_open or (
            not attempt.precaution and _takes_the_repair(other, case)
        ):
            return False
        state = mind.present(mind.model)
        ours, theirs = plan_cost(other, state), plan_cost(first, state)
        more = len(other.actions) - len(first.actions)
        return ((ours / theirs - 1) * len(first.actions) if theirs > 0 else more) < case.guard.worth

    def _give_up(self, attempt: _Attempt) -> None:
        self._attempt = None
        if attempt.precaution:
            self._pursuit.means.foreseen.remove(attempt.precaution)

    def _spend(self, case: Case) -> Case:
        return self._memory.keep(replace(case, guard=case.guard._replace(left=case.guard.left - 1)))

    def _tell(self, case: Case, deed: str) -> None:
        text = f"{case.occasion} cost {case.cost:.0f} s in case {case.id}, so it {deed}"
        self._pursuit.owner.tell(Happening.ANTICIPATING, text)


def _is_exposed(plan: Plan, case: Case) -> bool:
    step = case.occasion.step
    return any(node.call == step for node in plan.nodes)


def _takes_the_repair(plan: Plan, case: Case) -> bool:
    """Whether it does again what brought the penalty."""
    calls = [node.call for node in case.branch.plan.actions]
    planned = {node.call for node in plan.actions}
    return bool(calls) and calls[-1] in planned and case.occasion.step not in planned


def _remedy(facts: tuple[Assignment, ...]) -> Formula:
    return conjunction(literal(fact, not value) for fact, value in facts if isinstance(value, bool))
