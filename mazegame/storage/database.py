"""The SQLite file. Every call here waits on the disk."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from urllib.parse import quote

from platformdirs import user_data_path

from mazegame.storage.migrations import FORMAT, create_missing_tables, format_of, migrate
from mazegame.storage.tables import GAMES, TABLES, BadRow, Change, Row, from_row, merged, to_row

_LOCK_WAIT = 0.25
"""Seconds: long enough for another game's write, and short enough to start or quit in."""
_MAZE_WAIT = 3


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
        with self._reading(_LOCK_WAIT) as database:
            return _records(database)

    def maze(self, key: str) -> bytes | None:
        with self._reading(_MAZE_WAIT) as database:
            return _maze(database, key)

    def write(self, changes: Iterable[Change]) -> None:
        """All of them or none."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with _connect(self.path) as database:
            database.execute("BEGIN IMMEDIATE")
            migrate(database)
            for change in changes:
                _apply(database, change)
            database.execute("COMMIT")

    def identity(self) -> int | None:
        """Changes when the file is replaced."""
        with suppress(FileNotFoundError, NotADirectoryError):
            return self.path.stat().st_ino
        return None

    def salvage(self) -> list[Change]:
        """The records that can still be read from a damaged file."""
        with _connect(":memory:") as copy:
            # SQLite refuses the `as_uri()` of a network share, which names a host.
            read_only = f"file:{quote(bytes(self.path), safe='')}?mode=ro"
            with _as_far_as_it_goes(), _connect(read_only, uri=True) as damaged:
                _copy_readable(damaged, copy)
            migrate(copy)
            return [_with_maze(copy, change) for change in _records(copy)[0]]

    def set_aside(self) -> Path:
        aside = self.path.with_name(f"progress-damaged-{time.time_ns()}.sqlite3")
        for suffix in ("-journal", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        return aside

    @contextmanager
    def _reading(self, wait: float) -> Iterator[Connection]:
        with _connect(self.path if self.identity() else ":memory:", wait) as database:
            database.execute("BEGIN")
            if format_of(database) == FORMAT:
                yield database
                return
            # The file may be read-only, or locked against writing.
            with _connect(":memory:") as copy:
                database.backup(copy)
                migrate(copy)
                yield copy


def _connect(path: Path | str, wait: float = _LOCK_WAIT, uri: bool = False) -> closing[Connection]:
    # A connection each time: another game may set the file aside at any moment.
    database = sqlite3.connect(path, timeout=wait, isolation_level=None, uri=uri)
    database.row_factory = sqlite3.Row
    database.text_factory = lambda text: text.decode(errors="replace")
    return closing(database)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _table_names(database: Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    return [name for (name,) in database.execute(query)]


def _records(database: Connection) -> tuple[list[Change], int]:
    records, bad = [], 0
    for name in TABLES.keys() & _table_names(database):
        for row in database.execute(f"SELECT * FROM {name}").fetchall():
            try:
                records.append(from_row(TABLES[name], dict(row)))
            except BadRow:
                bad += 1
    return records, bad


def _maze(database: Connection, key: str) -> bytes | None:
    row = database.execute("SELECT text FROM mazes WHERE key = ?", [key]).fetchone()
    return row[0] if row and isinstance(row[0], bytes) else None


def _with_maze(database: Connection, change: Change) -> Change:
    maze = change.table is GAMES and _maze(database, change.key)
    return replace(change, maze=partial(bytes, maze)) if maze else change


def _apply(database: Connection, change: Change) -> None:
    name, key, old = change.table.name, change.key, None
    if row := database.execute(f"SELECT * FROM {name} WHERE key = ?", [key]).fetchone():
        with suppress(BadRow):
            old = from_row(change.table, dict(row))
    change = merged(old, change)
    if change is old:
        return
    if change.record is None:
        database.execute(f"DELETE FROM {name} WHERE key = ?", [key])
        if change.table is GAMES:
            database.execute("DELETE FROM mazes WHERE key = ?", [key])
        return
    _replace(database, name, to_row(change))
    if change.maze and change.maze() != _maze(database, key):
        _replace(database, "mazes", {"key": key, "text": change.maze()})


def _replace(database: Connection, table: str, row: Row) -> None:
    marks = ", ".join("?" * len(row))
    database.execute(f"REPLACE INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()])


def _copy_readable(damaged: Connection, copy: Connection) -> None:
    damaged.execute("PRAGMA writable_schema = ON")  # Lets SQLite open a file that was cut short.
    version = format_of(damaged) or FORMAT
    create_missing_tables(copy, version)
    copy.execute(f"PRAGMA user_version = {version}")
    for name in set(_table_names(copy)) & set(_table_names(damaged)):
        for order in ("ASC", "DESC"):  # Up to the damage, from both ends.
            with _as_far_as_it_goes():
                for row in damaged.execute(f"SELECT * FROM {name} ORDER BY rowid {order}"):
                    _replace(copy, name, dict(row))


@contextmanager
def _as_far_as_it_goes() -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_lock(error):
            raise
