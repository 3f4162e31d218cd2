"""Reports that hold only for a while, after which what was believed before comes back."""

from collections.abc import Iterable
from typing import NamedTuple

from bdi_agent.beliefs.store import BeliefStore
from bdi_agent.events.beliefs import Origin
from bdi_agent.events.part import earliest
from bdi_agent.model.facts import Fact, show
from bdi_agent.model.fitting import can_hold
from bdi_agent.perception.memory import Trace, reinstate
from bdi_agent.records.notebook import Notebook


class _Lapse(NamedTuple):
    earlier: Trace
    at: float
    lasts: float


class Lapses:
    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook
        self._lapses: dict[Fact, _Lapse] = {}

    @property
    def wake_at(self) -> float | None:
        return earliest(lapse.at for lapse in self._lapses.values())

    def recall(self, now: float) -> None:
        for lapse in self._notebook.recall("lapse", _Lapse).values():
            self._lapses[lapse.earlier.fact] = lapse._replace(at=min(lapse.at, now + lapse.lasts))

    def begin(self, fact: Fact, lasts: float, store: BeliefStore, now: float) -> None:
        """Before the report is staged."""
        earlier = Trace(fact, None, Origin.WITHDRAWN, now)
        if fact in self._lapses:
            earlier = self._lapses[fact].earlier
        elif store.ledger.is_reported(fact):
            _, value, source, time = store.ledger.belief(fact)
            # A reading that has been contradicted since is no longer worth anything.
            if not (source is Origin.SENSED and store.state.model.is_sensed(fact)):
                earlier = Trace(fact, value, source, time, not store.goes_stale(fact))
        self._lapses[fact] = lapse = _Lapse(earlier, now + lasts, lasts)
        self._notebook.write("lapse", show(fact), lapse)

    def cancel(self, facts: Iterable[Fact]) -> None:
        for fact in facts if self._lapses else ():
            if self._lapses.pop(fact, None):
                self._notebook.erase("lapse", show(fact))

    def expire(self, store: BeliefStore, now: float) -> None:
        for fact, (earlier, at, lasts) in list(self._lapses.items()):
            if at <= now:
                self.cancel([fact])
                store.retract(fact, now, f"it was to last {lasts:g} s")
                if can_hold(store.state.model, fact, earlier.value):
                    reinstate(earlier._replace(time=now), store)
