"""The pursuit of one target: plan, act, check, and plan again."""

from bdi_agent.deliberation.cases.recall import Recollection
from bdi_agent.deliberation.demands import resource_clash
from bdi_agent.deliberation.hierarchy import reopened
from bdi_agent.deliberation.intention_state import IntentionState
from bdi_agent.deliberation.means import Prospect, Result
from bdi_agent.deliberation.recovery.path import Delay
from bdi_agent.events.cases import CaseKind
from bdi_agent.events.goals import Happening, Outcome
from bdi_agent.events.planning import Purpose, Verdict
from bdi_agent.model.formulas import Atom
from bdi_agent.model.methods import Subtask, sequence
from bdi_agent.model.plans import NO_PLAN, Node, Plan
from bdi_agent.model.plans.projection import Flaw


class Intention(IntentionState):
    """Changes its plan only while the executor holds, so the two never disagree on what ran."""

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
        refused = question.answer.verdict is not Verdict.SOLVED and not question.optional
        if running and refused and not self.means.heeded:
            return True  # What the running action does may yet open a way.
        verdict = self._experience.judge(question, question.answer)
        if verdict and question.request.purpose is Purpose.REFINE:
            plan = verdict if isinstance(verdict, Plan) else None
            self._symptoms.take_refinement(question.request.subgoal, plan)
            if self._recovers():
                return True
        if isinstance(verdict, Result) and self._has_a_last_resort(verdict):
            return False
        if isinstance(verdict, Result):
            self._end(verdict)
        elif verdict:
            self._shelve_for(verdict, question.request.purpose)
            self._adopt(verdict, "a better one" if question.optional else "")
        # A better plan that came too late is worth asking for again, from further on.
        self._improvable = question.in_background == (verdict is None)
        return verdict is not None or self.means.question is not None

    def _shelve_for(self, plan: Plan, purpose: Purpose) -> None:
        """A plan that only finds something out leaves every task to be begun again."""
        if not plan.is_open or any(node.method for node in plan.nodes):
            self._shelved = None
        elif purpose is Purpose.REPAIR and self.means.precautions():
            rest = self.course.rest()
            self._shelved = rest if any(node.method for node in rest.nodes) else self._shelved

    def _has_a_last_resort(self, refusal: Result) -> bool:
        means = self.means
        if refusal.outcome is Outcome.TIMEOUT or refusal.prospect is Prospect.NONE:
            return False
        if self._shelved:
            self.course.follow(self._shelved)
            self._shelved, self._subgoal = None, 0
            return True
        if means.doubts.lift():
            return True
        if refusal.prospect is Prospect.OTHER_GOALS:
            return False
        if doubtful := means.doubts.arise(means.goal, means.tasks):
            text = "there is no plan, but what was seen before this goal may be out of date"
            self._owner.tell(Happening.DIAGNOSING, text)
        return doubtful

    def _plan_or_go_on(self) -> None:
        course, means = self.course, self.means
        if course.plan is NO_PLAN:
            if self._owner.standing:
                self._symptoms.take_relapse(means.goal)
            if not self._recovers():
                self._ask(Purpose.FIRST, Happening.PLANNING, "")
            return
        if self._unsettled:
            # The reopened plan no longer shows what has broken it.
            if self._symptoms.has_broken_links() and isinstance(flaw := means.recheck(), Flaw):
                self._symptoms.take_flaw(flaw, means.flaw_if)
                if self._recovers():
                    return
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
            self._think_again(rest, Purpose.REPAIR if means.tasks.subtasks else second_thoughts)
        elif self._budget.retry_at is None:
            self._propose(rest)

    def _mend(self, flaw: Flaw) -> None:
        self._symptoms.take_flaw(flaw, self.means.flaw_if)
        if self._recovers():
            return
        if self._failed:
            self._give_up_method(self._failed, ban=True)
            return
        if not (reason := self._recovery.avoidance_at(flaw)):
            self._budget.set_back(self._mind.beliefs.state, flaw.reason)
        self._ask(Purpose.REPAIR, Happening.REPLANNING, reason or flaw.reason)

    def _ask(self, purpose: Purpose, happening: Happening, reason: str) -> None:
        """Memory first, and else the planner."""
        self._second_thoughts, purpose = None, self._experience.purpose_for(purpose)
        recollection = self._experience.recall(purpose, self._subgoal)
        if not recollection:
            self.means.ask(purpose, self._subgoal if purpose is Purpose.REFINE else 0)
        if not recollection or happening is Happening.REPLANNING:
            self._owner.tell(happening, reason)
        if recollection:
            self._reuse(recollection)

    def _think_again(self, rest: Plan, purpose: Purpose) -> None:
        if recollection := self._experience.recall_better(rest):
            self._reuse(recollection)
        else:
            self.means.ask(purpose, optional=True)

    def _reuse(self, recollection: Recollection) -> None:
        self._improvable = recollection.case.kind is not CaseKind.ROUTINE
        self._adopt(recollection.plan, recollection.words)

    def _adopt(self, offered: Plan, reason: str) -> None:
        if (plan := self._experience.foresee(offered)) is None:
            return
        reason = reason if plan is offered else ""
        if clash := resource_clash(plan, self._mind.model):
            self._end(Result(Outcome.FAILED, clash))
        elif dropped := self.means.supervisor.dropped_by(plan):
            self._give_up_method(dropped, ban=False)
        else:
            self.had_work |= not plan.is_open and bool(plan.actions)
            self._unsettled.clear()
            self._owner.tell(Happening.PLANNED, reason, tuple(map(str, plan.steps)))
            self._experience.take_plan(plan)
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
