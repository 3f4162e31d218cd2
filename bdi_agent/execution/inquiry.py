"""Finds out whether an action was done, when its skill's ending is lost."""

from bdi_agent.execution.undertaking import Undertaking
from bdi_agent.execution.workshop import Workshop
from bdi_agent.model.facts import Assignment, show_value
from bdi_agent.model.fitting import is_watched


class Inquiry:
    """Asks the sensors if they can tell, and else a person. An old belief is no evidence."""

    def __init__(self, undertaking: Undertaking, workshop: Workshop) -> None:
        self.wake_at: float | None = None
        self.question = ""
        """Set once it is up to a person."""
        self.reported = False
        self._undertaking = undertaking
        self._workshop = workshop
        self._sign: Assignment | None = None
        self._begun = False
        self._key = ""

    def finding(self) -> bool | None:
        """Whether it was done, if that is known by now. The beliefs must be current."""
        workshop, state = self._workshop, self._workshop.beliefs.state
        if not self._begun:
            self._begun, self._sign = True, self._undertaking.telltale(state.model)
            sensed = self._sign and is_watched(state.model, self._sign.fact)
            self.wake_at = workshop.now + (state.model.limits.confirming if sensed else 0.0)
        if self._sign:
            value = state.get(self._sign.fact)
            if value == self._sign.value:
                return True
            if self._key not in workshop.unconfirmed:
                if self._key and value is not None:
                    return False
                self._key = workshop.new_key()
                workshop.recheck(self._key, (self._sign.fact,))
        if self.wake_at is not None and workshop.now >= self.wake_at:
            self.wake_at, self.question = None, self._wording()
        return None

    def close(self) -> None:
        if self._key in self._workshop.unconfirmed:
            self._workshop.recheck(self._key, ())

    def _wording(self) -> str:
        if self._sign:
            fact, value = self._sign
            done, undone = (f'bdi tell "{show_value(fact, v)}"' for v in (value, not value))
        else:
            resume = f"bdi resume {self._undertaking.intention.rpartition('/')[0]}"
            done, undone = f"{resume} --done", f"{resume} --not-done"
        return f"to hear whether {self._undertaking.node} was done. If so: {done}; if not: {undone}"
