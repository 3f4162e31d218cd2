"""The part that runs plans. It ticks its trees when something happens, and never otherwise."""

from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, Revision, SnapshotWanted
from bdi_agent.events.execution import Change, Command, Order, Progress
from bdi_agent.events.part import Begin, earliest
from bdi_agent.events.skills import SkillEnded
from bdi_agent.execution.behaviours import Run
from bdi_agent.execution.tree import PlanTree
from bdi_agent.execution.workshop import Workshop
from bdi_agent.model.plans import NO_PLAN


class Executor:
    def __init__(self) -> None:
        self._workshop = Workshop()
        self._intentions: dict[str, _Execution] = {}

    @property
    def wake_at(self) -> float | None:
        trees = (e.tree.wake_at for e in self._intentions.values() if e.tree)
        return earliest((*trees, *(a.wake_at for a in self._workshop.attempts.values())))

    @property
    def busy(self) -> bool:
        """Some skill is running."""
        return any(attempt.skill_running for attempt in self._workshop.attempts.values())

    def handle(self, event: object, now: float) -> list[object]:
        workshop = self._workshop
        workshop.now = now
        match event:
            case Begin(epoch):
                workshop.epoch = epoch
                workshop.outbox.append(SnapshotWanted())
            case BeliefChanges() | BeliefSnapshot():
                self._revise(event)
            case SkillEnded(key) if key in workshop.attempts:
                workshop.attempts[key].skill_ended(event, now)
            case Command(intention):
                if intention not in self._intentions:
                    self._intentions[intention] = _Execution(intention, workshop)
                self._intentions[intention].obey(event)
        workshop.advance()
        progress = [execution.tick() for execution in self._intentions.values()]
        self._intentions = {key: e for key, e in self._intentions.items() if not e.over}
        outputs = [*workshop.outbox, *filter(None, progress)]
        workshop.outbox.clear()
        return outputs

    def _revise(self, event: BeliefChanges | BeliefSnapshot) -> None:
        workshop = self._workshop
        _, keys = workshop.beliefs.take(event)
        if workshop.beliefs.behind:
            workshop.outbox.append(SnapshotWanted())
        for attempt in workshop.attempts.values():
            for key in keys:
                attempt.unconfirmed.pop(key, None)
            # A snapshot does not say which effects it includes, and sending them twice is safe.
            if isinstance(event, BeliefSnapshot):
                workshop.outbox += attempt.unconfirmed.values()


class _Execution:
    """One intention's tree, replaced by each new version of its plan."""

    def __init__(self, intention: str, workshop: Workshop) -> None:
        self.tree: PlanTree | None = None
        self._intention = intention
        self._run = Run(workshop)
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
        self._plan = command.plan
        reason = "its goal has ended" if run.held else "the new plan does not need it"
        for node, attempt in run.attempts.items():
            if node not in self._plan.by_id:
                attempt.stop(Change.STOPPED, reason, run.workshop.now)
        # A step may have ended while this version was on its way.
        self._finished &= self._plan.by_id.keys()
        self.tree = None if run.held else PlanTree(self._plan, run, self._finished)

    def tick(self) -> Progress | None:
        run, beliefs = self._run, self._run.workshop.beliefs
        was_held = run.held
        for node, attempt in list(run.attempts.items()):
            if attempt.result is not None:
                run.report(attempt.result, attempt.node, attempt.reason)
                del run.attempts[node]
                if attempt.result is Change.ENDED:
                    self._finished.add(node)
        run.ready = beliefs.has_seen(self._revision) and all(
            node in self._plan.by_id and not attempt.failing
            for node, attempt in run.attempts.items()
        )
        if self.tree:
            self.tree.tick_once()
        if not (run.reports or self._answer_due or run.held != was_held):
            return None
        reports = tuple(run.reports)
        run.reports.clear()
        self._answer_due = False
        return Progress(self._intention, self._command, run.held, beliefs.revision, reports)
