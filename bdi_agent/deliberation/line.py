"""One intention's conversation with the executor."""

from collections.abc import Mapping
from dataclasses import replace

from bdi_agent.deliberation.course import Running
from bdi_agent.deliberation.mind import Mind
from bdi_agent.events.beliefs import Revision
from bdi_agent.events.execution import Change, Command, Order, Progress, Report
from bdi_agent.model.formulas import TRUE, Formula
from bdi_agent.model.plans import NO_PLAN, Plan

_HIGHEST_NUMBER = 2**32 - 1
# The executor stores each report again at every step, until it learns that it was heard.
_MOST_UNHEARD = 32


class ExecutorLine:
    """Either side may die, and any message may be lost or come twice, so both repeat themselves."""

    def __init__(self, intention: str, mind: Mind) -> None:
        self.held = True
        """The executor will start nothing, and has reported all that it did start."""
        self.finished = True
        """The executor has nothing of this intention."""
        self.sent = 0
        self.heard = 0
        self.doubts: dict[int, str] = {}
        """What to ask a person about each action whose outcome is unknown."""
        self._intention = intention
        self._mind = mind
        self._last_run = 0
        self._answered = 0
        self._acknowledged = 0
        self._revision = Revision()
        self._order = Order.STOP
        self._subject = 0

    @property
    def stopped(self) -> bool:
        return self._order.stops

    def has_reported(self, revision: Revision) -> bool:
        """Whether every action whose effects these beliefs may show is known."""
        return self.held or self._revision >= revision

    def run(self, plan: Plan, keep: Formula) -> None:
        self._send(Order.RUN, replace(plan, links=()), keep)
        self.held, self._last_run = False, self.sent

    def hold(self) -> None:
        if self._order is Order.RUN:
            self._send(Order.HOLD)

    def stop(self) -> None:
        if not self.stopped:
            self._send(Order.STOP)

    def decide(self, order: Order, action: int = 0) -> None:
        if (order, action) != (self._order, self._subject):
            self._send(order, subject=action)

    def reconnect(self, sent: int, heard: int, doubts: dict[int, str]) -> None:
        """After a restart. Whatever the executor has done meanwhile, it stops and reports."""
        self.sent, self.heard, self.doubts = sent, heard, doubts
        if sent:
            self._send(Order.STOP)
            self.held, self._last_run = False, self.sent

    def reminder(self) -> Command:
        """An executor that has missed a RUN holds instead, and is then sent a fresh one."""
        order = Order.HOLD if self._order is Order.RUN else self._order
        revision = self._mind.beliefs.revision
        return Command(
            self._intention, self.sent, order, revision, heard=self.heard, subject=self._subject
        )

    def sift(self, progress: Progress, running: Mapping[int, Running]) -> tuple[Report, ...] | None:
        """The reports that are new to the intention. None if the message tells nothing new."""
        known = self.heard - progress.first
        if not 0 <= known <= len(progress.reports) or progress.command < self._answered:
            return None
        news = progress.reports[known:]
        self.heard, self._answered = self.heard + len(news), progress.command
        self._revision = max(self._revision, progress.revision)
        if progress.over and progress.command == self.sent:
            self.finished = True
            # Only an executor that has lost its storage leaves any running.
            news += tuple(Report(Change.STOPPED, id, "it has been forgotten") for id in running)
        elif (
            self.stopped and progress.reports
        ) or self.heard >= self._acknowledged + _MOST_UNHEARD:
            self._acknowledged = self.heard
            self._mind.outbox.append(self.reminder())
        if not news and (self.held or not self._holds(progress)):
            return None
        return tuple(filter(None, map(self._without_mishaps, news)))

    def take(self, progress: Progress) -> None:
        self.held = self._holds(progress)

    def _holds(self, progress: Progress) -> bool:
        return progress.held and progress.command >= self._last_run

    def _without_mishaps(self, report: Report) -> Report | None:
        """A halt and a doubt are nobody's failure, and are dealt with above the intention."""
        if report.change is Change.DOUBTED:
            self.doubts[report.node] = report.reason
            return None
        self.doubts.pop(report.node, None)
        if report.change is Change.HALTED:
            self._mind.pauses.suspect_latch(self._mind.now)
            return report._replace(change=Change.STOPPED)
        return report

    def _send(
        self, order: Order, plan: Plan = NO_PLAN, keep: Formula = TRUE, subject: int = 0
    ) -> None:
        self.sent, self._order, self.finished = self.sent + 1, order, False
        self._subject, self._acknowledged = subject, self.heard
        self._mind.outbox.append(replace(self.reminder(), order=order, plan=plan, keep=keep))


def dismissal(progress: Progress) -> Command:
    """For an intention that deliberation no longer has."""
    heard = min(progress.first + len(progress.reports), _HIGHEST_NUMBER)
    number = min(progress.command + 1, _HIGHEST_NUMBER)
    return Command(progress.intention, number, Order.ABANDON, progress.revision, heard=heard)
