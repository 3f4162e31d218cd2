"""A part's log: each input in the order taken, with the outputs that it caused.

A log is a series of files, PART.NUMBER.jsonl. The first line of each says how to make the part as
it was just then, so every file replays alone.
"""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from bdi_agent.model.facts import Assignment
from bdi_agent.model.model import Model
from bdi_agent.records import checkpoint
from bdi_agent.records.codec import to_plain

FORMAT = 1
EVENTS = "bdi_agent.events."
BYTES_IN_A_FILE = 10_000_000
_FILES_WORTH_KEPT = 4
_MOST_FILES = 200
_SECONDS_BETWEEN_TRIES = 30.0


@dataclass(frozen=True)
class Founding:
    """What perception is made from."""

    model: Model
    facts: tuple[Assignment, ...]


def log_files(folder: Path, part: str) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(f"{part}.{'[0-9]' * 8}.jsonl"))


def tagged(event: object) -> list[Any]:
    kind = type(event)
    return [f"{kind.__module__.removeprefix(EVENTS)}:{kind.__name__}", to_plain(event)]


class PartLog:
    """A log that cannot be written says so, and begins a new file when it can."""

    def __init__(
        self,
        folder: Path,
        name: str,
        part: object,
        founding: Founding | None = None,
        file_bytes: int = BYTES_IN_A_FILE,
    ) -> None:
        self.trouble = ""
        self._folder, self._name, self._part = folder, name, part
        self._file_bytes = file_bytes
        self._file: BinaryIO | None = None
        self._room = 0
        self._retry_at = 0.0
        try:
            self._open({"founding": founding and to_plain(founding)})
        except OSError as error:
            self._fail(error, 0.0)

    def write(
        self, now: float, event: object, outputs: Sequence[object], wall: float | None = None
    ) -> None:
        """Call this once the part has handled the event, and before it handles the next.

        `wall` is the time of day, which a simulated clock does not tell.
        """
        try:
            if self._file:
                line = {"time": now, "in": tagged(event), "out": [*map(tagged, outputs)]}
                self._room -= self._append(line | {"wall": round(wall, 3)} if wall else line)
            if self._room <= 0 and now >= self._retry_at:
                unbroken = self._file is not None
                self._open({"continues": unbroken, "checkpoint": checkpoint.save(self._part)})
        except OSError as error:
            self._fail(error, now)

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            file.close()

    def _append(self, line: dict[str, Any]) -> int:
        assert self._file
        data = json.dumps(line, separators=(",", ":")).encode() + b"\n"
        if self._file.write(data) != len(data):
            raise OSError(0, "the disk is full")
        return len(data)

    def _open(self, origin: dict[str, Any]) -> None:
        self.close()
        self._folder.mkdir(parents=True, exist_ok=True)
        files = log_files(self._folder, self._name)
        number = int(files[-1].suffixes[-2][1:]) + 1 if files else 1
        size = self._file_bytes
        for age, path in enumerate(reversed(files)):
            size += path.stat().st_size
            if age and (age >= _MOST_FILES or size > (_FILES_WORTH_KEPT + 1) * self._file_bytes):
                path.unlink()
        self._file = (self._folder / f"{self._name}.{number:08}.jsonl").open("xb", buffering=0)
        self._append({"format": FORMAT, "part": self._name, **origin})
        self._room, self.trouble = self._file_bytes, ""

    def _fail(self, error: OSError, now: float) -> None:
        if not self.trouble:
            self.trouble = f"cannot write the trace in {self._folder}: {error.strerror}"
            logging.getLogger(__name__).error(self.trouble)
        self.close()
        self._room, self._retry_at = 0, now + _SECONDS_BETWEEN_TRIES
