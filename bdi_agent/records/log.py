"""A part's log: each input in the order taken, with the outputs that it caused."""

import json
import logging
from collections.abc import Iterator, Sequence
from logging.handlers import RotatingFileHandler
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from bdi_agent.records.codec import from_plain, to_plain

FORMAT = 1

_EVENTS = "bdi_agent.events."
_BYTES_IN_A_FILE = 20_000_000
_OLD_FILES_KEPT = 4


class Entry(NamedTuple):
    time: float
    event: object
    outputs: list[object]


class PartLog:
    """One line of JSON for each input. Each run starts a new file, and the oldest files go."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = RotatingFileHandler(
            path, maxBytes=_BYTES_IN_A_FILE, backupCount=_OLD_FILES_KEPT, encoding="utf-8"
        )
        if path.stat().st_size:
            self._file.doRollover()

    def write(self, now: float, event: object, outputs: Sequence[object]) -> None:
        line = {
            "format": FORMAT,
            "time": now,
            "in": _tagged(event),
            "out": [*map(_tagged, outputs)],
        }
        self._file.emit(logging.makeLogRecord({"msg": json.dumps(line, separators=(",", ":"))}))


def read_log(path: Path) -> Iterator[Entry]:
    with path.open(encoding="utf-8") as lines:
        for line in map(json.loads, lines):
            yield Entry(line["time"], _untagged(*line["in"]), [_untagged(*o) for o in line["out"]])


def _tagged(event: object) -> tuple[str, dict[str, Any]]:
    kind = type(event)
    return f"{kind.__module__.removeprefix(_EVENTS)}:{kind.__name__}", to_plain(event)


def _untagged(tag: str, plain: dict[str, Any]) -> object:
    return from_plain(plain, resolve_name(_EVENTS + tag))
