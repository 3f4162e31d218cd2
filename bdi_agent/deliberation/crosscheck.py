"""Keeps beliefs that may show half of an action from being judged before its start is reported."""

from collections.abc import Iterable, Sequence

from bdi_agent.deliberation.goal import Goal
from bdi_agent.deliberation.line import ExecutorLine
from bdi_agent.deliberation.mind import Mind
from bdi_agent.events.beliefs import Revision
from bdi_agent.model.facts import Fact


class Crosscheck:
    """Effects and reports travel apart. Read alone, a move's start leaves the robot nowhere."""

    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._revision = Revision()
        self._awaited: list[ExecutorLine] = []
        self._changes: list[tuple[Sequence[Fact], bool]] = []

    @property
    def pending(self) -> bool:
        self._awaited = [line for line in self._awaited if not line.has_reported(self._revision)]
        return bool(self._awaited)

    def begin(self, goals: Iterable[Goal]) -> None:
        """Have the executor report on all that it may have started by now."""
        self._revision = self._mind.beliefs.revision
        lines = (goal.current.line for goal in goals if goal.current)
        self._awaited = [line for line in lines if not line.has_reported(self._revision)]
        self._mind.outbox += (line.reminder() for line in self._awaited)

    def hold(self, changed: Sequence[Fact], by_others: bool) -> None:
        if changed:
            self._changes.append((changed, by_others))

    def release(self) -> list[tuple[Sequence[Fact], bool]]:
        if not self._changes or self.pending:
            return []
        changes, self._changes = self._changes, []
        return changes
