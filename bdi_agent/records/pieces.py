"""Hands out a log in pieces, to a reader that cannot reach its disk."""

from pathlib import Path
from typing import NamedTuple

from bdi_agent.records.log import log_files
from bdi_agent.records.trace import PARTS

# Small enough that serving one delays no decision noticeably.
BYTES_IN_A_PIECE = 200_000


class Bookmark(NamedTuple):
    part: str
    trace: str = ""
    file: int = 0
    offset: int = 0
    recent: bool = False
    """Begin with the newest file, and not the oldest."""


class Piece(NamedTuple):
    trace: str
    file: int
    """0 if there is no log."""
    offset: int
    text: str
    more: bool
    now: float

    def after(self, mark: Bookmark) -> Bookmark:
        return mark._replace(trace=self.trace, file=self.file, offset=self.offset)


def next_piece(folder: Path, mark: Bookmark, now: float) -> Piece:
    files = log_files(folder, mark.part) if mark.part in PARTS else []
    numbered = {int(path.suffixes[-2][1:]): path for path in files}
    if mark.trace != folder.name or not mark.file:
        mark = Bookmark(mark.part, file=max(numbered, default=0) * mark.recent)
    for number, path in numbered.items():
        if number < mark.file:
            continue
        offset = mark.offset if number == mark.file else 0
        try:
            with path.open("rb") as file:
                file.seek(offset)
                data = file.read(BYTES_IN_A_PIECE)
        except (OSError, ValueError):
            continue
        is_last = path == files[-1]
        if data or is_last:
            more = len(data) == BYTES_IN_A_PIECE or not is_last
            text = data.replace(b"\0", b"?").decode("ascii", "replace")
            return Piece(folder.name, number, offset + len(data), text, more, now)
    return Piece(folder.name, 0, 0, "", False, now)
