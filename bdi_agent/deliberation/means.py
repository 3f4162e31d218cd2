"""Means-ends reasoning for one intention: asking the planner, and judging its answers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from bdi_agent.deliberation.adoption import Linker, fit
from bdi_agent.deliberation.course import Course
from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.owner import Owner
from bdi_agent.deliberation.question import Question
from bdi_agent.deliberation.recovery.doubts import Doubts
from bdi_agent.deliberation.recovery.precautions import Firmness, Precaution, against
from bdi_agent.deliberation.restrictions import restricted
from bdi_agent.deliberation.supervision import Supervisor
from bdi_agent.events.goals import Outcome
from bdi_agent.events.planning import PlanAnswer, PlanRequest, Purpose, Verdict
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact, Likelihood, Value
from bdi_agent.model.formulas import Formula, Quantified, as_assignment, conjunction, conjuncts
from bdi_agent.model.methods import Network
from bdi_agent.model.plans import NO_PLAN, Plan
from bdi_agent.model.plans.causality import link
from bdi_agent.model.plans.cost import is_better
from bdi_agent.model.plans.projection import Flaw, project
from bdi_agent.model.state import State

_OUTCOMES = {
    Verdict.UNSOLVABLE: Outcome.UNSOLVABLE,
    Verdict.NOT_FOUND: Outcome.FAILED,
    Verdict.TIMEOUT: Outcome.TIMEOUT,
}
# A search that precautions may have made hopeless gets only this part of the time.
_CAUTIOUS_SHARE = 0.25


class Prospect(Enum):
    """What could still let a goal that has failed succeed."""

    NONE = auto()
    SLIM = auto()
    """Only a change that nothing suggests will come."""
    WORLD = auto()
    """A change in a fact that is sensed, or a new object."""
    OTHER_GOALS = auto()
    """A change in what other goals keep."""


class Result(NamedTuple):
    outcome: Outcome
    reason: str
    prospect: Prospect = Prospect.NONE


class Means:
    def __init__(
        self, goal: Formula, tasks: Network, course: Course, owner: Owner, mind: Mind
    ) -> None:
        self.goal = goal
        self.tasks = tasks
        self.supervisor = Supervisor()
        self.doubts = Doubts(mind)
        self.question: Question | None = None
        self._course = course
        self._owner = owner
        self._mind = mind
        self.next_id = 1
        self._checked: tuple[object, Plan | Flaw] | None = None
        self._outdated_refusals = 0
        self._waived = 0
        """Precautions up to this firmness are set aside, since no plan heeds them."""
        self.heeded: list[Precaution] = []
        """By the last request. If that has no plan, the next one sets some aside."""
        self.foreseen: list[Precaution] = []
        """Taken for this pursuit alone, against failures that are remembered."""

    def precautions(self) -> list[Precaution]:
        in_force = *self._mind.precautions.in_force(self._mind.now), *self.foreseen
        return [precaution for precaution in in_force if precaution.firmness > self._waived]

    def heed_all(self) -> None:
        self._waived = 0

    def situation(self) -> tuple[State, Formula]:
        """The state to plan from, in the restricted model; and the goal with what must be kept."""
        mind = self._mind
        state = mind.present(mind.model)
        parts = conjuncts(self._owner.keep())
        keep = conjunction(part for part in parts if truth(part, state))
        restraints = tuple(precaution.restraint for precaution in self.precautions())
        # What is unknown cannot be required to hold, but no action need be allowed to break it.
        unsure = (as_assignment(part) for part in parts if truth(part, state) is None)
        literals = (each for each in unsure if each and isinstance(each[1], bool))
        restraints += tuple(against(fact, not value, mind.model) for fact, value in literals)
        model = restricted(mind.model, keep, self.supervisor.bans, restraints)
        state = state if model is mind.model else state.copy(model)
        state.restore(dict.fromkeys(self.doubts.standing()))
        return state, conjunction((self.goal, keep))

    def recheck(self) -> Plan | Flaw:
        """The rest of the plan, linked anew from the present beliefs."""
        (state, goal), course = self.situation(), self._course
        given = course.plan, {*course.passed}, [*course.running], goal, state.model, state.values
        # A second thought checks the same plan before it asks, on the answer, and to go on.
        if not self._checked or self._checked[0] != given:
            self._checked = given, link(_for_goal(course.rest(), goal), state, course.running)
        return self._checked[1]

    def flaw_if(self, supposed: Mapping[Fact, Value]) -> Flaw | None:
        """The first flaw that the rest of the plan would have with these values."""
        state, goal = self.situation()
        state.restore(supposed)
        return project(_for_goal(self._course.rest(), goal), state, self._course.running)

    def ask(self, purpose: Purpose, subgoal: int = 0, optional: bool = False) -> None:
        state, goal = self.situation()
        old_plan = NO_PLAN if purpose is Purpose.FIRST else _for_goal(self._course.rest(), goal)
        request = replace(self._request(purpose, state, goal, old_plan), subgoal=subgoal)
        self._send(Question(request, self._mind.now, optional))

    def ask_for_better(self) -> None:
        """While an action runs, look for a cheaper way to go on from its end."""
        state, goal = self.situation()
        if rest := self._course.after_running(state):
            request = self._request(Purpose.IMPROVE, state, goal, _for_goal(rest, goal))
            request = replace(request, timeout=state.model.limits.improving, running=())
            running = frozenset(self._course.running)
            self._send(Question(request, self._mind.now, optional=True, assumed_done=running))

    def ask_for_another(self, tasks: Network, seconds: float) -> int:
        """A first plan that the caller will judge. Returns the request's id."""
        request = self._request(Purpose.FIRST, *self.situation(), NO_PLAN)
        request = replace(request, tasks=tasks, timeout=min(seconds, request.timeout))
        self._send(Question(request, self._mind.now))
        return request.id

    def fitted(
        self,
        plan: Plan,
        state: State,
        goal: Formula,
        finished: Sequence[Fact] = (),
        link: Linker = link,
    ) -> Plan | Flaw:
        """The plan, linked from this situation, and going on from what the robot has done."""
        course, fresh_ids = self._course, count(max(self.next_id, max(plan.by_id) + 1))
        offered = _for_goal(plan, goal)
        linked = fit(offered, state, finished, course.kept, course.used_ids, fresh_ids, link)
        self.next_id = next(fresh_ids)
        return linked

    def withdraw(self) -> None:
        if self.question:
            self.question.withdraw(self._mind)
        self.question = None

    def judge(self, question: Question, answer: PlanAnswer) -> Plan | Result | None:
        """A plan to adopt, or the end of the pursuit, or nothing if there is more to ask."""
        self.question = None
        state, goal = self.situation()
        unchanged = state.values == dict(question.request.state)
        if question.unrestricted:
            return self._explained(answer)
        if answer.verdict is not Verdict.SOLVED:
            return None if question.optional else self._refusal(question, answer, unchanged)
        if self._is_a_needless_search(question, answer.plan):
            self._waived = Firmness.PATIENT
            return None
        plan, self._outdated_refusals = self.fitted(answer.plan, state, goal, question.finished), 0
        if isinstance(plan, Flaw):
            kept = (*self._course.kept,)
            as_asked = goal == question.request.goal and kept == question.request.running
            as_asked = as_asked and state.model == question.request.model
            faulty = unchanged and as_asked and not question.optional
            reason = f"the planner's plan does not work: {plan.reason}"
            return Result(Outcome.FAILED, reason, Prospect.SLIM) if faulty else None
        return None if question.optional and not self._is_better(plan, state) else plan

    def _is_a_needless_search(self, question: Question, plan: Plan) -> bool:
        """A short rest is better sat out than spent in looking for a way round that may not be."""
        request, retries = question.request, self._mind.model.diagnosis.retries
        if request.purpose is not Purpose.REPAIR or question.optional or not plan.is_open:
            return False
        rests = [p for p in self.heeded if p.firmness is Firmness.PATIENT]
        are_short = bool(rests) and all(rest.strikes <= retries for rest in rests)
        barred = (p.restraint.bars(step.call) for p in rests for step in request.old_plan.actions)
        return are_short and not request.old_plan.is_open and any(barred)

    def _is_better(self, plan: Plan, state: State) -> bool:
        rest = self.recheck()
        if isinstance(rest, Flaw):
            return True
        likelihoods = self._mind.beliefs.likelihoods
        return plan.is_open <= rest.is_open and is_better(plan, rest, state, likelihoods)

    def _refusal(self, question: Question, answer: PlanAnswer, unchanged: bool) -> Result | None:
        request, model = question.request, self._mind.model
        if self.supervisor.bans:
            # No other method will do, so those that have failed get another chance.
            self.supervisor.bans = ()
            return None
        if self.heeded:
            self._waived = min(precaution.firmness for precaution in self.heeded)
            return None
        if not unchanged and answer.verdict is not Verdict.TIMEOUT:
            self._outdated_refusals += 1
            if self._outdated_refusals < model.limits.failures:
                return None
        self._outdated_refusals = 0
        unhampered = request.goal == conjunction((self.goal,)) and request.model == model
        if unhampered or answer.verdict is Verdict.TIMEOUT:
            return _result_of(answer, self.goal)
        old_plan = _for_goal(request.old_plan, self.goal)
        free = replace(request, id=next(self._mind.numbers), model=model, goal=self.goal, spare=())
        self._send(Question(replace(free, old_plan=old_plan), self._mind.now, unrestricted=True))
        return None

    def _explained(self, unrestricted: PlanAnswer) -> Result:
        if unrestricted.verdict is not Verdict.SOLVED:
            return _result_of(unrestricted, self.goal)
        state = self._mind.present(self._mind.model)
        parts = conjuncts(self._owner.keep())
        kept = conjunction(part for part in parts if truth(part, state) is not False)
        reason = f"every plan would break what other goals keep: {kept}"
        return Result(Outcome.FAILED, reason, Prospect.OTHER_GOALS)

    def _request(self, purpose: Purpose, state: State, goal: Formula, old: Plan) -> PlanRequest:
        mind, self.heeded = self._mind, self.precautions()
        return PlanRequest(
            id=next(mind.numbers),
            model=state.model,
            state=state.assignments(),
            goal=goal,
            tasks=self.tasks,
            timeout=state.model.limits.planning * (_CAUTIOUS_SHARE if self.heeded else 1),
            purpose=purpose,
            old_plan=old,
            running=tuple(self._course.kept) if old.nodes else (),
            first_id=self.next_id,
            elapsed=mind.now - mind.beliefs.started,
            spare=tuple(self._owner.spare()),
            likelihoods=tuple(map(Likelihood._make, mind.beliefs.likelihoods.items())),
        )

    def _send(self, question: Question) -> None:
        self.question = question
        self._mind.outbox.append(question.request)


def _result_of(refusal: PlanAnswer, goal: Formula) -> Result:
    # A goal for any object of some kind can be met by one that has yet to turn up.
    any_will_do = any(isinstance(p, Quantified) and not p.universal for p in conjuncts(goal))
    prospect = Prospect.WORLD if refusal.blockers or any_will_do else Prospect.SLIM
    outcome = _OUTCOMES[refusal.verdict]
    return Result(outcome, refusal.reason, Prospect.NONE if refusal.contradictory else prospect)


def _for_goal(plan: Plan, goal: Formula) -> Plan:
    if not plan.nodes or plan.nodes[0].formula == goal:
        return plan
    return Plan((plan.nodes[0]._replace(formula=goal), *plan.nodes[1:]), plan.timeline)
