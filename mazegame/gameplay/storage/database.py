"""The SQLite file. Every call here waits on the disk."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import starmap
from pathlib import Path
from sqlite3 import Connection
from urllib.parse import quote

from platformdirs import user_data_path

from mazegame.gameplay.storage.migrations import FORMAT, upgraded
from mazegame.gameplay.storage.records import TABLES, SavedGame
from mazegame.gameplay.storage.tables import Change, Row, from_row, merged, to_row

_LOCK_WAIT = 0.25
"""Seconds: long enough for another window's write, and short enough to start or quit in."""
_MAZE_WAIT = 3

# Mazes are apart from their games, so that saving a move does not rewrite a large one.
_COLUMNS = {"mazes": ["text"]} | {
    table: [*(field for field in kind._fields if field != "key"), "saved"]
    for table, kind in TABLES.items()
}
"""Of each table, after its key."""


class TooNew(Exception):
    """The file is from a later release."""


def default_home() -> Path:
    return Path(os.environ.get("MAZEGAME_HOME") or user_data_path("mazegame", appauthor=False))


def is_damage(error: Exception) -> bool:
    # Python fails to decode SQLite's message when that quotes a garbled schema.
    garbled = isinstance(error, UnicodeDecodeError)
    return garbled or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_lock(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> tuple[list[Change], int]:
        """Every record, and the number of bad rows, which stay where they are."""
        with _connect(self.path if self.path.exists() else ":memory:") as database:
            database.execute("BEGIN")
            found = [from_row(table, row) for table in TABLES for row in _rows(database, table)]
        return list(filter(None, found)), found.count(None)

    def maze(self, key: str) -> bytes | None:
        with _connect(self.path, _MAZE_WAIT) as database:
            return _maze(database, key)

    def write(self, changes: Iterable[Change]) -> bool:
        """In one transaction. Says whether all were taken, and none gave way to a stored record."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with _connect(self.path) as database:
            database.execute("BEGIN IMMEDIATE")
            _migrate(database)
            taken = [_apply(database, change) for change in changes]
            database.execute("COMMIT")
        return all(taken)

    def stamp(self) -> tuple[int, int]:
        """The file's inode and when it was last written; zeros if there is none."""
        with suppress(FileNotFoundError, NotADirectoryError):
            status = self.path.stat()
            return status.st_ino, status.st_mtime_ns
        return 0, 0

    def salvage(self) -> list[Change]:
        """The records that can still be read from a damaged file."""
        rows: list[tuple[str, Row]] = []
        # SQLite refuses the `as_uri()` of a network share, which names a host.
        read_only = f"file:{quote(bytes(self.path), safe='')}?mode=ro"
        with _as_far_as_it_goes(), _connect(read_only, uri=True) as damaged:
            damaged.execute("PRAGMA writable_schema = ON")  # Opens a file that was cut short.
            for name in _COLUMNS:
                for order in ("ASC", "DESC"):  # Up to the damage, from both ends.
                    with _as_far_as_it_goes():
                        rows.extend((name, row) for row in _rows(damaged, name, order))
        mazes = {row.get("key"): row.get("text") for name, row in rows if name == "mazes"}
        return [
            replace(change, maze=partial(bytes, maze))
            if change.kind is SavedGame and isinstance(maze := mazes.get(change.key), bytes)
            else change
            for change in filter(None, starmap(from_row, rows))
        ]

    def set_aside(self) -> Path:
        aside = self.path.with_name(f"progress-damaged-{time.time_ns()}.sqlite3")
        for suffix in ("-journal", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        return aside


def _connect(path: Path | str, wait: float = _LOCK_WAIT, uri: bool = False) -> closing[Connection]:
    # A connection each time: another window may set the file aside at any moment.
    database = sqlite3.connect(path, timeout=wait, isolation_level=None, uri=uri)
    database.row_factory = sqlite3.Row
    database.text_factory = lambda text: text.decode(errors="replace")
    return closing(database)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _format(database: Connection) -> int:
    """0 for a new file."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise TooNew
    return version


def _rows(database: Connection, table: str, order: str = "ASC") -> Iterator[Row]:
    """In today's format, since a file that is read-only or locked cannot be migrated."""
    version = _format(database)
    if database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
        for row in database.execute(f"SELECT * FROM {table} ORDER BY rowid {order}"):
            yield upgraded(version, table, dict(row))


def _maze(database: Connection, key: str) -> bytes | None:
    column = "level" if _format(database) == 1 else "key"
    row = database.execute(f"SELECT text FROM mazes WHERE {column} = ?", [key]).fetchone()
    return row[0] if row and isinstance(row[0], bytes) else None


def _migrate(database: Connection) -> None:
    """Brings an old file up to date, and makes any table that is missing."""
    is_old = _format(database) < FORMAT
    for table, columns in _COLUMNS.items():
        rows = list(_rows(database, table)) if is_old else []
        if is_old:
            database.execute(f"DROP TABLE IF EXISTS {table}")
        names = ", ".join(columns)
        database.execute(f"CREATE TABLE IF NOT EXISTS {table} (key PRIMARY KEY, {names})")
        for row in rows:
            _put(database, table, row)
    if is_old:
        database.execute(f"PRAGMA user_version = {FORMAT}")


def _apply(database: Connection, change: Change) -> bool:
    table, key = change.table, change.key
    row = database.execute(f"SELECT * FROM {table} WHERE key = ?", [key]).fetchone()
    stored = from_row(table, dict(row)) if row else None
    kept = merged(stored, change)
    if kept is stored:
        return False
    if kept.record is None:
        database.execute(f"DELETE FROM {table} WHERE key = ?", [key])
        if kept.kind is SavedGame:
            database.execute("DELETE FROM mazes WHERE key = ?", [key])
    else:
        _put(database, table, to_row(kept))
        if kept.maze and kept.maze() != _maze(database, key):
            _put(database, "mazes", {"key": key, "text": kept.maze()})
    return True


def _put(database: Connection, table: str, row: Row) -> None:
    columns = ["key", *_COLUMNS[table]]
    names, marks = ", ".join(columns), ", ".join("?" for _ in columns)
    database.execute(f"REPLACE INTO {table} ({names}) VALUES ({marks})", [*map(row.get, columns)])


@contextmanager
def _as_far_as_it_goes() -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_lock(error):
            raise
