"""A part's side of its storage: records in, rows out, and no I/O."""

import json
from typing import TypeVar

from bdi_agent.events.part import Begin, Keep, Misfit, Row
from bdi_agent.model.errors import InputError
from bdi_agent.records.codec import from_plain, to_plain

Record = TypeVar("Record")

_LAUNCH = "launch"


class Notebook:
    """Records are dataclasses or named tuples, each under a kind and a key."""

    def __init__(self) -> None:
        self.is_kept = False
        """There is storage. Without it, writing does nothing."""
        self.relaunched = False
        """What was kept comes from an earlier launch, not just from before a crash."""
        self._launch = ""
        self._recalled: dict[str, dict[str, str]] = {}
        self._unwritten: dict[tuple[str, str], str] = {}
        self._misfits: list[object] = []

    def open(self, begin: Begin) -> None:
        self.is_kept, self._launch = bool(begin.launch), begin.launch
        for kind, key, value in begin.kept:
            self._recalled.setdefault(kind, {})[key] = value
        self.relaunched = self._recalled.get(_LAUNCH, {}).get("", begin.launch) != begin.launch

    def enter_launch(self) -> None:
        """Once all that a new launch changes has been written."""
        if self.is_kept:
            self._unwritten[_LAUNCH, ""] = self._launch

    def recall(self, kind: str, record_type: type[Record]) -> dict[str, Record]:
        """The records of a kind that were there at the start, oldest first. Only once for each."""
        records = {}
        for key, value in self._recalled.pop(kind, {}).items():
            try:
                records[key] = from_plain(json.loads(value), record_type)
            except (ValueError, KeyError, TypeError, InputError):
                self._misfits.append(Misfit(f"the stored {kind} '{key}' cannot be read"))
        return records

    @staticmethod
    def row(kind: str, key: str, record: object) -> Row:
        return Row(kind, key, json.dumps(to_plain(record), separators=(",", ":")))

    def write(self, kind: str, key: str, record: object) -> None:
        if self.is_kept:
            self._unwritten[kind, key] = self.row(kind, key, record).value

    def erase(self, kind: str, key: str) -> None:
        if self.is_kept:
            self._unwritten[kind, key] = ""

    def before(self, outputs: list[object]) -> list[object]:
        """The outputs, led by all that must be stored before they are sent."""
        if not (self._unwritten or self._misfits):
            return outputs
        rows = tuple(Row(*place, value) for place, value in self._unwritten.items())
        outputs = [*[Keep(rows)] * bool(rows), *self._misfits, *outputs]
        self._unwritten, self._misfits = {}, []
        return outputs
