"""What a part keeps across restarts: rows in a SQLite file of its own."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from bdi_agent.events.part import Begin, Keep, Row
from bdi_agent.model.errors import Fault, InputError

FORMAT = 1
"""Rises whenever the tables, or the fields of a stored record, change."""

_APPLICATION = 0x42444941
_SECONDS_BETWEEN_SYNCS = 0.2
_SECONDS_FOR_A_LOCK = 2.0
_SCHEMA = f"""
BEGIN;
CREATE TABLE kept (kind TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, key));
CREATE TABLE starts (epoch INTEGER NOT NULL);
INSERT INTO starts VALUES (0);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_PUT = "INSERT INTO kept VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value"
_MOVE_IT = "It is left as it is; to start without what it holds, move its folder away"
_ADVICE = {
    sqlite3.SQLITE_FULL: "the disk is full. Nothing kept so far is lost; free some space",
    sqlite3.SQLITE_BUSY: "another agent is using it; stop that, or give this one a namespace",
    sqlite3.SQLITE_CORRUPT: f"it is damaged. {_MOVE_IT}",
    sqlite3.SQLITE_NOTADB: f"it is damaged. {_MOVE_IT}",
}


class StorageError(InputError):
    """The part must not go on, for it would act without a record."""

    def __init__(self, path: Path, message: str) -> None:
        super().__init__(Fault(str(path), 0, 0, message))


class Storage:
    """A write survives the process at once, and a power cut a moment later."""

    def __init__(self, folder: Path, agent: str, part: str) -> None:
        """`folder` is that of one namespace."""
        self.path = folder / agent / f"{part}.sqlite"
        self._unsynced = Event()
        self._closed = False
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path, timeout=_SECONDS_FOR_A_LOCK)
            try:
                self._prepare()
            except (sqlite3.Error, StorageError):
                self._db.close()
                raise
            log = os.open(f"{self.path}-wal", os.O_RDWR | os.O_CREAT, 0o644)
        Thread(target=self._sync, args=(log,), daemon=True).start()

    def begin(self, launch: str) -> Begin:
        """The part's first event. Its epoch rises, even if the clock has been set back."""
        with self._explained(), self._db as db:
            db.execute("UPDATE starts SET epoch = max(epoch + 1, ?)", (time.time_ns() // 1000,))
            (epoch,) = db.execute("SELECT epoch FROM starts").fetchone()
            rows = db.execute("SELECT kind, key, value FROM kept ORDER BY rowid")
            return Begin(epoch, launch, tuple(map(Row._make, rows)))

    def write(self, keep: Keep) -> None:
        """All of the rows, or none."""
        with self._explained(), self._db as db:
            for row in keep.rows:
                if row.value:
                    db.execute(_PUT, row)
                else:
                    db.execute("DELETE FROM kept WHERE kind = ? AND key = ?", row[:2])
        self._unsynced.set()

    def close(self) -> None:
        self._db.close()
        self._closed = True
        self._unsynced.set()

    def _prepare(self) -> None:
        db = self._db
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (written_in,) = db.execute("PRAGMA user_version").fetchone()
        is_new = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if not is_new and application != _APPLICATION:
            raise StorageError(self.path, f"it is not an agent's storage. {_MOVE_IT}")
        if written_in > FORMAT:
            newer = f"it is in format {written_in}, and this version reads up to {FORMAT}"
            raise StorageError(self.path, f"{newer}; upgrade bdi_agent. {_MOVE_IT}")
        if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise StorageError(self.path, _ADVICE[sqlite3.SQLITE_CORRUPT])
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")
        if is_new:
            db.executescript(_SCHEMA)

    def _sync(self, log: int) -> None:
        """Waiting for the disk takes milliseconds, which no command should have to."""
        while self._unsynced.wait() and not self._closed:
            self._unsynced.clear()
            os.fsync(log)
            time.sleep(_SECONDS_BETWEEN_SYNCS)
        os.close(log)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            other = f"it cannot be used: {error}. Check the disk's space and the permissions"
            raise StorageError(self.path, _ADVICE.get(code, other)) from error
