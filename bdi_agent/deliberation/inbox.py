"""What cannot be judged until the beliefs have caught up. Goals and cancels wait in storage too."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.beliefs import Latest
from bdi_agent.events.execution import Progress
from bdi_agent.events.goals import Cancel, Submit
from bdi_agent.events.planning import PlanAnswer
from bdi_agent.records.notebook import Notebook

Letter: TypeAlias = Submit | Cancel | Progress | PlanAnswer

_SECONDS_FOR_A_REVISION = 1.0


class _Waiting(NamedTuple):
    submits: tuple[Submit, ...]
    cancels: tuple[Cancel, ...]


class Inbox:
    def __init__(self, notebook: Notebook) -> None:
        self.goals: dict[str, None] = {}
        """The ids of those that wait here."""
        self._notebook = notebook
        self._letters: deque[tuple[str, Letter]] = deque()
        self._number = 0
        self._recalled = 0
        self.wake_at: float | None = None
        self._queried = False
        """The revision that the first letter waits for has been asked about."""

    def __bool__(self) -> bool:
        return bool(self._letters)

    def recall(self) -> None:
        for key, waiting in self._notebook.recall("request", _Waiting).items():
            self._number = max(self._number, int(key))
            self._letters.append(
                (key, waiting.submits[0] if waiting.submits else waiting.cancels[0])
            )
            self._recalled += 1
            self.goals.update((submit.id, None) for submit in waiting.submits)

    def put(self, letter: Letter, beliefs: Replica) -> None:
        key = ""
        if isinstance(letter, Submit | Cancel) and (self._letters or not _is_due(letter, beliefs)):
            self._number += 1
            key = str(self._number)
            waiting = (
                _Waiting((letter,), ()) if isinstance(letter, Submit) else _Waiting((), (letter,))
            )
            self._notebook.write("request", key, waiting)
        if isinstance(letter, Submit):
            self.goals[letter.id] = None
        self._letters.append((key, letter))

    def take(self, beliefs: Replica, now: float) -> Letter | None:
        """The beliefs must be current, and may be left with a gap."""
        if not self._letters:
            return None
        letter = self._letters[0][1]
        if _is_due(letter, beliefs):
            return self._take_first()
        assert isinstance(letter, Progress | Submit)
        if self._queried:
            # There is no such revision, and waiting for it would block all that comes after.
            self._take_first()
            return replace(letter, revision=beliefs.revision)
        if self.wake_at is None:
            self.wake_at = now + _SECONDS_FOR_A_REVISION
        elif now >= self.wake_at:
            self.wake_at, self._queried = None, True
            beliefs.take(Latest(*letter.revision))
        return None

    def take_recalled(self) -> list[Letter]:
        recalled, self._recalled = self._recalled, 0
        return [self._take_first() for _ in range(recalled)]

    def _take_first(self) -> Letter:
        key, letter = self._letters.popleft()
        self.wake_at, self._queried = None, False
        if key:
            self._notebook.erase("request", key)
        if isinstance(letter, Submit):
            self.goals.pop(letter.id, None)
        return letter


def _is_due(letter: Letter, beliefs: Replica) -> bool:
    if isinstance(letter, Progress | Submit):
        return beliefs.has_seen(letter.revision)
    return not beliefs.behind
