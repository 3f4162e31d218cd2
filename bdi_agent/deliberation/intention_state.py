"""The state of one pursuit, and what it makes of reports and of changes in the beliefs."""

from collections import deque
from collections.abc import Iterator, Sequence

from bdi_agent.deliberation.budget import FailureBudget
from bdi_agent.deliberation.cases.experience import Experience
from bdi_agent.deliberation.cases.pursuit import Pursuit
from bdi_agent.deliberation.course import Course
from bdi_agent.deliberation.line import ExecutorLine
from bdi_agent.deliberation.means import Means, Prospect, Result
from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.owner import Owner
from bdi_agent.deliberation.recovery.path import Recovery
from bdi_agent.events.execution import Change, Progress, Report
from bdi_agent.events.goals import GoalState, Happening, Outcome
from bdi_agent.events.part import earliest
from bdi_agent.events.planning import PlanAnswer, Purpose, Verdict
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula, conjuncts
from bdi_agent.model.methods import Network
from bdi_agent.model.plans import Kind, Node, Plan
from bdi_agent.model.plans.projection import expectations

_NARRATED = {
    Change.STARTED: Happening.STARTED,
    Change.ENDED: Happening.DONE,
    Change.FAILED: Happening.FAILED,
    Change.STOPPED: Happening.STOPPED,
}


class IntentionState:
    """It only takes note. `Intention` decides what follows."""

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
        self._experience = Experience(Pursuit(self.course, self.means, owner, mind))
        self._recovery = Recovery(self.course, self.means, owner, self._experience, mind)
        self._symptoms = self._recovery.symptoms
        self._parts = deque(conjuncts(goal))
        """Of its goal. The one that was last found wanting is first."""
        self._in_doubt = True
        self._second_thoughts: Purpose | None = None
        self._subgoal = 0
        self._failed: Node | None = None
        self._unsettled: set[int] = set()
        self.had_work = False
        self._improvable = False
        self._shelved: Plan | None = None
        """What was left of its tasks when it went looking for a way round a precaution."""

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
            if self.course.is_windfall(facts, beliefs) or self._experience.knows_a_chance(facts):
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

    def miss_deadline(self) -> None:
        self._experience.conclude(achieved=False)

    def is_achieved(self) -> bool:
        if self.means.tasks.subtasks and not self.course.complete:
            return False
        for _ in range(len(self._parts)):
            if not self._mind.settled(self._parts[0]):
                return False
            self._parts.rotate(-1)
        return True

    def success(self) -> Result:
        if not self.had_work and not self.means.tasks.subtasks:
            return Result(Outcome.ALREADY_TRUE, "there was nothing to change")
        if self.course.steps_left:
            return Result(Outcome.ACHIEVED, "it came true before the plan's end")
        return Result(Outcome.ACHIEVED, "the plan is complete")

    def _check_contexts(self, facts: Sequence[Fact]) -> None:
        beliefs, supervisor = self._mind.beliefs.state, self.means.supervisor
        if not self._failed and (broken := supervisor.broken_context(facts, beliefs)):
            self._owner.tell(Happening.FAILED, f"{broken[0]}: {broken[1]}")
            self._failed = broken[0]
            self._symptoms.take_broken(broken[0], broken[0].context, broken[0])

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
        self._experience.take_report(change, node)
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

    def _end(self, result: Result) -> None:
        self.result = result
        self._experience.conclude(result.outcome.state is GoalState.ACHIEVED)
        self.pause()
