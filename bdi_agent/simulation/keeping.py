"""Lets the built-in world outlive its process, as a real one does."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from bdi_agent.events.beliefs import BeliefChanges, SnapshotWanted
from bdi_agent.events.part import Begin
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill
from bdi_agent.model.facts import Assignment, Fact, Value, show
from bdi_agent.model.objects import TypedObject
from bdi_agent.records.notebook import Notebook
from bdi_agent.simulation.world import World

_SUMMARY, _CHANGE, _SHOWN = "summary", "change", "shown"
_SUCCESSES_KEPT = 32


@dataclass(frozen=True)
class _Summary:
    added: tuple[TypedObject, ...] = ()
    found: tuple[TypedObject, ...] = ()
    succeeded: tuple[str, ...] = ()
    """The last attempts that took effect."""


class _Shown(NamedTuple):
    facts: tuple[Fact, ...]


class KeptWorld:
    """Keeps how the world differs from its start, leaving out the actions that are under way."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._notebook = Notebook()
        self._start = world.state.copy()
        self._summary = _Summary()
        self._changes: dict[Fact, Value] = {}
        self._in_flux: list[Fact] = []
        self._shown = 0

    @property
    def wake_at(self) -> float | None:
        return self._world.wake_at

    def handle(self, event: object, now: float) -> list[object]:
        if isinstance(event, Begin):
            self._resume(event)
        outputs = self._world.handle(event, now)
        self._world.history.clear()  # Nobody reads it here, and it would grow for ever.
        self._keep(outputs)
        # An empty revision is how perception announces a new model, which may hold lessons.
        remodelled = isinstance(event, BeliefChanges) and not (event.beliefs or event.key)
        if remodelled or isinstance(event, Begin):
            outputs = [*outputs, SnapshotWanted()]
        return self._notebook.before(outputs)

    def outcome_of(self, start: StartSkill) -> SkillOutcome:
        """Of one that was under way when the process ended. It did all or nothing."""
        done = start.attempt in self._summary.succeeded
        return SkillOutcome.SUCCEEDED if done else SkillOutcome.INTERRUPTED

    def _resume(self, begin: Begin) -> None:
        notebook, senses = self._notebook, self._world.senses
        notebook.open(begin)
        self._summary = notebook.recall(_SUMMARY, _Summary).get("", _Summary())
        self._changes = dict(notebook.recall(_CHANGE, Assignment).values())
        self._world.resume(self._summary.added, self._changes)
        shown = (fact for row in notebook.recall(_SHOWN, _Shown).values() for fact in row.facts)
        senses.remember(shown, self._summary.found)
        self._shown = len(senses.known)

    def _keep(self, outputs: list[object]) -> None:
        state, senses, summary = self._world.state, self._world.senses, self._summary
        if (touched := state.news_for(self)) is None:  # A new state, whose objects may differ.
            touched = dict.fromkeys((*self._start.values, *self._changes, *state.values))
            added = (
                o for o in state.model.objects.items() if o[0] not in self._start.model.objects
            )
            summary = replace(summary, added=tuple(TypedObject(n, types[0]) for n, types in added))
        self._keep_changes(self._world.settled([*touched, *self._in_flux]))
        if fresh := tuple(islice(reversed(senses.known), len(senses.known) - self._shown)):
            self._notebook.write(_SHOWN, str(self._shown), _Shown(fresh[::-1]))
            self._shown += len(fresh)
        ended = (output for output in outputs if isinstance(output, SkillEnded))
        done = (each.attempt for each in ended if each.outcome is SkillOutcome.SUCCEEDED)
        succeeded = (*summary.succeeded, *done)[-_SUCCESSES_KEPT:]
        summary = replace(summary, found=senses.found, succeeded=succeeded)
        if summary != self._summary:
            self._summary = summary
            self._notebook.write(_SUMMARY, "", summary)

    def _keep_changes(self, settled: dict[Fact, Value]) -> None:
        self._in_flux = [f for f, value in settled.items() if value != self._world.state.get(f)]
        for fact, value in settled.items():
            if value == self._start.get(fact):
                if fact in self._changes:
                    del self._changes[fact]
                    self._notebook.erase(_CHANGE, show(fact))
            elif fact not in self._changes or value != self._changes[fact]:
                self._changes[fact] = value
                self._notebook.write(_CHANGE, show(fact), Assignment(fact, value))
