"""Reads a story from a trace's files, or from the pieces of a log that is still being written."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bdi_agent.model.errors import Fault, InputError
from bdi_agent.records.maps import PLACES
from bdi_agent.records.pieces import Bookmark, Piece
from bdi_agent.records.trace import files_of, read_header, read_lines
from bdi_agent.views.records import DAMAGE, Plain
from bdi_agent.views.story import PART, Story


@contextmanager
def understood(source: Path | str) -> Iterator[None]:
    """Much of a trace is decoded only when it is looked at, so damage shows late."""
    try:
        yield
    except (*DAMAGE, OverflowError, RecursionError) as error:
        message = f"is damaged, or was written by another version: {error!r}"
        raise InputError(Fault(str(source), 0, 0, message)) from None


@contextmanager
def uncollected() -> Iterator[None]:
    """A story only grows. Searching it for garbage again and again took 60% of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def folder_of(trace: Path) -> Path:
    return trace if trace.is_dir() else trace.parent


def side_file(trace: Path, name: str) -> Plain:
    """Empty if the trace has none."""
    path = folder_of(trace) / name
    with understood(path):
        return dict(json.loads(path.read_bytes())) if path.is_file() else {}


@uncollected()
def read_story(trace: Path) -> Story:
    if not (files := files_of(trace).get(PART)):
        raise InputError(Fault(str(trace), 0, 0, f"holds no log of {PART}, which this needs"))
    story = Story()
    with understood(folder_of(trace) / PLACES):
        story.beliefs.whereabouts.update(side_file(trace, PLACES).get("at", ())[:1])
    for path in files:
        story.begin_file(read_header(path))
        for line in read_lines(path):
            try:
                story.take(line.time, line.event, line.outputs, line.wall)
            except DAMAGE as error:
                raise line.fault(f"this version cannot read the entry: {error!r}") from None
    if not story.events:
        raise InputError(Fault(str(trace), 0, 0, "holds no events yet"))
    return story


class Follower:
    """Keeps a story up to date, from the newest file on."""

    def __init__(self) -> None:
        self.story = Story()
        self.mark = Bookmark(PART, recent=True)
        self._unfinished = ""

    def take(self, piece: Piece) -> None:
        if piece.trace != self.mark.trace:
            self.story = Story()
        if (piece.trace, piece.file) != (self.mark.trace, self.mark.file):
            self._unfinished = ""
        self.mark = piece.after(self.mark)
        *lines, self._unfinished = (self._unfinished + piece.text).split("\n")
        with understood("the agent's trace"):
            for row in map(json.loads, lines):
                if "format" in row:
                    self.story.begin_file(row)
                else:
                    self.story.take(row["time"], row["in"], row["out"], row.get("wall"))
            if not piece.more:
                self.story.catch_up(piece.now)
                self.story.clock.note(piece.now)
