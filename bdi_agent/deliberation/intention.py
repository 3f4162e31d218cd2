"""The pursuit of one target: plan, act, check, and plan again."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from bdi_agent.deliberation.course import Course
from bdi_agent.deliberation.demands import resource_clash
from bdi_agent.deliberation.line import ExecutorLine
from bdi_agent.deliberation.means import Company, Means, Prospect, Result
from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.patience import FailureBudget
from bdi_agent.deliberation.recovery.path import Delay, Pursuer, Recovery
from bdi_agent.deliberation.supervision import reopened
from bdi_agent.events.execution import Change, Progress, Report
from bdi_agent.events.goals import Happening, Outcome
from bdi_agent.events.part import earliest
from bdi_agent.events.planning import PlanAnswer, Purpose, Verdict
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Atom, Formula
from bdi_agent.model.methods import Network, Subtask, sequence
from bdi_agent.model.plans import NO_PLAN, Kind, Node, Plan
from bdi_agent.model.projection import Flaw, expectations

_NARRATED = {
    Change.STARTED: Happening.STARTED,
    Change.ENDED: Happening.DONE,
    Change.FAILED: Happening.FAILED,
    Change.STOPPED: Happening.STOPPED,
}


class Owner(Company, Pursuer, Protocol):
    """The goal that an intention serves."""

    def admit(self, plan: Plan) -> bool:
        """Whether the plan may run now. If not, the owner pauses the intention."""

    def step_aside(self, reason: str) -> None: ...


class Intention:
    """Changes its plan only while the executor holds, so the two never disagree on what ran."""

    def __init__(self, id: str, goal: Formula, tasks: Network, owner: Owner, mind: Mind) -> None:
        self.id = id
        self.course = Course()
        self.means = Means(goal, tasks, self.course, owner, mind)
        self.paused = False
        self.result: Result | None = None
        """Set, with `paused`, when it has succeeded or cannot go on."""
        self.interlude: Network | None = None
        """Set, with `paused`, when a failed method's clean-up and handler must come first."""
        self.has_acted = False
        self._owner = owner
        self._mind = mind
        self.line = ExecutorLine(id, mind)
        self._budget = FailureBudget(mind.model.limits.failures)
        self._recovery = Recovery(self.course, self.means, owner, mind)
        self._symptoms = self._recovery.symptoms
        self._in_doubt = True
        self._second_thoughts: Purpose | None = None
        self._subgoal = 0
        self._failed: Node | None = None
        self._unsettled: set[int] = set()
        self.had_work = False
        self._improvable = False

    @property
    def at_rest(self) -> bool:
        return self.line.held and not self.course.running

    @property
    def wake_at(self) -> float | None:
        question = self.means.question
        times = question.overdue_at if question else None, self._budget.retry_at
        return None if self.paused else earliest((*times, self._recovery.wake_at))

    @property
    def awaited(self) -> list[Fact]:
        return self._recovery.awaited

    def hear(self, news: object) -> bool:
        return self._recovery.hear(news)

    def pause(self) -> None:
        """Stop at the next safe point, and keep what is left of the plan."""
        self.paused = self._in_doubt = True
        self.means.withdraw()
        self.line.stop()

    def resume(self) -> None:
        self.paused, self.result, self.interlude = False, None, None
        # While it was suspended, it heard of no change.
        self._check_contexts(self.means.supervisor.beyond_control(self._mind.model))

    def forgive(self) -> None:
        self._budget = FailureBudget(self._mind.model.limits.failures)
        self.means.heed_all()

    def doubt(self, second_thoughts: Purpose | None = None) -> None:
        """Check the plan again; and if asked, see whether there is now a cheaper one."""
        self._in_doubt = True
        self._second_thoughts = self._second_thoughts or second_thoughts

    def notice(self, facts: Sequence[Fact], by_others: bool) -> bool:
        """Check facts that are not in flux against the plan. Returns whether it is in doubt."""
        beliefs, supervisor = self._mind.beliefs.state, self.means.supervisor
        if by_others:
            self._check_contexts(facts)
            self._unsettled.update(supervisor.unsettled(facts))
            if self.course.is_windfall(facts, beliefs):
                self.doubt(Purpose.REPAIR)
        if self._shifts_the_odds(facts):
            self.doubt(Purpose.REPAIR)
        if self._failed or self._unsettled:
            self._in_doubt = True
        elif not self._in_doubt:
            self._in_doubt = self.course.is_threatened(facts, beliefs)
        return self._in_doubt

    def take_progress(self, progress: Progress) -> Iterator[list[Fact]]:
        """After each report, yields the facts that it settles, before the next unsettles them."""
        for report in progress.reports:
            if node := self.course.node(report):
                facts = self.course.record(report, node)
                self._take_report(report, node)
                if self.course.running:
                    self._mind.acting[self.id] = self.course
                else:
                    self._mind.acting.pop(self.id, None)
                yield facts
        self._symptoms.review_waits()
        self.line.take(progress)
        self._in_doubt |= self.line.held

    def take_answer(self, answer: PlanAnswer) -> None:
        question = self.means.question
        if question and question.request.id == answer.id:
            question.answer = answer
            if question.in_background and answer.verdict is not Verdict.SOLVED:
                self.means.question = None

    def is_achieved(self) -> bool:
        done = self.course.complete or not self.means.tasks.subtasks
        return done and bool(self._mind.settled(self.means.goal))

    def success(self) -> Result:
        if not self.had_work and not self.means.tasks.subtasks:
            return Result(Outcome.ALREADY_TRUE, "there was nothing to change")
        if self.course.steps_left:
            return Result(Outcome.ACHIEVED, "it came true before the plan's end")
        return Result(Outcome.ACHIEVED, "the plan is complete")

    def pursue(self) -> None:
        """Decide what to do next. Doing so again, with nothing new, changes nothing."""
        question, now = self.means.question, self._mind.now
        if self.paused:
            return
        if self._budget.retry_at is not None and now >= self._budget.retry_at:
            self._budget.retry_at = None
        self._in_doubt |= self._recovery.is_due()
        if question and question.overdue_at is not None and now >= question.overdue_at:
            self._end(Result(Outcome.TIMEOUT, "the planner did not answer", Prospect.SLIM))
        elif not self._in_doubt and not (question and question.answer):
            self._seek_improvement()
        elif not self.line.held or (self.line.stopped and self.course.running):
            self.line.hold()
        elif self.is_achieved():
            self._end(self.success())
        elif self._recovers():
            pass
        elif self._budget.spent:
            reasons = self._budget.last_reason, self._recovery.last_words
            reason = "; ".join(("gave up after repeated failures", *filter(None, reasons)))
            self._end(Result(Outcome.FAILED, reason, Prospect.SLIM))
        elif self._failed:
            self._give_up_method(self._failed, ban=True)
        elif not self._awaits_answer() and not self.paused:
            self._plan_or_go_on()

    def _check_contexts(self, facts: Sequence[Fact]) -> None:
        beliefs, supervisor = self._mind.beliefs.state, self.means.supervisor
        if not self._failed and (broken := supervisor.broken_context(facts, beliefs)):
            self._owner.tell(Happening.FAILED, f"{broken[0]}: {broken[1]}")
            self._failed = broken[0]
            self._symptoms.take_broken(broken[0], broken[0].context, broken[0])

    def _recovers(self) -> bool:
        """Take the failures so far down the recovery path. False if the plan may now go on."""
        while move := self._recovery.proceed(self._budget.spent):
            if isinstance(move, Delay):
                self._delay(move)
                return True
            if isinstance(move, Plan):
                self.means.withdraw()
                self._improvable = False
                self.course.follow(move)
                self._run(move)
                return True
            step, response = move
            if response.precaution:
                self.means.withdraw()
            if response.awaited:
                self.doubt(Purpose.REPAIR)
            if response.task:
                self._failed, self.interlude = None, sequence(Subtask(Atom(response.task)))
                self.pause()
            elif response.gives_up:
                self._give_up_step(step, self._recovery.last_words)
            if self.paused:
                return True
        return False

    def _delay(self, delay: Delay) -> None:
        if delay.reason and not self.course.running:
            self._owner.step_aside(delay.reason)
        elif delay.reason and self.course.running.keys() != self.course.kept.keys():
            self.line.stop()

    def _give_up_step(self, step: Node, reason: str) -> None:
        self._budget.fail((), f"{step} failed", self._mind.now)
        self._failed = self.means.supervisor.answerable_for(
            step, self.course.plan, self._mind.model
        )
        if not self._failed:
            reason = f"gave up on {step if step.id else 'the goal'}: {reason}"
            self._end(Result(Outcome.FAILED, reason, Prospect.SLIM))

    def _shifts_the_odds(self, facts: Sequence[Fact]) -> bool:
        """Whether the plan rests on an assumption, and another may now be likelier."""
        beliefs, model = self._mind.beliefs, self._mind.model
        if not beliefs.likelihoods or not any(map(model.sensing_calls, facts)):
            return False
        return any(
            expectations(step, beliefs.state) for step in self.course.pending() if step.senses
        )

    def _take_report(self, report: Report, node: Node) -> None:
        change, model = report.change, self._mind.model
        self.means.supervisor.record(change, node, model)
        if change is Change.REACHED:
            self._subgoal = node.id
            self._budget.refine(node.subject)
            return
        if node.is_step and (node.kind is Kind.ACTION or change is not Change.STARTED):
            self._owner.tell(_NARRATED[change], ": ".join(filter(None, (str(node), report.reason))))
        self.has_acted |= node.kind is Kind.ACTION and change is Change.STARTED
        failed = change is Change.FAILED and not report.call
        handler = (
            self.means.supervisor.answerable_for(node, self.course.plan, model) if failed else None
        )
        if self._recovery.take_report(report, node, handler) or report.call:
            return
        if failed:
            self._budget.fail(node.call, f"{node} failed: {report.reason}", self._mind.now)
            self._failed = handler
            if self.course.is_enclosed(node):
                # What is left of the enclosing action may be too short for another try.
                self.line.stop()
            if node.kind is Kind.TABLE and not self._failed:
                self._end(Result(Outcome.FAILED, report.reason, Prospect.SLIM))
        elif change is Change.ENDED and node.kind in (Kind.ACTION, Kind.WAIT, Kind.TABLE):
            self._budget.succeed(node.call)
            question = self.means.question
            if question and node.kind is Kind.ACTION and node.id not in question.assumed_done:
                question.finished.append(node.call)

    def _awaits_answer(self) -> bool:
        """Act on the planner's answer, if there is one. False leaves the decision open."""
        question, running = self.means.question, self.course.running
        if question is None:
            return False
        if question.in_background and (running or question.answer is None):
            # A better plan takes over between actions, but trouble cannot wait.
            if question.answer and not isinstance(self.means.recheck(), Flaw):
                return True
            self.means.withdraw()
            return False
        if question.answer is None:
            return True
        if running and question.answer.verdict is not Verdict.SOLVED and not question.optional:
            return True  # What the running action does may yet open a way.
        verdict = self.means.judge(question, question.answer)
        if verdict and question.request.purpose is Purpose.REFINE:
            plan = verdict if isinstance(verdict, Plan) else None
            self._symptoms.take_refinement(question.request.subgoal, plan)
            if self._recovers():
                return True
        if isinstance(verdict, Result):
            self._end(verdict)
        elif verdict:
            self._adopt(verdict, "a better one" if question.optional else "")
        # A better plan that came too late is worth asking for again, from further on.
        self._improvable = question.in_background == (verdict is None)
        return verdict is not None or self.means.question is not None

    def _plan_or_go_on(self) -> None:
        course, means = self.course, self.means
        if course.plan is NO_PLAN:
            if self._owner.standing:
                self._symptoms.take_relapse(means.goal)
            if not self._recovers():
                self._ask(Purpose.FIRST, Happening.PLANNING, "")
            return
        if self._unsettled:
            course.follow(reopened(course.rest(), self._unsettled))
            self._unsettled.clear()
        rest = means.recheck()
        second_thoughts, self._second_thoughts = self._second_thoughts, None
        settings = (self._mind.model.settings_of(a.node.call[0]) for a in course.running.values())
        if isinstance(rest, Flaw):
            if all(setting.interruptible for setting in settings):
                self._mend(rest)
        elif self._subgoal and self._subgoal in rest.by_id:
            self._ask(Purpose.REFINE, Happening.PLANNING, rest.by_id[self._subgoal].subject)
        elif second_thoughts and not rest.is_open:
            means.ask(Purpose.REPAIR if means.tasks.subtasks else second_thoughts, optional=True)
        elif self._budget.retry_at is None:
            self._propose(rest)

    def _mend(self, flaw: Flaw) -> None:
        self._symptoms.take_flaw(flaw)
        if self._recovers():
            return
        if self._failed:
            self._give_up_method(self._failed, ban=True)
            return
        if not (reason := self._recovery.avoidance_at(flaw)):
            self._budget.set_back(self._mind.beliefs.state, flaw.reason)
        self._ask(Purpose.REPAIR, Happening.REPLANNING, reason or flaw.reason)

    def _ask(self, purpose: Purpose, happening: Happening, reason: str) -> None:
        self._second_thoughts = None
        self.means.ask(purpose, self._subgoal if purpose is Purpose.REFINE else 0)
        self._owner.tell(happening, reason)

    def _adopt(self, plan: Plan, reason: str) -> None:
        if clash := resource_clash(plan, self._mind.model):
            self._end(Result(Outcome.FAILED, clash))
        elif dropped := self.means.supervisor.dropped_by(plan):
            self._give_up_method(dropped, ban=False)
        else:
            self.had_work |= not plan.is_open and bool(plan.actions)
            self._unsettled.clear()
            self._owner.tell(Happening.PLANNED, reason, tuple(map(str, plan.steps)))
            self._propose(plan)

    def _propose(self, plan: Plan) -> None:
        self.course.follow(plan)
        self.means.supervisor.follow(plan, self._mind.beliefs.state)
        self._subgoal = 0
        self._symptoms.account_for_changes()
        if delay := self._recovery.resting(plan):
            self._delay(delay)
        else:
            self._symptoms.review_waits()
            self._run(plan)

    def _run(self, plan: Plan) -> None:
        if self._owner.admit(plan):
            self._in_doubt = False
            self.line.run(plan, self._owner.keep())

    def _give_up_method(self, method: Node, ban: bool) -> None:
        """Once its actions have stopped, tidy up after it, and choose again for its subject."""
        self.means.withdraw()
        self.line.stop()
        self._failed = method
        if self.course.running:
            return
        self._failed, self._subgoal = None, 0
        if method.id in (rest := self.course.rest()).by_id:
            aftermath = self.means.supervisor.fail(method, self.course.plan, self._mind.model, ban)
            self.course.follow(reopened(rest, {method.id}))
            if aftermath.subtasks:
                self.interlude = aftermath
                self.pause()
        self.pursue()

    def _seek_improvement(self) -> None:
        course = self.course
        if self._improvable and course.running and course.running.keys() == course.kept.keys():
            self._improvable = False
            if (
                self._mind.model.limits.improving
                and course.steps_left > 2
                and not course.plan.is_open
            ):
                self.means.ask_for_better()

    def _end(self, result: Result) -> None:
        self.result = result
        self.pause()
