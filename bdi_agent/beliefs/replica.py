"""A copy of the beliefs, kept in step with perception's numbered changes."""

from bdi_agent.events.beliefs import BeliefChanges, BeliefSnapshot, Revision
from bdi_agent.model.facts import Fact
from bdi_agent.model.model import Model
from bdi_agent.model.state import State


class Replica:
    def __init__(self) -> None:
        self.state = State(Model(""))
        self.revision = Revision()
        self.started = 0.0
        self.behind = True
        """It has missed something, and its owner must ask for a snapshot."""
        self._early: dict[Revision, BeliefChanges] = {}

    def has_seen(self, revision: Revision) -> bool:
        return not self.behind and self.revision >= revision

    def take(self, event: BeliefChanges | BeliefSnapshot) -> tuple[list[Fact], list[str]]:
        """Returns the facts that changed, and the keys of the effects now included."""
        changed: list[Fact] = []
        keys: list[str] = []
        if isinstance(event, BeliefChanges):
            self._early[event.revision] = event
        elif event.revision > self.revision:
            earlier = self.state.values
            self.state = State(event.model, ((b.fact, b.value) for b in event.beliefs))
            self.revision, self.started = event.revision, event.started
            now = self.state.values
            changed = [f for f in earlier | now if earlier.get(f, f) != now.get(f, f)]
        epoch, number = self.revision
        while changes := self._early.pop(Revision(epoch, number + 1), None):
            number += 1
            for belief in changes.beliefs:
                self.state.set(belief.fact, belief.value)
                changed.append(belief.fact)
            if changes.key:
                keys.append(changes.key)
        self.revision = Revision(epoch, number)
        if self._early:
            self._early = {at: early for at, early in self._early.items() if at > self.revision}
        self.behind = bool(self._early) or not epoch
        return changed, keys
