"""Every format that the file has had, and the steps between them. A released one never changes."""

from sqlite3 import Connection

_TABLES = {
    1: (
        "results (level TEXT PRIMARY KEY, stars INTEGER, steps INTEGER, presses INTEGER)",
        "settings (name TEXT PRIMARY KEY, value TEXT)",
        "games (level TEXT PRIMARY KEY, title TEXT, origin BLOB, actions TEXT, undone INTEGER,"
        " saved REAL)",
        "mazes (level TEXT PRIMARY KEY, text BLOB)",
        "drafts (path BLOB PRIMARY KEY, text BLOB, original TEXT)",
    ),
    2: (
        "results (key TEXT PRIMARY KEY, stars INTEGER, steps INTEGER, presses INTEGER,"
        " saved REAL DEFAULT 0)",
        "settings (key TEXT PRIMARY KEY, value TEXT, saved REAL DEFAULT 0)",
        "games (key TEXT PRIMARY KEY, title TEXT, origin BLOB, actions TEXT, helped INTEGER,"
        " saved REAL)",
        # Apart from games, so that saving a move does not rewrite a large maze.
        "mazes (key TEXT PRIMARY KEY, text BLOB)",
        "drafts (key TEXT PRIMARY KEY, path BLOB, text BLOB, original TEXT, ancestors TEXT,"
        " saved REAL)",
        "dailies (key TEXT PRIMARY KEY, day TEXT, rule TEXT, stars INTEGER, steps INTEGER,"
        " par INTEGER, presses INTEGER, trace TEXT, played TEXT, saved REAL)",
        "descents (key TEXT PRIMARY KEY, seed TEXT, started REAL, floor INTEGER, presses INTEGER,"
        " actions TEXT, log TEXT, over INTEGER, saved REAL)",
    ),
}
_STEPS_FROM = {
    1: (
        "ALTER TABLE results RENAME level TO key",
        "ALTER TABLE results ADD saved REAL DEFAULT 0",
        "ALTER TABLE settings RENAME name TO key",
        "ALTER TABLE settings ADD saved REAL DEFAULT 0",
        "ALTER TABLE games RENAME level TO key",
        "ALTER TABLE games RENAME undone TO helped",
        "ALTER TABLE mazes RENAME level TO key",
        "ALTER TABLE drafts RENAME TO old_drafts",
        f"CREATE TABLE {_TABLES[2][4]}",
        "INSERT INTO drafts SELECT rowid, path, text, original, '[]', 0 FROM old_drafts",
        "DROP TABLE old_drafts",
    ),
}
FORMAT = max(_TABLES)


class TooNew(Exception):
    """The file is from a later release."""


def format_of(database: Connection) -> int:
    """0 for a new file."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise TooNew
    return max(version, 0)


def create_missing_tables(database: Connection, version: int) -> None:
    for table in _TABLES[version]:
        database.execute(f"CREATE TABLE IF NOT EXISTS {table}")


def migrate(database: Connection) -> None:
    """Call within a transaction, so that a kill leaves the old format or the new."""
    found = format_of(database)
    for version in range(found or FORMAT, FORMAT):
        create_missing_tables(database, version)
        for statement in _STEPS_FROM[version]:
            database.execute(statement)
    create_missing_tables(database, FORMAT)
    if found != FORMAT:
        database.execute(f"PRAGMA user_version = {FORMAT}")
