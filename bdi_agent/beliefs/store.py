"""The beliefs themselves: a state in which each value has a source and a time."""

from collections.abc import Iterable

from bdi_agent.events.beliefs import Belief, Origin
from bdi_agent.model.facts import Fact, Update
from bdi_agent.model.model import Model
from bdi_agent.model.state import State


class BeliefStore:
    def __init__(self, model: Model) -> None:
        self.state = State(model)
        self._beliefs: dict[Fact, Belief] = {}

    def revise(self, updates: Iterable[Update], source: Origin, now: float) -> tuple[Belief, ...]:
        """Believe the updates. Returns the beliefs that changed."""
        changed = []
        for fact, earlier in self.state.apply(updates).items():
            if (value := self.state.get(fact)) != earlier:
                changed.append(belief := Belief(fact, value, source, now))
                if fact in self.state.values:
                    self._beliefs[fact] = belief
                else:
                    del self._beliefs[fact]
        return tuple(changed)

    def beliefs(self) -> tuple[Belief, ...]:
        """All that differ from the model's defaults."""
        return tuple(self._beliefs.values())
