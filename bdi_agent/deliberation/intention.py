"""A goal that the agent is committed to: plan, act, check, and plan again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from bdi_agent.beliefs.replica import Replica
from bdi_agent.deliberation.adoption import fit, resource_clash
from bdi_agent.deliberation.course import Course
from bdi_agent.deliberation.patience import FailureBudget
from bdi_agent.events.execution import Change, Command, Order, Progress, Report
from bdi_agent.events.goals import Conclusion, GoalState, GoalSummary, Happening, Notice, Outcome
from bdi_agent.events.planning import CancelPlanning, PlanAnswer, PlanRequest, Purpose, Verdict
from bdi_agent.model.causality import link
from bdi_agent.model.cost import plan_cost
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula
from bdi_agent.model.methods import Network
from bdi_agent.model.plans import ANY, NO_PLAN, Kind, Node, Plan
from bdi_agent.model.projection import Flaw
from bdi_agent.model.state import State
from bdi_agent.model.support import mentions

# Seconds past its own time limit after which a planner is taken to be gone.
_PLANNER_GRACE = 5.0
_OUTCOMES = {
    Verdict.UNSOLVABLE: Outcome.UNSOLVABLE,
    Verdict.NOT_FOUND: Outcome.FAILED,
    Verdict.TIMEOUT: Outcome.TIMEOUT,
}


@dataclass
class Mind:
    """What every intention shares."""

    beliefs: Replica = field(default_factory=Replica)
    now: float = 0.0
    outbox: list[object] = field(default_factory=list)
    request_ids: Iterator[int] = field(default_factory=lambda: count(1))


@dataclass
class _Question:
    """A request to the planner, and what has happened since."""

    request: PlanRequest
    asked_at: float
    finished: list[Fact] = field(default_factory=list)
    assumed_done: frozenset[int] = frozenset()
    answer: PlanAnswer | None = None


class Intention:
    """Changes its plan only while the executor holds, so the two never disagree on what ran."""

    def __init__(self, id: str, text: str, goal: Formula, tasks: Network, mind: Mind) -> None:
        self.id = id
        self.concluded = False
        self._text = text
        self._goal = goal
        self._tasks = tasks
        self._mind = mind
        self._state, self._reason = GoalState.WAITING, ""
        self._goal_facts = set(mentions(goal, mind.beliefs.state, {}))
        self._course = Course()
        self._budget = FailureBudget(mind.beliefs.state.model.limits.failures)
        self._doubt: str | None = "there is no plan yet"
        self._subgoal = 0
        self._question: _Question | None = None
        self._ending: Conclusion | None = None
        self._commands = 0
        self._last_order = Order.HOLD
        self._last_run = 0
        self._held = True
        self._next_id = 1
        self._had_work = False
        self._improvable = False

    @property
    def wake_at(self) -> float | None:
        question = self._question
        if question is None or question.answer or question.request.purpose is Purpose.IMPROVE:
            return None
        return question.asked_at + question.request.timeout + _PLANNER_GRACE

    def summary(self) -> GoalSummary:
        running = tuple(str(action.node) for action in self._course.running.values())
        steps = tuple(map(str, self._course.pending()))
        return GoalSummary(self.id, self._text, self._state, self._reason, running, steps)

    def wait(self, reason: str) -> None:
        if reason != self._reason:
            self._notify(GoalState.WAITING, Happening.WAITING, reason)

    def notice(self, changed: Sequence[Fact]) -> None:
        """Check changed beliefs against the goal and the rest of the plan."""
        if self._doubt is not None or self._ending:
            return
        facts = self._goal_facts
        if any(f in facts or (f[0], ANY) in facts for f in changed) and self._achieved():
            self._doubt = "the goal holds"
        else:
            self._doubt = self._course.threat(changed, self._mind.beliefs.state)

    def take_progress(self, progress: Progress) -> None:
        to_check: list[Fact] = []
        for report in progress.reports:
            if node := self._course.node(report.node):
                to_check += self._course.record(report, node)
                self._take_report(report, node)
        self._held = progress.held and progress.command >= self._last_run
        self.notice(to_check)
        if self._held and self._doubt is None:
            self._doubt = "the plan has stopped"

    def take_answer(self, answer: PlanAnswer) -> None:
        question = self._question
        if question is None or question.request.id != answer.id:
            return
        question.answer = answer
        if question.request.purpose is Purpose.IMPROVE and answer.verdict is not Verdict.SOLVED:
            self._question = None

    def end(self, outcome: Outcome, reason: str) -> None:
        """Give the goal up. Its conclusion follows once the robot has stopped."""
        if self._ending is None:
            self._ending = Conclusion(self.id, outcome, reason)
            self._withdraw_question()
            if self._commands:
                self._command(Order.STOP)
            self._held = self._held and not self._course.running
        if self._held and not self._course.running and not self.concluded:
            self.concluded = True
            self._mind.outbox.append(self._ending)

    def pursue(self) -> None:
        """Decide what to do next. Doing so again, with nothing new, changes nothing."""
        if self._ending:
            self.end(self._ending.outcome, self._ending.reason)
        elif self.wake_at is not None and self._mind.now >= self.wake_at:
            self.end(Outcome.TIMEOUT, "the planner did not answer")
        elif self._doubt is None and not (self._question and self._question.answer):
            self._seek_improvement()
        elif not self._held:
            if self._last_order is Order.RUN:
                self._command(Order.HOLD)
        elif self._achieved():
            self._succeed()
        elif self._budget.spent:
            self.end(Outcome.FAILED, f"gave up after repeated failures; {self._budget.last_reason}")
        else:
            self._find_means()

    def _take_report(self, report: Report, node: Node) -> None:
        if report.change is Change.REACHED:
            self._subgoal, self._doubt = node.id, f"{node.subject} is next"
        elif report.change is Change.FAILED:
            self._doubt = f"{node} failed: {report.reason}"
            if node.is_step:
                self._notify(self._state, Happening.FAILED, f"{node}: {report.reason}")
            self._budget.fail(node.call, self._doubt)
        elif node.kind is not Kind.ACTION:
            return
        elif report.change is Change.STARTED:
            self._notify(GoalState.ACTIVE, Happening.STARTED, str(node))
        elif report.change is Change.STOPPED:
            self._notify(self._state, Happening.STOPPED, f"{node}: {report.reason}")
        else:
            self._notify(self._state, Happening.DONE, str(node))
            open_ended = self._course.plan.is_open
            self._budget.succeed(node.call, None if open_ended else self._course.steps_left)
            if self._question and node.id not in self._question.assumed_done:
                self._question.finished.append(node.call)

    def _achieved(self) -> bool:
        beliefs = self._mind.beliefs.state
        if self._tasks.subtasks and not self._course.complete:
            return False
        if not truth(self._goal, beliefs):
            return False
        if flux := self._course.flux():
            beliefs = beliefs.copy()
            beliefs.restore(dict.fromkeys(flux))
        return bool(truth(self._goal, beliefs))

    def _succeed(self) -> None:
        if not self._had_work and not self._tasks.subtasks:
            self.end(Outcome.ALREADY_TRUE, "there was nothing to change")
        elif self._course.steps_left:
            self.end(Outcome.ACHIEVED, "it came true before the plan's end")
        else:
            self.end(Outcome.ACHIEVED, "the plan is complete")

    def _find_means(self) -> None:
        question = self._question
        if question and question.request.purpose is Purpose.IMPROVE:
            if question.answer and self._course.running and self._doubt is None:
                return  # A better plan takes over between actions.
            self._withdraw_question()
            if question.answer and self._take_if_cheaper(question, question.answer):
                return
        elif question:
            if question.answer is None:
                return
            self._question = None
            if self._settle(question, question.answer):
                return
        if self._course.plan is NO_PLAN:
            self._ask(Purpose.FIRST, Happening.PLANNING, self._text)
            return
        rest = link(self._course.rest(), self._present(), self._course.running)
        if isinstance(rest, Flaw):
            self._ask(Purpose.REPAIR, Happening.REPLANNING, rest.reason)
        elif self._subgoal in rest.by_id and self._subgoal:
            subgoal = rest.by_id[self._subgoal]
            self._ask(Purpose.REFINE, Happening.PLANNING, subgoal.subject)
        else:
            self._run(rest)

    def _settle(self, question: _Question, answer: PlanAnswer) -> bool:
        """Act on an answer, unless the beliefs have moved on so that it no longer applies."""
        present = self._present()
        unchanged = present.values == dict(question.request.state)
        if answer.verdict is not Verdict.SOLVED:
            if self._course.running or (not unchanged and answer.verdict is not Verdict.TIMEOUT):
                return self._ask_again_later(question, answer)
            self.end(_OUTCOMES[answer.verdict], answer.reason)
            return True
        plan = self._fit(question, answer, present)
        if isinstance(plan, Flaw):
            if unchanged:
                self.end(Outcome.FAILED, f"the planner's plan does not work: {plan.reason}")
            return unchanged
        self._adopt(plan, "")
        self._improvable = not plan.is_open
        return True

    def _ask_again_later(self, question: _Question, answer: PlanAnswer) -> bool:
        """Only at rest, and in the world that the planner saw, is there surely no way."""
        if self._course.running:
            self._question = question
            return True
        self._budget.fail((), answer.reason)
        if self._budget.spent:
            self.end(_OUTCOMES[answer.verdict], answer.reason)
        return self._budget.spent

    def _take_if_cheaper(self, question: _Question, answer: PlanAnswer) -> bool:
        present = self._present()
        plan = self._fit(question, answer, present)
        if isinstance(plan, Flaw):
            self._improvable = True
        elif self._doubt or plan_cost(plan, present) < plan_cost(self._course.rest(), present):
            self._adopt(plan, "a cheaper one")
            return True
        return False

    def _fit(self, question: _Question, answer: PlanAnswer, present: State) -> Plan | Flaw:
        course = self._course
        self._next_id = max(self._next_id, max(answer.plan.by_id) + 1)
        fresh_ids = count(self._next_id)
        plan = fit(answer.plan, present, question.finished, course.kept, course.used_ids, fresh_ids)
        self._next_id = next(fresh_ids)
        return plan

    def _adopt(self, plan: Plan, reason: str) -> None:
        if clash := resource_clash(plan, self._mind.beliefs.state.model):
            self.end(Outcome.FAILED, clash)
            return
        self._had_work |= not plan.is_open and bool(plan.actions)
        self._run(plan)
        self._notify(GoalState.ACTIVE, Happening.PLANNED, reason, tuple(map(str, plan.steps)))

    def _run(self, plan: Plan) -> None:
        self._course.follow(plan)
        self._doubt, self._subgoal, self._held = None, 0, False
        self._state = GoalState.ACTIVE
        self._command(Order.RUN, replace(plan, links=()))
        self._last_run = self._commands

    def _seek_improvement(self) -> None:
        """While the first action runs, look for a cheaper way to go on from its end."""
        course, beliefs = self._course, self._mind.beliefs.state
        if not self._improvable or not course.running or course.running.keys() - course.kept:
            return
        self._improvable = False
        seconds = beliefs.model.limits.improving
        if seconds and course.steps_left > 2 and (ahead := course.after_running(beliefs)):
            request = self._request(Purpose.IMPROVE, *ahead)
            self._send(replace(request, timeout=seconds, running=()), frozenset(course.running))

    def _ask(self, purpose: Purpose, happening: Happening, reason: str) -> None:
        self._doubt = reason
        old_plan = NO_PLAN if purpose is Purpose.FIRST else self._course.rest()
        self._send(self._request(purpose, self._present(), old_plan))
        self._notify(GoalState.PLANNING, happening, reason)

    def _request(self, purpose: Purpose, state: State, old_plan: Plan) -> PlanRequest:
        return PlanRequest(
            id=next(self._mind.request_ids),
            model=state.model,
            state=state.assignments(),
            goal=self._goal,
            tasks=self._tasks,
            timeout=state.model.limits.planning,
            purpose=purpose,
            old_plan=old_plan,
            running=tuple(self._course.kept),
            subgoal=self._subgoal if purpose is Purpose.REFINE else 0,
            first_id=self._next_id,
            elapsed=self._mind.now - self._mind.beliefs.started,
        )

    def _send(self, request: PlanRequest, assumed_done: frozenset[int] = frozenset()) -> None:
        self._question = _Question(request, self._mind.now, assumed_done=assumed_done)
        self._mind.outbox.append(request)

    def _withdraw_question(self) -> None:
        if self._question and self._question.answer is None:
            self._mind.outbox.append(CancelPlanning(self._question.request.id))
        self._question = None

    def _present(self) -> State:
        return self._course.before_running(self._mind.beliefs.state)

    def _command(self, order: Order, plan: Plan = NO_PLAN) -> None:
        self._commands += 1
        self._last_order = order
        revision = self._mind.beliefs.revision
        self._mind.outbox.append(Command(self.id, self._commands, order, revision, plan))

    def _notify(
        self, state: GoalState, happening: Happening, text: str, steps: tuple[str, ...] = ()
    ) -> None:
        self._state, self._reason = state, text if state is not GoalState.ACTIVE else ""
        self._mind.outbox.append(Notice(self.id, state, happening, text, steps))
