"""Why a goal that has found no way waits, and when it tries again or gives up."""

import math

from bdi_agent.deliberation.means import Prospect, Result
from bdi_agent.deliberation.mind import Mind
from bdi_agent.events.beliefs import Revision
from bdi_agent.events.goals import Outcome
from bdi_agent.events.part import earliest
from bdi_agent.model.declared.wishes import Commitment, Wish

_FIRST_PAUSE = 15.0
_LONGEST_PAUSE = 600.0


class Blockage:
    def __init__(self, mind: Mind) -> None:
        self.cause: Result | None = None
        self.stirred = False
        """There is a reason to try again."""
        self.found_no_way = False
        """Nor has it had a plan since."""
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

    def begin(self, cause: Result, wish: Wish, standing: bool) -> bool:
        """Returns False if waiting is of no use."""
        now, patience = self._mind.now, math.inf if standing else self._patience(wish, cause)
        if self._gives_up_at is None and patience != math.inf:
            self._gives_up_at = now + patience
        if cause.prospect is Prospect.NONE or self.is_out_of_patience:
            return False
        self.cause, self.stirred, self._retry_at = cause, False, None
        self.found_no_way = True
        failed = cause.outcome is Outcome.FAILED and cause.prospect is Prospect.SLIM
        self._gave_up_on = self._mind.beliefs.revision if failed else None
        if failed and patience == math.inf:
            # No belief changes when a server comes back.
            self._retry_at, self._pause = now + self._pause, min(2 * self._pause, _LONGEST_PAUSE)
        return True

    def succeed(self, rests_on: Result | None) -> None:
        """With a result, the goal now waits for a change."""
        self.cause, self.stirred = rests_on, False
        self._retry_at, self._pause, self.found_no_way = None, _FIRST_PAUSE, False

    def stir(self) -> None:
        # An action of another goal that failed and changed nothing is no reason to try again.
        self.stirred |= self._gave_up_on != self._mind.beliefs.revision

    def lifts(self) -> bool:
        """Ends the wait, if there is a reason to try again."""
        if self.stirred or (self._retry_at is not None and self._mind.now >= self._retry_at):
            self.cause, self.stirred, self._retry_at = None, False, None
        return self.cause is None

    def find_a_way(self) -> None:
        """It has a whole plan, so its patience starts anew."""
        self._gives_up_at, self.found_no_way = None, False

    def go_on(self, after: float) -> None:
        """The seconds of standing by do not count."""
        self.stirred = True
        if self._gives_up_at is not None:
            self._gives_up_at += after

    def _patience(self, wish: Wish, cause: Result) -> float:
        if wish.commitment is Commitment.BLIND:
            return math.inf
        if wish.patience >= 0:
            return wish.patience
        return 0.0 if cause.prospect is Prospect.SLIM else self._mind.model.limits.patience
