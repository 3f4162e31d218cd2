"""The part that runs plans. It ticks its trees when something happens, and never otherwise."""

from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, Effects, Latest, SnapshotWanted
from bdi_agent.events.execution import Command
from bdi_agent.events.part import Begin, Resync, earliest
from bdi_agent.events.skills import SkillEnded
from bdi_agent.execution.attempt import Attempt
from bdi_agent.execution.behaviours import Run
from bdi_agent.execution.execution import Execution, Talk
from bdi_agent.execution.workshop import Workshop
from bdi_agent.model.evaluator import truth
from bdi_agent.model.fitting import redefined
from bdi_agent.model.model import NEVER

_ENDED_REMEMBERED = 1000
# Counting on from more could overflow a message.
_HIGHEST_COUNT = 2**31


class Executor:
    def __init__(self) -> None:
        self._workshop = Workshop()
        self._attempts: dict[str, Attempt] = {}
        """Those that hold their resources."""
        self._intentions: dict[str, Execution] = {}
        self._ended: dict[str, int] = {}
        """The last command for each intention that is over, so that a late one starts nothing."""

    @property
    def wake_at(self) -> float | None:
        trees = (e.tree.wake_at for e in self._intentions.values() if e.tree)
        steps = (e.run.wake_at for e in self._intentions.values())
        return earliest((*trees, *steps, *(a.wake_at for a in self._attempts.values())))

    @property
    def busy(self) -> bool:
        """Some skill is running."""
        return any(attempt.skill_running for attempt in self._attempts.values())

    def handle(self, event: object, now: float) -> list[object]:
        workshop = self._workshop
        if isinstance(event, Resync):
            return self._reminders()
        workshop.now = now
        match event:
            case Begin():
                self._begin(event)
            case BeliefChanges() | BeliefSnapshot() | Latest():
                self._revise(event)
            case SkillEnded(key) if key in self._attempts:
                self._attempts[key].skill_ended(event)
            case Command():
                self._obey(event)
        self._yield_to_a_person()
        for execution in self._intentions.values():
            execution.close_questions()
        for attempt in self._attempts.values():
            attempt.advance()
        progress = self._tick()
        # Skills hear first. Deliberation must know of an action before it sees the effects.
        outputs = [*workshop.outbox, *progress]
        outputs.sort(key=lambda output: isinstance(output, Effects))
        workshop.outbox.clear()
        return workshop.notebook.before(outputs)

    def _begin(self, begin: Begin) -> None:
        workshop = self._workshop
        workshop.epoch = begin.epoch
        workshop.notebook.open(begin)
        workshop.outbox.append(SnapshotWanted())
        for intention, talk in workshop.notebook.recall("talk", Talk).items():
            self._open(intention, talk, recovered=True)
        for attempt in Attempt.recover_all(workshop):
            intention = attempt.undertaking.intention
            execution = self._intentions.get(intention) or self._open(intention, Talk(), True)
            self._attempts[attempt.key] = execution.run.attempts[attempt.node.id] = attempt
            workshop.number = max(workshop.number, -attempt.node.id)

    def _open(self, intention: str, talk: Talk, recovered: bool = False) -> Execution:
        run = Run(intention, self._workshop, self._attempts)
        self._intentions[intention] = Execution(run, talk, recovered)
        return self._intentions[intention]

    def _obey(self, command: Command) -> None:
        execution = self._intentions.get(command.intention)
        if execution is None:
            last = self._ended.get(command.intention, 0)
            if command.number < last or max(command.number, command.heard) > _HIGHEST_COUNT:
                return
            execution = self._open(command.intention, Talk(heard=command.heard))
        execution.obey(command)

    def _revise(self, event: BeliefChanges | BeliefSnapshot | Latest) -> None:
        workshop, model = self._workshop, self._workshop.beliefs.state.model
        changed, keys = workshop.beliefs.take(event)
        workshop.situation.take(changed)
        if workshop.beliefs.has_a_gap:
            workshop.outbox.append(SnapshotWanted())
        for key in keys:
            workshop.unconfirmed.pop(key, None)
        if isinstance(event, BeliefSnapshot):
            # A snapshot does not say which effects it includes, and sending them twice is safe.
            workshop.outbox += workshop.unconfirmed.values()
            if not model.name or redefined(model, workshop.beliefs.state.model):
                workshop.remodelled_at = event.revision
                for execution in self._intentions.values():
                    execution.hold()

    def _yield_to_a_person(self) -> None:
        """Deliberation does so too, but it may be down."""
        state = self._workshop.beliefs.state
        condition = state.model.pause_while
        if self._intentions and condition != NEVER and truth(condition, state):
            for execution in self._intentions.values():
                execution.hold()
                for attempt in execution.run.attempts.values():
                    execution.run.stop(attempt, f"{condition} holds")

    def _tick(self) -> list[object]:
        for key, attempt in list(self._attempts.items()):
            if attempt.result is not None and not attempt.skill_running:
                del self._attempts[key]
        progress = [execution.tick() for execution in self._intentions.values()]
        for intention, execution in list(self._intentions.items()):
            if execution.over:
                self._ended[intention] = self._intentions.pop(intention).command
        while len(self._ended) > _ENDED_REMEMBERED:
            del self._ended[next(iter(self._ended))]
        return [*filter(None, progress)]

    def _reminders(self) -> list[object]:
        beliefs = self._workshop.beliefs
        outputs: list[object] = [SnapshotWanted()] if beliefs.has_a_gap else []
        outputs += (each for attempt in self._attempts.values() for each in attempt.reminders())
        if beliefs.revision.epoch:
            outputs += (execution.progress() for execution in self._intentions.values())
        return [*outputs, *self._workshop.unconfirmed.values()]
