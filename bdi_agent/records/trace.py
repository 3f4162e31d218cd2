"""Reads a trace: the folder that holds the logs of one run, or one file from it."""

import json
from collections.abc import Iterator
from heapq import merge
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from bdi_agent.model.errors import Fault, InputError
from bdi_agent.records.codec import from_plain
from bdi_agent.records.log import EVENTS, FORMAT, log_files

PARTS = ("perception", "deliberation", "executor", "actors")
POSES = "poses"
"""A log in the same form, but of no part."""


class Line(NamedTuple):
    """One input and its outputs, each as a tag and plain fields. `event_of` decodes them."""

    time: float
    part: str
    event: list[Any]
    outputs: list[list[Any]]
    path: Path
    number: int
    wall: float | None = None
    """The time of day, if a node wrote it."""

    def fault(self, message: str) -> InputError:
        return InputError(Fault(str(self.path), self.number, 1, message))


def files_of(trace: Path) -> dict[str, list[Path]]:
    """Each part's files, oldest first."""
    if trace.is_file():
        if (part := read_header(trace)["part"]) == POSES:
            raise InputError(Fault(str(trace), 1, 1, "is no log of a part"))
        return {part: [trace]}
    found = {part: files for part in PARTS if (files := log_files(trace, part))}
    if not found:
        problem = "holds no logs" if trace.is_dir() else "does not exist"
        raise InputError(Fault(str(trace), 0, 0, f"is no trace: it {problem}"))
    # A node that was killed as it began a file leaves that without its first line.
    return {part: [path for path in files if _has_a_line(path)] for part, files in found.items()}


def read_header(path: Path) -> dict[str, Any]:
    _, header = next(_rows(path), (1, {}))
    if header.get("part") not in (*PARTS, POSES) or not isinstance(header.get("format"), int):
        raise InputError(Fault(str(path), 1, 1, "is no log of a part"))
    if header["format"] > FORMAT:
        message = f"has format {header['format']}, and this version reads {FORMAT}; upgrade it"
        raise InputError(Fault(str(path), 1, 1, message))
    return header


def read_lines(path: Path) -> Iterator[Line]:
    part, rows = read_header(path)["part"], _rows(path)
    next(rows)
    for number, row in rows:
        match row:
            case {"time": float() | int(), "in": [str(), dict()], "out": list()}:
                yield Line(row["time"], part, row["in"], row["out"], path, number, row.get("wall"))
            case _:
                raise InputError(Fault(str(path), number, 1, "is damaged: this is no entry"))


def read_trace(trace: Path) -> Iterator[Line]:
    """Every part's lines, by time."""
    logs = (
        (line for path in files for line in read_lines(path)) for files in files_of(trace).values()
    )
    return merge(*logs, key=lambda line: line.time)


def event_of(tagged: list[Any]) -> Any:
    return from_plain(tagged[1], resolve_name(EVENTS + tagged[0]))


def _has_a_line(path: Path) -> bool:
    return next(_rows(path), None) is not None


def _rows(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    try:
        with path.open("rb") as file:
            # A last line without its end was cut short by a crash or a full disk.
            for number, line in enumerate((line for line in file if line.endswith(b"\n")), 1):
                try:
                    yield number, dict(json.loads(line))
                except (ValueError, TypeError, RecursionError) as error:
                    raise InputError(Fault(str(path), number, 1, f"is damaged: {error}")) from None
    except OSError as error:
        raise InputError(Fault(str(path), 0, 0, f"cannot be read: {error.strerror}")) from None
