"""A copy of the beliefs, kept in step with perception's numbered changes."""

from collections.abc import Mapping

from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, Latest, Revision
from bdi_agent.model.facts import Fact
from bdi_agent.model.model import Model
from bdi_agent.model.objects import with_changed_objects
from bdi_agent.model.state import State


class Replica:
    def __init__(self) -> None:
        self.state = State(Model(""))
        self.likelihoods: dict[Fact, float] = {}
        """The probability of each unknown fact that has one."""
        self.revision = Revision()
        self.started = 0.0
        self.has_a_gap = True
        """It has missed something, and its owner must ask for a snapshot."""
        self.checking = False
        """Perception waits for the sensors, after a restart."""
        self.behind = True
        """For either reason, nothing may be decided on it."""
        self._latest = Revision()
        self._unexplained: set[Revision] = set()
        """Heard of, but not in the last snapshot."""
        self._untold: list[Fact] = []
        self._early: dict[Revision, BeliefChanges] = {}

    def has_seen(self, revision: Revision) -> bool:
        return not self.behind and self.revision >= revision

    def take(self, event: BeliefChanges | BeliefSnapshot | Latest) -> tuple[list[Fact], list[str]]:
        """Returns the facts whose values or probabilities changed, and the effects now included.

        Changes that come while it is behind are returned once it has caught up.
        """
        changed: list[Fact] = []
        keys: list[str] = []
        if isinstance(event, BeliefChanges):
            self._early[event.revision] = event
        elif isinstance(event, Latest):
            self._latest = max(self._latest, Revision(event.epoch, event.number))
        elif event.revision > self.revision:
            self.checking = event.checking
            earlier = self.state.values, self.likelihoods
            self.state = State(event.model, ((b.fact, b.value) for b in event.beliefs))
            self.revision, self.started = event.revision, event.started
            self.likelihoods = dict(event.likelihoods)
            changed = _differing(earlier[0], self.state.values)
            changed = [*dict.fromkeys(changed + _differing(earlier[1], self.likelihoods))]
        epoch, number = self.revision
        while changes := self._early.pop(Revision(epoch, number + 1), None):
            number, self.checking = number + 1, changes.checking
            changed += self._apply(changes)
            if changes.key:
                keys.append(changes.key)
        self.revision = Revision(epoch, number)
        if isinstance(event, BeliefSnapshot):
            self._drop_the_unreal()
        if self._early:
            self._early = {at: early for at, early in self._early.items() if at > self.revision}
        self.has_a_gap = bool(self._early) or not epoch or self._latest > self.revision
        self.behind = self.has_a_gap or self.checking
        if self._untold or self.behind:
            changed = [*dict.fromkeys(self._untold + changed)]
            self._untold, changed = (changed, []) if self.behind else ([], changed)
        return changed, keys

    def _drop_the_unreal(self) -> None:
        """A snapshot that was asked for after a revision was heard of includes it, if it exists."""
        self._early = {at: c for at, c in self._early.items() if at not in self._unexplained}
        if self._latest in self._unexplained:
            self._latest = Revision()
        self._unexplained = {at for at in (*self._early, self._latest) if at > self.revision}

    def _apply(self, changes: BeliefChanges) -> list[Fact]:
        changed = self._remodel(changes) if changes.added or changes.removed else []
        for fact, value, _, _ in changes.beliefs:
            self.state.set(fact, value)
            self.likelihoods.pop(fact, None)
            changed.append(fact)
        if changes.likelihoods:
            self.likelihoods.update(changes.likelihoods)
            changed = [*dict.fromkeys((*changed, *(fact for fact, _ in changes.likelihoods)))]
        return changed

    def _remodel(self, changes: BeliefChanges) -> list[Fact]:
        """Returns the facts that went with their objects."""
        removed, values = set(changes.removed), self.state.values
        gone = [fact for fact in (*values, *self.likelihoods) if not removed.isdisjoint(fact[1:])]
        self.state = self.state.copy(with_changed_objects(self.state.model, changes.added, removed))
        for fact in gone:
            self.state.set(fact, self.state.default(fact))
            self.likelihoods.pop(fact, None)
        return gone


def _differing(earlier: Mapping[Fact, object], now: Mapping[Fact, object]) -> list[Fact]:
    return [fact for fact in {**earlier, **now} if earlier.get(fact, fact) != now.get(fact, fact)]
