"""Before a goal without a plan is given up, what was seen before it began counts as unknown."""

from itertools import islice

from bdi_agent.deliberation.mind import Mind
from bdi_agent.deliberation.recovery.sources import last_seen
from bdi_agent.events.beliefs import Origin
from bdi_agent.model.facts import Fact
from bdi_agent.model.formulas import Formula
from bdi_agent.model.methods import Network
from bdi_agent.model.relevance import relevant_names

_MOST_DOUBTED = 64


class Doubts:
    """Serves one pursuit, which doubts only once. The beliefs themselves stay as they are."""

    def __init__(self, mind: Mind) -> None:
        self._mind, self._began, self._serial = mind, mind.now, mind.history.serial
        self._facts: list[Fact] = []
        self._spent = False

    def standing(self) -> list[Fact]:
        """Those that have still not been looked at again."""
        self._facts = [*filter(self._is_outdated, self._facts)]
        return self._facts

    def arise(self, goal: Formula, tasks: Network) -> bool:
        """Returns whether there is anything to doubt."""
        model, settings = self._mind.model, self._mind.model.diagnosis
        if self._spent or not (settings.enabled and settings.time_limit):
            return False
        self._spent, names = True, relevant_names(model, goal, tasks)
        relevant = (fact for fact in self._mind.history.changed_since(0) if fact[0] in names)
        self._facts = [*islice(filter(self._is_outdated, relevant), _MOST_DOUBTED)]
        return bool(self._facts)

    def lift(self) -> bool:
        """Returns whether there were any."""
        facts, self._facts = self.standing(), []
        return bool(facts)

    def _is_outdated(self, fact: Fact) -> bool:
        history, model = self._mind.history, self._mind.model
        shifts = history.shifts_of(fact)[-1:]
        if not any(s.source is Origin.SENSED and s.serial <= self._serial for s in shifts):
            return False
        if not (fact[0] in model.predicates and model.sensing_calls(fact)):
            return False
        return (last_seen(fact, shifts, history, model) or 0.0) <= self._began
