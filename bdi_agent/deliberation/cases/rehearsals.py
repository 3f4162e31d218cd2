"""A recalled plan is played forward only once for each state, since failures recur alike."""

from collections.abc import Collection

from bdi_agent.model.plans import Plan
from bdi_agent.model.plans.causality import link
from bdi_agent.model.plans.projection import Flaw
from bdi_agent.model.state import State

_MOST_KEPT = 8
# Beyond this, the states would take more room than the time saved is worth.
_MOST_FACTS = 2000


class Rehearsals:
    def __init__(self) -> None:
        self._results: dict[object, Plan | Flaw] = {}
        """The one that was used last is last."""

    def link(self, plan: Plan, state: State, running: Collection[int] = ()) -> Plan | Flaw:
        if len(state.values) > _MOST_FACTS:
            return link(plan, state, running)
        key = plan, state.model, frozenset(state.values.items()), (*running,)
        known = self._results.pop(key, None)
        result = self._results[key] = known or link(plan, state, running)
        if len(self._results) > _MOST_KEPT:
            del self._results[next(iter(self._results))]
        return result
