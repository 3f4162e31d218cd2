"""All that changes the built-in world apart from the robot."""

from collections.abc import Iterator, Mapping
from itertools import islice
from random import Random
from typing import NamedTuple

from bdi_agent.events.part import earliest
from bdi_agent.model.declared.rigging import Rigging
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.formulas import Atom, Binding, unify
from bdi_agent.model.model import TOTAL_COST, Model
from bdi_agent.model.state import State
from bdi_agent.model.transitions import perform, possible_calls, startable
from bdi_agent.simulation.timetable import Drifting, Recurrence
from bdi_agent.simulation.watched import WatchedState

_MOST_CHOICES = 5000
# Events that set each other off would otherwise keep time from passing.
_MOST_ROUNDS = 100


class Upset(NamedTuple):
    """It has been made in the state."""

    changed: list[Fact]
    call: Fact = ()
    actor: str = ""
    """Empty if nobody can be seen to do it."""
    seen: bool = True


class Others:
    def __init__(self, model: Model, rigging: Rigging, seed: int) -> None:
        self.model = model
        """What they can do."""
        self._view = State(model)
        events = enumerate(rigging.events)
        self._recurrences = [Recurrence(event, f"event {at} {seed}") for at, event in events]
        self._drifts = [*map(Drifting, rigging.drifts)]

    @property
    def due_at(self) -> float | None:
        """From the world's start."""
        drifts = (drift.due_at for drift in self._drifts)
        return earliest((*drifts, *(recurrence.due_at for recurrence in self._recurrences)))

    def view(self, state: WatchedState) -> State:
        """The state in the terms of their domain."""
        touched = state.news_for(self)
        if touched is None or self._view.model is not self.model:
            self._view = State(self.model, state.values.items())
        else:
            view = self._view
            view.restore({fact: state.values.get(fact, view.default(fact)) for fact in touched})
        return self._view

    def do(self, call: Fact, state: WatchedState) -> Upset:
        view = self.view(state)
        made = view.restore(perform(call, view) or {})
        made.pop(TOTAL_COST, None)
        return Upset(_set(state, made), call)

    def meddle(self, state: WatchedState, random: Random) -> Upset:
        """Any one of their actions that changes something."""
        view = self.view(state)
        choices = sorted(
            call
            for action in self.model.actions.values()
            for call in islice(startable(action, view), _MOST_CHOICES)
        )
        random.shuffle(choices)
        upsets = (self.do(call, state) for call in choices)
        return next((upset for upset in upsets if upset.changed), Upset([]))

    def drift(self, state: State, time: float) -> Upset:
        return Upset([f for drift in self._drifts for f in _set(state, drift.changes(state, time))])

    def events(self, state: WatchedState, time: float) -> Iterator[Upset]:
        for _ in range(_MOST_ROUNDS if self._recurrences else 0):
            quiet = True
            for recurrence in self._recurrences:
                for binding in recurrence.due(state, time):
                    upsets = 0
                    for upset in self._happen(recurrence, dict(binding), state):
                        upsets, quiet = upsets + 1, False
                        yield upset
                    if upsets:
                        recurrence.happened()
            if quiet:
                return

    def _happen(
        self, recurrence: Recurrence, binding: dict[str, str], state: WatchedState
    ) -> Iterator[Upset]:
        event, random = recurrence.event, recurrence.random
        for pattern in event.calls:
            ways = self._ways(Atom(pattern).ground(binding), state)
            if not ways:
                return
            binding |= random.choice(ways)
            upset = self.do(Atom(pattern).ground(binding), state)
            yield upset._replace(actor=event.actor, seen=event.seen)
        for name, types in event.variables:
            if name not in binding:
                objects = [*state.model.objects_of(*types)]
                if not objects:
                    return
                binding[name] = random.choice(objects)
        if changed := _set(state, {Atom(f).ground(binding): value for f, value in event.sets}):
            yield Upset(changed, seen=event.seen)

    def _ways(self, pattern: Fact, state: WatchedState) -> list[Binding]:
        """The values of a call's variables with which it can be done."""
        calls = sorted(islice(possible_calls(pattern, self.view(state)), _MOST_CHOICES))
        return [way for call in calls if (way := unify(Atom(pattern), call)) is not None]


def _set(state: State, values: Mapping[Fact, Value]) -> list[Fact]:
    """Returns the facts that had other values."""
    return [fact for fact, earlier in state.restore(values).items() if earlier != values[fact]]
