"""The SQLite file: its format, and what happens when it is busy, damaged or read-only."""

import os
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

T = TypeVar("T")

FORMAT_VERSION = 1
_TABLES = (
    "results (level TEXT PRIMARY KEY, stars INTEGER, steps INTEGER, presses INTEGER)",
    "settings (name TEXT PRIMARY KEY, value TEXT)",
    "games (level TEXT PRIMARY KEY, title TEXT, origin BLOB, actions TEXT, undone INTEGER,"
    " saved REAL)",
    # Apart from games, so that saving a move does not rewrite a large maze.
    "mazes (level TEXT PRIMARY KEY, text BLOB)",
    "drafts (path BLOB PRIMARY KEY, text BLOB, original TEXT)",
)
# A missing table or column is a plain SQLITE_ERROR.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Damaged(Exception):
    """The store holds something that this program cannot have written."""


class _TooNew(Exception):
    pass


def default_home() -> Path:
    return Path(os.environ.get("MAZEGAME_HOME") or user_data_path("mazegame", appauthor=False))


class Store:
    """Runs transactions in order on one thread, so that a slow disk never holds up a key."""

    def __init__(self, home: Path) -> None:
        self.path = home / "progress.sqlite3"
        self.notices: list[str] = []
        self.on_notice: Callable[[str], None] = lambda notice: None
        self._thread = ThreadPoolExecutor(1)

    def run(self, work: Callable[[sqlite3.Connection], T], *, write: bool) -> "Future[T | None]":
        """The result is None if the store could not be used; `notices` then says why."""
        return self._thread.submit(self._attempt, work, write)

    def close(self) -> None:
        self._thread.shutdown()

    def _attempt(self, work: Callable[[sqlite3.Connection], T], write: bool) -> T | None:
        try:
            if not write and not self.path.exists():
                return None
            found = self._identity()
            try:
                return self._transact(work, write)
            except (sqlite3.DatabaseError, Damaged) as error:
                if getattr(error, "sqlite_errorcode", _DAMAGE[0]) & 0xFF not in _DAMAGE:
                    raise
                if found == self._identity():  # Otherwise another game has already replaced it.
                    self._set_aside()
                return self._transact(work, write)
        except _TooNew:
            self._tell("Cannot save: your progress is from a newer mazegame. Upgrade to use it.")
        except (OSError, sqlite3.Error, Damaged) as error:
            reason = getattr(error, "strerror", None) or error
            self._tell(f"Cannot save progress in {self.path.parent}: {reason}.")
        return None

    def _transact(self, work: Callable[[sqlite3.Connection], T], write: bool) -> T | None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # A connection each time: another game may set the file aside at any moment.
        with closing(sqlite3.connect(self.path, timeout=10, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise _TooNew
            if not version:
                if not write:
                    return None
                for table in _TABLES:
                    database.execute(f"CREATE TABLE {table}")
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            result = work(database)
            database.execute("COMMIT")
            return result

    def _identity(self) -> int | None:
        with suppress(FileNotFoundError):
            return self.path.stat().st_ino
        return None

    def _set_aside(self) -> None:
        aside = self.path.with_name(f"progress-damaged-{time.time_ns()}.sqlite3")
        for suffix in ("-journal", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        self._tell(f"Your progress file was damaged. It is kept as {aside}.")

    def _tell(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
            self.on_notice(notice)
