"""One intention at the executor: its tree, and its side of the talk with deliberation."""

from typing import NamedTuple

from bdi_agent.events.beliefs import Revision
from bdi_agent.events.execution import Change, Command, Order, Progress, Report
from bdi_agent.execution.attempt import Attempt
from bdi_agent.execution.behaviours import Run
from bdi_agent.execution.tree import PlanTree
from bdi_agent.model.plans import NO_PLAN


class Talk(NamedTuple):
    """All of an execution that outlives the executor. The plan is sent again."""

    command: int = 0
    order: Order = Order.HOLD
    subject: int = 0
    """The action that the order says was done, or not."""
    heard: int = 0
    unheard: tuple[Report, ...] = ()


class Execution:
    """The tree is replaced by each new version of the plan."""

    def __init__(self, run: Run, talk: Talk, recovered: bool = False) -> None:
        self.tree: PlanTree | None = None
        self.run = run
        self.command, self._order, self._subject, self._heard, unheard = talk
        self._unheard = list(unheard)
        self._plan = NO_PLAN
        self._revision = Revision()
        self._finished = {report.node for report in unheard if _finishes_a_node(report)}
        self._answer_due = False
        self._asked_about: Revision | None = None
        self._repeat_due = recovered
        self._noted = talk if recovered else None

    @property
    def over(self) -> bool:
        return self._order.stops and not (self.run.attempts or self._unheard or self.run.reports)

    def obey(self, command: Command) -> None:
        run = self.run
        if command.heard > self._heard:
            del self._unheard[: command.heard - self._heard]
            self._heard = command.heard
        if command.number <= self.command:
            self._answer_due |= self.over
            self._asked_about = command.revision
            return
        self.command, self._order, self._revision = command.number, command.order, command.revision
        # A plan made for an earlier model may name what is no longer there.
        outdated = command.revision < run.workshop.remodelled_at
        run.held = self._answer_due = command.order is not Order.RUN or outdated
        if command.order.stops:
            self._subject = command.subject
            self._plan, self.tree = NO_PLAN, None
        elif not run.held and command.plan.nodes:
            self._plan, run.keep = command.plan, command.keep
            # A step may have ended while this version was on its way.
            self._finished &= self._plan.by_id.keys()
            self.tree = PlanTree(self._plan, run, self._finished, self.tree)

    def hold(self) -> None:
        """Start nothing until deliberation has had its say."""
        self._answer_due |= not self.run.held
        self.run.held = True

    def close_questions(self) -> None:
        """As the last order says. It may have come before a question was open again."""
        if self._order.stops and self.run.workshop.beliefs.revision.epoch:
            for node, attempt in self.run.attempts.items():
                if self._order is Order.ABANDON or node == self._subject:
                    attempt.decide(self._order)

    def tick(self) -> Progress | None:
        run, beliefs = self.run, self.run.workshop.beliefs
        was_held = run.held
        for attempt in list(run.attempts.values()):
            self._follow(attempt)
        self._stop_what_is_not_needed()
        run.ready = beliefs.has_seen(self._revision) and all(
            self._is_needed(attempt) and not attempt.failing for attempt in run.attempts.values()
        )
        run.wake_at = None
        if self.tree:
            self.tree.tick_once()
        self._answer_due |= run.held != was_held
        if self._asked_about is not None and beliefs.has_seen(self._asked_about):
            self._answer_due, self._asked_about = True, None
        new = len(run.reports)
        self._finished.update(report.node for report in run.reports if _finishes_a_node(report))
        self._unheard += run.reports
        run.reports.clear()
        self._note()
        if not beliefs.revision.epoch:
            # No revision could yet be named that includes what is reported.
            self._repeat_due = True
            return None
        if not (new or self._answer_due or self._repeat_due):
            return None
        skipped = 0 if self._repeat_due else len(self._unheard) - new
        self._answer_due = self._repeat_due = False
        return self.progress(skipped)

    def progress(self, skipped: int = 0) -> Progress:
        """With all that deliberation has not heard, but for the first few."""
        run, reports = self.run, tuple(self._unheard[skipped:])
        standing = run.intention, self.command, run.held, run.workshop.beliefs.revision
        return Progress(*standing, reports, self._heard + skipped, self.over)

    def _follow(self, attempt: Attempt) -> None:
        run = self.run
        if attempt.result is not None:
            run.report(attempt.result, attempt.node, attempt.reason)
            del run.attempts[attempt.node.id]
            attempt.forget()
            # The tree has no step that waits for it, or none that will try again.
            run.held |= attempt.recovered or attempt.abortive
        elif (inquiry := attempt.inquiry) and inquiry.question and not inquiry.reported:
            inquiry.reported = True
            run.report(Change.DOUBTED, attempt.node, inquiry.question)

    def _stop_what_is_not_needed(self) -> None:
        reason = "the new plan does not need it" if self.tree else "its plan has stopped"
        for attempt in self.run.attempts.values():
            if not self._is_needed(attempt):
                self.run.stop(attempt, reason)

    def _is_needed(self, attempt: Attempt) -> bool:
        node = attempt.node
        return (
            not attempt.recovered and (node.id if node.id > 0 else node.parent) in self._plan.by_id
        )

    def _note(self) -> None:
        notebook = self.run.workshop.notebook
        if not notebook.is_kept:
            return
        talk = Talk(self.command, self._order, self._subject, self._heard, tuple(self._unheard))
        if self.over:
            notebook.erase("talk", self.run.intention)
        elif talk != self._noted:
            notebook.write("talk", self.run.intention, talk)
        self._noted = talk


def _finishes_a_node(report: Report) -> bool:
    return report.change is Change.ENDED and report.node > 0
