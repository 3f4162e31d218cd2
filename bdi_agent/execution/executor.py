"""The part that runs plans. It ticks its trees when something happens, and never otherwise."""

from bdi_agent.events.beliefs import (
    BeliefChanges,
    BeliefSnapshot,
    Effects,
    Revision,
    SnapshotWanted,
)
from bdi_agent.events.execution import Change, Command, Order, Progress
from bdi_agent.events.part import Begin, earliest
from bdi_agent.events.skills import SkillEnded
from bdi_agent.execution.attempt import Attempt
from bdi_agent.execution.behaviours import Run
from bdi_agent.execution.tree import PlanTree
from bdi_agent.execution.workshop import Workshop
from bdi_agent.model.plans import NO_PLAN


class Executor:
    def __init__(self) -> None:
        self._workshop = Workshop()
        self._attempts: dict[str, Attempt] = {}
        """Those that hold their resources."""
        self._intentions: dict[str, _Execution] = {}

    @property
    def wake_at(self) -> float | None:
        trees = (e.tree.wake_at for e in self._intentions.values() if e.tree)
        return earliest((*trees, *(a.wake_at for a in self._attempts.values())))

    @property
    def busy(self) -> bool:
        """Some skill is running."""
        return any(attempt.skill_running for attempt in self._attempts.values())

    def handle(self, event: object, now: float) -> list[object]:
        workshop = self._workshop
        workshop.now = now
        match event:
            case Begin(epoch):
                workshop.epoch = epoch
                workshop.outbox.append(SnapshotWanted())
            case BeliefChanges() | BeliefSnapshot():
                self._revise(event)
            case SkillEnded(key) if key in self._attempts:
                self._attempts[key].skill_ended(event)
            case Command(intention):
                if intention not in self._intentions:
                    self._intentions[intention] = _Execution(
                        intention, Run(workshop, self._attempts)
                    )
                self._intentions[intention].obey(event)
        for key, attempt in list(self._attempts.items()):
            attempt.advance()
            if attempt.result is not None and not attempt.skill_running:
                del self._attempts[key]
        progress = [execution.tick() for execution in self._intentions.values()]
        self._intentions = {key: e for key, e in self._intentions.items() if not e.over}
        # Skills hear first. Deliberation must know of an action before it sees the effects.
        outputs = [*workshop.outbox, *filter(None, progress)]
        outputs.sort(key=lambda output: isinstance(output, Effects))
        workshop.outbox.clear()
        return outputs

    def _revise(self, event: BeliefChanges | BeliefSnapshot) -> None:
        workshop = self._workshop
        _, keys = workshop.beliefs.take(event)
        if workshop.beliefs.behind:
            workshop.outbox.append(SnapshotWanted())
        for key in keys:
            workshop.unconfirmed.pop(key, None)
        # A snapshot does not say which effects it includes, and sending them twice is safe.
        if isinstance(event, BeliefSnapshot):
            workshop.outbox += workshop.unconfirmed.values()


class _Execution:
    """One intention's tree, replaced by each new version of its plan."""

    def __init__(self, intention: str, run: Run) -> None:
        self.tree: PlanTree | None = None
        self._intention = intention
        self._run = run
        self._plan = NO_PLAN
        self._command = 0
        self._order = Order.HOLD
        self._revision = Revision()
        self._finished: set[int] = set()
        self._answer_due = False

    @property
    def over(self) -> bool:
        return self._order is Order.STOP and not self._run.attempts

    def obey(self, command: Command) -> None:
        if command.number <= self._command:
            return
        run = self._run
        self._command, self._order, self._revision = command.number, command.order, command.revision
        run.held = command.order is not Order.RUN
        self._answer_due = run.held
        if command.order is Order.HOLD:
            return
        self._plan, run.keep = command.plan, command.keep
        # A step may have ended while this version was on its way.
        self._finished &= self._plan.by_id.keys()
        self.tree = None if run.held else PlanTree(self._plan, run, self._finished, self.tree)

    def _stop_what_is_not_needed(self) -> None:
        attempts = self._run.attempts.values()
        reason = "the new plan does not need it" if self.tree else "its plan has stopped"
        for attempt in attempts:
            if not self._is_needed(attempt) and not any(a.leans_on(attempt) for a in attempts):
                attempt.stop(Change.STOPPED, reason)

    def _is_needed(self, attempt: Attempt) -> bool:
        node = attempt.node
        return (node.id if node.id > 0 else node.parent) in self._plan.by_id

    def tick(self) -> Progress | None:
        run, beliefs = self._run, self._run.workshop.beliefs
        was_held = run.held
        for node, attempt in list(run.attempts.items()):
            if attempt.result is not None:
                run.report(attempt.result, attempt.node, attempt.reason)
                del run.attempts[node]
        self._stop_what_is_not_needed()
        run.ready = beliefs.has_seen(self._revision) and all(
            self._is_needed(attempt) and not attempt.failing for attempt in run.attempts.values()
        )
        if self.tree:
            self.tree.tick_once()
        if not (run.reports or self._answer_due or run.held != was_held):
            return None
        reports = tuple(run.reports)
        self._finished.update(r.node for r in reports if r.change is Change.ENDED and r.node > 0)
        run.reports.clear()
        self._answer_due = False
        return Progress(self._intention, self._command, run.held, beliefs.revision, reports)
