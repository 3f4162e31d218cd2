"""Finds the state before an act whose effects the sensors reported sooner than the act itself."""

from collections import deque
from collections.abc import Mapping

from bdi_agent.actors.acts import changes_by, precondition_of
from bdi_agent.model.evaluator import truth
from bdi_agent.model.facts import Fact, Value
from bdi_agent.model.state import State

_REVISIONS_KEPT = 16


class Hindsight:
    def __init__(self) -> None:
        self._revisions: deque[dict[Fact, tuple[Value, Value]]] = deque(maxlen=_REVISIONS_KEPT)
        """What each changed, from and to, and no act has accounted for."""

    def record(self, earlier: Mapping[Fact, Value], now: State) -> None:
        if earlier:
            self._revisions.append({f: (value, now.get(f)) for f, value in earlier.items()})

    def rewind(self, call: Fact, state: State) -> None:
        """Take the state back to before the act, if some recent changes are just what it does."""
        needed = precondition_of(call, state.model)
        if truth(needed, state) and changes_by(call, state):
            return
        present: dict[Fact, Value] = {}
        outcome: dict[Fact, Value] = {}
        for revision in reversed(self._revisions):
            present = state.restore({f: old for f, (old, _) in revision.items()}) | present
            outcome |= {fact: new for fact, (_, new) in revision.items()}
            changes = changes_by(call, state) if truth(needed, state) else {}
            if changes.keys() & revision.keys() and changes.items() <= outcome.items():
                for fact in changes:
                    revision.pop(fact, None)
                return
        state.restore(present)
