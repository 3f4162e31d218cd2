"""Lets the built-in world outlive its process, as a real one does."""

from dataclasses import dataclass, replace

from bdi_agent.events.beliefs import BeliefChanges, SnapshotWanted
from bdi_agent.events.part import Begin
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill
from bdi_agent.records.notebook import Notebook
from bdi_agent.simulation.world import Memento, World

_KIND = "world"
_SUCCESSES_KEPT = 32


@dataclass(frozen=True)
class _Record:
    world: Memento
    succeeded: tuple[str, ...] = ()
    """The last attempts that took effect."""


class KeptWorld:
    def __init__(self, world: World) -> None:
        self._world = world
        self._notebook = Notebook()
        self._record = _Record(Memento())

    @property
    def wake_at(self) -> float | None:
        return self._world.wake_at

    def handle(self, event: object, now: float) -> list[object]:
        if isinstance(event, Begin):
            self._notebook.open(event)
            if record := self._notebook.recall(_KIND, _Record).get(""):
                self._record = record
                self._world.resume(record.world)
        outputs = self._world.handle(event, now)
        self._world.history.clear()  # Nobody reads it here, and it would grow for ever.
        ended = (output for output in outputs if isinstance(output, SkillEnded))
        done = [each.attempt for each in ended if each.outcome is SkillOutcome.SUCCEEDED]
        succeeded = (*self._record.succeeded, *done)[-_SUCCESSES_KEPT:]
        record = replace(self._record, world=self._world.memento(), succeeded=succeeded)
        if record != self._record:
            self._record = record
            self._notebook.write(_KIND, "", record)
        # An empty revision is how perception announces a new model, which may hold lessons.
        remodelled = isinstance(event, BeliefChanges) and not (event.beliefs or event.key)
        if remodelled or isinstance(event, Begin):
            outputs = [*outputs, SnapshotWanted()]
        return self._notebook.before(outputs)

    def outcome_of(self, start: StartSkill) -> SkillOutcome:
        """Of one that was under way when the process ended. It did all or nothing."""
        done = start.attempt in self._record.succeeded
        return SkillOutcome.SUCCEEDED if done else SkillOutcome.INTERRUPTED
