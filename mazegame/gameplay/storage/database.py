"""The SQLite file and its backup. Every call here waits for the disk."""

import os
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple
from urllib.parse import quote

from platformdirs import user_data_path

from mazegame.gameplay.storage.changes import Change, Row, from_row, merged, to_row
from mazegame.gameplay.storage.migrations import FORMAT, upgraded
from mazegame.gameplay.storage.records import TABLES, SavedGame

_LOCK_WAIT_SECONDS = 0.25
"""How long to wait for a locked file. It lets another window finish a write, yet feels instant."""
_MAZE_WAIT_SECONDS = 3
"""How long to wait for a locked file when reading the level of a game that is being resumed."""
_SMALLEST_FILE_BYTES = 512
"""No SQLite file that holds anything is smaller than this."""
_HIGHEST_PLAUSIBLE_FORMAT = 99
"""A file that claims a higher format is taken to be damaged, not to come from a later release."""

# A game's level has a table of its own, so that saving a step does not rewrite a large maze.
_COLUMNS = {"mazes": ["text"]} | {
    table: [*(field for field in kind._fields if field != "key"), "saved"]
    for table, kind in TABLES.items()
}
"""The columns of each table, apart from its key."""


class Stamp(NamedTuple):
    inode: int
    written_at: int
    size: int


class TooNew(Exception):
    """The file was written by a later release of the game."""


class Damaged(sqlite3.DatabaseError):
    """The file is damaged in a way for which SQLite raises no error of its own."""


def default_home() -> Path:
    """Return the folder that holds the player's progress."""
    return Path(os.environ.get("MAZEGAME_HOME") or user_data_path("mazegame", appauthor=False))


def is_damage(error: Exception) -> bool:
    """Return whether an error means that the file is damaged, rather than out of reach."""
    return (
        # Python fails to decode SQLite's message when that quotes a garbled schema.
        isinstance(error, Damaged | UnicodeDecodeError)
        or _error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or str(error) == "unsupported file format"
    )


def is_lock(error: Exception) -> bool:
    return _error_code(error) == sqlite3.SQLITE_BUSY


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.backup_path = path.with_name("progress-backup.sqlite3")

    def read(self) -> tuple[list[Change], int]:
        """Return every record, and the number of rows that could not be read and were skipped."""
        with _connect(self.path if self.path.exists() else ":memory:") as database:
            database.execute("BEGIN")
            if database.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise Damaged
            found = [from_row(table, row) for table in TABLES for row in _rows(database, table)]
        return list(filter(None, found)), found.count(None)

    def maze(self, key: str) -> bytes | None:
        """Return the compressed level of an unfinished game."""
        with _connect(self.path, _MAZE_WAIT_SECONDS) as database:
            return _maze(database, key)

    def write(self, changes: Iterable[Change]) -> bool:
        """Store changes in one transaction. Return False if any lost to a record already there."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with _connect(self.path) as database:
            database.execute("BEGIN IMMEDIATE")
            _migrate(database)
            taken = [_apply(database, change) for change in changes]
            database.execute("COMMIT")
        return all(taken)

    def stamp(self) -> Stamp | None:
        """Return the file's inode, time and size, which show if it changes, or None if missing."""
        with suppress(FileNotFoundError, NotADirectoryError):
            status = self.path.stat()
            return Stamp(status.st_ino, status.st_mtime_ns, status.st_size)
        return None

    def check_not_emptied(self) -> None:
        """Raise `Damaged` for an emptied file, which SQLite would take for a new one."""
        if (stamp := self.stamp()) and stamp.size < _SMALLEST_FILE_BYTES:
            time.sleep(_LOCK_WAIT_SECONDS)  # Another window may be creating it.
            with _connect(self.path) as database:
                database.execute("BEGIN IMMEDIATE")  # If that window is slow, this finds its lock.
                if self.stamp() == stamp:
                    raise Damaged

    def back_up(self) -> None:
        """Replace the backup with a copy of the file. Raise if that copy cannot be read whole."""
        scratch = self.path.with_name(f".mazegame-{secrets.token_hex(6)}.tmp")
        try:
            with _connect(self.path) as database, _connect(scratch) as copy:
                # `backup` would wait for ever for a lock, so take the lock first.
                database.execute("BEGIN")
                if not _format(database):
                    raise Damaged
                database.backup(copy)
            Database(scratch).read()
            scratch.replace(self.backup_path)
        finally:
            scratch.unlink(missing_ok=True)

    def salvage(self, known: Iterable[Change] = ()) -> list[Change]:
        """Return `known`, plus every record that can be read from the backup or the damaged file.

        Each unfinished game comes with its level, if either file has that.
        """
        rows = [*_readable_rows(self.backup_path), *_readable_rows(self.path)]
        mazes = {row.get("key"): row.get("text") for table, row in rows if table == "mazes"}
        return [
            replace(change, maze=partial(bytes, maze))
            if change.kind is SavedGame and isinstance(maze := mazes.get(change.key), bytes)
            else change
            for change in filter(None, [*(from_row(*each) for each in rows), *known])
        ]

    def set_aside(self) -> Path:
        """Rename the damaged file and its journal out of the way, and return the new path."""
        aside = self.path.with_name(f"progress-damaged-{time.time_ns()}.sqlite3")
        for suffix in ("-journal", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        return aside


def _connect(
    path: Path | str, wait: float = _LOCK_WAIT_SECONDS, uri: bool = False
) -> closing[Connection]:
    # No connection is kept open, since another window may set the file aside at any moment.
    database = sqlite3.connect(path, timeout=wait, isolation_level=None, uri=uri)
    database.row_factory = sqlite3.Row
    database.text_factory = lambda text: text.decode(errors="replace")
    return closing(database)


def _error_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _format(database: Connection) -> int:
    """Return the format that the file was written in, which is 0 for a new file."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if not 0 <= version <= _HIGHEST_PLAUSIBLE_FORMAT:
        raise Damaged
    if version > FORMAT:
        raise TooNew
    return version


def _rows(database: Connection, table: str, order: str = "ASC") -> Iterator[Row]:
    """Yield a table's rows in today's format, even from a file that could not be migrated."""
    version = _format(database)
    if database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
        for row in database.execute(f"SELECT * FROM {table} ORDER BY rowid {order}"):
            yield upgraded(version, table, dict(row))


def _readable_rows(path: Path) -> list[tuple[str, Row]]:
    """Return each row, with its table, that can be read from a damaged or missing file."""
    rows: list[tuple[str, Row]] = []
    # Not `as_uri()`: for a network share it names a host, which SQLite refuses.
    read_only = f"file:{quote(bytes(path), safe='')}?mode=ro"
    with _ignoring_damage(), _connect(read_only, uri=True) as database:
        database.execute("PRAGMA writable_schema = ON")  # This opens a file that was cut short.
        for table in _COLUMNS:
            for order in ("ASC", "DESC"):  # Read up to the damage from both ends.
                with _ignoring_damage():
                    rows.extend((table, row) for row in _rows(database, table, order))
    return rows


def _maze(database: Connection, key: str) -> bytes | None:
    column = "level" if _format(database) == 1 else "key"
    row = database.execute(f"SELECT text FROM mazes WHERE {column} = ?", [key]).fetchone()
    return row[0] if row and isinstance(row[0], bytes) else None


def _migrate(database: Connection) -> None:
    """Bring an old file up to today's format, and create any table that is missing."""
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
    """Store a change, and return True, unless the stored record wins over it."""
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
    names, blanks = ", ".join(columns), ", ".join("?" for _ in columns)
    database.execute(f"REPLACE INTO {table} ({names}) VALUES ({blanks})", [*map(row.get, columns)])


@contextmanager
def _ignoring_damage() -> Iterator[None]:
    """Suppress any error of the database except a lock, which would pass if we tried again."""
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError, TooNew) as error:
        if is_lock(error):
            raise
