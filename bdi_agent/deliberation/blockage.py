"""Why a goal that has found no way waits, and when it tries again or gives up."""

import math

from bdi_agent.deliberation.means import Prospect, Result
from bdi_agent.deliberation.mind import Mind
from bdi_agent.events.beliefs import Revision
from bdi_agent.events.goals import Outcome
from bdi_agent.events.part import earliest

_FIRST_PAUSE = 15.0
_LONGEST_PAUSE = 600.0


class Blockage:
    def __init__(self, mind: Mind) -> None:
        self.cause: Result | None = None
        self.stirred = False
        """There is a reason to try again."""
        self._mind = mind
        self._gave_up_on: Revision | None = None
        """The beliefs under which its failures last spent its budget."""
        self._gives_up_at: float | None = None
        self._retry_at: float | None = None
        self._pause = _FIRST_PAUSE

    @property
    def wake_at(self) -> float | None:
        return earliest((self._gives_up_at, self._retry_at)) if self.cause else None

    @property
    def is_out_of_patience(self) -> bool:
        return self._gives_up_at is not None and self._mind.now >= self._gives_up_at

    def begin(self, cause: Result, patience: float) -> bool:
        """Returns False if waiting is of no use."""
        now = self._mind.now
        if self._gives_up_at is None and patience != math.inf:
            self._gives_up_at = now + patience
        if cause.prospect is Prospect.NONE or self.is_out_of_patience:
            return False
        self.cause, self.stirred, self._retry_at = cause, False, None
        failed = cause.outcome is Outcome.FAILED and cause.prospect is Prospect.SLIM
        self._gave_up_on = self._mind.beliefs.revision if failed else None
        if failed and patience == math.inf:
            # No belief changes when a server comes back.
            self._retry_at, self._pause = now + self._pause, min(2 * self._pause, _LONGEST_PAUSE)
        return True

    def succeed(self, rests_on: Result | None) -> None:
        """With a result, the goal now waits for a change."""
        self.cause, self.stirred = rests_on, False
        self._retry_at, self._pause = None, _FIRST_PAUSE

    def stir(self) -> None:
        # An action of another goal that failed and changed nothing is no reason to try again.
        self.stirred |= self._gave_up_on != self._mind.beliefs.revision

    def lifts(self) -> bool:
        """Ends the wait, if there is a reason to try again."""
        if self.stirred or (self._retry_at is not None and self._mind.now >= self._retry_at):
            self.cause, self.stirred, self._retry_at = None, False, None
        return self.cause is None

    def renew_patience(self) -> None:
        self._gives_up_at = None

    def go_on(self, after: float) -> None:
        """The seconds of standing by do not count."""
        self.stirred = True
        if self._gives_up_at is not None:
            self._gives_up_at += after
