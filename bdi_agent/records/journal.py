"""Which attempts a robot has lately begun, and how they ended, for its next life to know."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from bdi_agent.events.skills import SkillEnded, SkillOutcome

_SLOTS = 256
_SLOT_BYTES = 2048
_LONGEST_REASON = 300
LONGEST_KEY = 100


class Journal:
    """A ring of fixed size, written in place, so that it works on a full disk too."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        os.posix_fallocate(self._file, 0, _SLOTS * _SLOT_BYTES)
        self.endings: dict[str, SkillEnded | None] = {}
        """Oldest first. None for an attempt that has no ending."""
        self._slots: dict[str, int] = {}
        self._number = 0
        rows: list[Any] = []
        for slot in range(_SLOTS):
            with suppress(ValueError):  # The slot is empty.
                written = os.pread(self._file, _SLOT_BYTES, slot * _SLOT_BYTES)
                rows.append((*json.loads(written.rstrip(b"\0")), slot))
        for number, key, outcome, reason, slot in sorted(rows):
            self.endings[key] = SkillEnded(key, SkillOutcome(outcome), reason) if outcome else None
            self._slots[key], self._number = slot, number

    def begin(self, attempt: str) -> None:
        if len(self._slots) < _SLOTS:
            slot = min(set(range(_SLOTS)).difference(self._slots.values()))
        else:
            ended = (key for key, ending in self.endings.items() if ending)
            oldest = next(ended, next(iter(self.endings)))
            del self.endings[oldest]
            slot = self._slots.pop(oldest)
        self._slots[attempt], self.endings[attempt] = slot, None
        self._write(attempt, "", "")

    def end(self, ending: SkillEnded) -> None:
        if ending.attempt not in self._slots:
            self.begin(ending.attempt)
        self.endings[ending.attempt] = ending
        self._write(ending.attempt, ending.outcome, ending.reason[:_LONGEST_REASON])

    def _write(self, attempt: str, outcome: str, reason: str) -> None:
        self._number += 1
        row = json.dumps([self._number, attempt, outcome, reason], ensure_ascii=False)
        padded = row.encode(errors="replace").ljust(_SLOT_BYTES, b"\0")[:_SLOT_BYTES]
        os.pwrite(self._file, padded, self._slots[attempt] * _SLOT_BYTES)
