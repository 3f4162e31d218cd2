"""The budget that keeps a goal from being tried for ever."""

from bdi_agent.model.facts import Fact


class FailureBudget:
    """Counts failures since the last progress: a new low in the steps left.

    A failure is also forgiven when the same action later succeeds.
    """

    def __init__(self, allowed: int) -> None:
        self.last_reason = ""
        self._allowed = allowed
        self._failed: list[Fact] = []
        self._fewest_left: int | None = None

    @property
    def spent(self) -> bool:
        return len(self._failed) >= self._allowed

    def fail(self, call: Fact, reason: str) -> None:
        self._failed.append(call)
        self.last_reason = reason

    def succeed(self, call: Fact, steps_left: int | None) -> None:
        """`steps_left` is None while an open subgoal hides how much is left."""
        self._failed = [failed for failed in self._failed if failed != call]
        if steps_left is not None and (self._fewest_left is None or steps_left < self._fewest_left):
            self._fewest_left = steps_left
            self._failed.clear()
