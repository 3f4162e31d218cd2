"""Checks a skill's claim of success against the sensors."""

from bdi_agent.events.beliefs import LOOKING_TIME
from bdi_agent.execution.guard import Guard
from bdi_agent.execution.undertaking import Undertaking
from bdi_agent.execution.workshop import Workshop
from bdi_agent.model.facts import show
from bdi_agent.model.transitions import unmet


class Confirmation:
    """Waits so many seconds for the evidence, and then asks the sensors once more."""

    def __init__(
        self,
        key: str,
        undertaking: Undertaking,
        guard: Guard | None,
        seconds: float,
        workshop: Workshop,
    ) -> None:
        self.wake_at: float | None = workshop.now + seconds
        """None once the sensors have been asked."""
        self.doubt: str | None = None
        self._key = f"{key}/check"
        self._undertaking, self._guard, self._workshop = undertaking, guard, workshop

    def finding(self, start_is_believed: bool) -> bool | None:
        """Whether the claim holds, if that is known by now. The beliefs must be current."""
        workshop, undertaking = self._workshop, self._undertaking
        self.doubt = self._missing() if start_is_believed else "the beliefs are out of date"
        answered = self.wake_at is None and self._key not in workshop.unconfirmed
        checked = answered and start_is_believed
        if self.doubt is None and (checked or not self._awaits_a_reading()):
            return True
        if self.wake_at is not None and workshop.now >= self.wake_at:
            # The evidence may have been lost on its way, and the action must not be done twice.
            sensed = undertaking.sensed(workshop.beliefs.state.model)
            facts = (*sensed, *undertaking.node.senses, *dict(undertaking.sought))
            workshop.recheck(self._key, facts, LOOKING_TIME)
            self.wake_at = None
        return False if checked else None

    def _awaits_a_reading(self) -> bool:
        """A table would choose its next row before the reading had come."""
        state = self._workshop.beliefs.state
        unknown = [state.get(fact) is None for fact, _ in self._undertaking.sought]
        return self._undertaking.node.id < 0 and bool(unknown) and all(unknown)

    def _missing(self) -> str | None:
        state, senses = self._workshop.beliefs.state, self._undertaking.node.senses
        if senses and all(state.get(fact) is None for fact in senses):
            return f"{show(senses[0])} is still unknown"
        evidence = self._undertaking.evidence(state.model)
        return unmet(evidence, state, {}) or (self._guard.unmet_at_end() if self._guard else None)
