"""The budget that keeps a goal from being tried for ever."""

from collections import deque

from bdi_agent.model.facts import Fact
from bdi_agent.model.state import State

_MOST_REFINEMENTS = 200
_SETBACKS_REMEMBERED = 16
_FIRST_PAUSE = 0.125
_LONGEST_PAUSE = 4.0


class FailureBudget:
    """Counts failures since the last progress: an action done for the first time.

    A failure is also forgiven when the same action later succeeds.
    """

    def __init__(self, allowed: int) -> None:
        self.last_reason = ""
        self.retry_at: float | None = None
        self._refinements = 0
        self._acted = False
        self._setbacks: deque[frozenset[Fact]] = deque(maxlen=_SETBACKS_REMEMBERED)
        self._allowed = allowed
        self._failed: list[Fact] = []
        self._done: set[Fact] = set()

    @property
    def spent(self) -> bool:
        return len(self._failed) >= self._allowed or self._refinements > _MOST_REFINEMENTS

    def set_back(self, state: State, reason: str) -> None:
        """The plan has broken. That is a failure if it did so in the same situation before."""
        situation = frozenset(fact for fact, value in state.values.items() if value is True)
        if self._acted and situation in self._setbacks:
            self._failed.append(())
            self.last_reason = f"it makes no progress, since {reason}, again and again"
        self._setbacks.append(situation)
        self._acted = False

    def refine(self, subject: str) -> None:
        """Methods that only ever postpone would otherwise be refined without end."""
        self._refinements += 1
        if self._refinements > _MOST_REFINEMENTS:
            self.last_reason = f"refining {subject} never leads to an action"

    def fail(self, call: Fact, reason: str, now: float) -> None:
        # The first retry is at once. Later ones give whatever is wrong some time to pass.
        repeats = self._failed.count(call)
        self.retry_at = (
            now + min(_FIRST_PAUSE * 2 ** min(repeats, 16), _LONGEST_PAUSE) if repeats else None
        )
        self._failed.append(call)
        self.last_reason = reason

    def succeed(self, call: Fact) -> None:
        progress = call not in self._done
        self._failed = [] if progress else [failed for failed in self._failed if failed != call]
        self._done.add(call)
        self._refinements, self._acted = 0, True
