"""What is kept between runs: results, settings, unfinished games and editor drafts."""

import hashlib
import json
import os
import re
import time
import zlib
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.formats.writers.text import to_text
from mazegame.storage.database import Damaged, Store

_GAMES_KEPT = 20


class Result(NamedTuple):
    stars: int
    steps: int
    presses: int

    @property
    def rank(self) -> tuple[int, int, int]:
        """Lower is better."""
        return -self.stars, self.steps, self.presses


class SavedGame(NamedTuple):
    key: str
    title: str
    origin: str
    actions: str
    undone: bool


class SavedDraft(NamedTuple):
    text: str
    original: str
    """A digest of the file that the draft began from."""


def key_of(level: Level) -> str:
    """Names a level by all that affects play, so that results follow it when it is renamed."""
    facts = [level.grid.cols, level.start, level.exits, level.doors]
    rules = [level.rule, level.compass, level.steps, level.light]
    digest = hashlib.sha256(json.dumps([*facts, *rules]).encode())
    digest.update(level.grid.walls)
    return digest.hexdigest()


class Progress:
    """Results and settings are also held in memory, so play goes on when nothing can be saved."""

    def __init__(self, home: Path) -> None:
        self.store = Store(home)
        self.results: dict[str, Result] = {}
        self.settings: dict[str, Any] = {}
        self.store.run(self._load, write=False).result()
        # Finds out now, and not after an hour's play, whether saving works.
        self.store.run(_drop_old_games, write=True)

    def _load(self, database: Connection) -> None:
        for key, *figures in database.execute("SELECT level, stars, steps, presses FROM results"):
            if not all(isinstance(figure, int) for figure in figures) or not 0 < figures[0] <= 3:
                raise Damaged
            self.results[key] = Result(*figures)
        for name, value in database.execute("SELECT name, value FROM settings"):
            try:
                self.settings[name] = json.loads(value)
            except (TypeError, ValueError) as error:
                raise Damaged from error

    def set(self, name: str, value: object) -> None:
        self.settings[name] = value
        self._write("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def finish(self, key: str, game: Game) -> None:
        """Returns once the result is on disk."""
        result = Result(game.stars, game.steps_taken, game.presses_used)
        if game.won:
            self.results[key] = min(result, self.results.get(key, result), key=lambda r: r.rank)

        def write(database: Connection) -> None:
            _forget_game(database, key)
            if game.won:
                database.execute(
                    "INSERT INTO results VALUES (:key, :stars, :steps, :presses)"
                    " ON CONFLICT (level)"
                    " DO UPDATE SET stars = :stars, steps = :steps, presses = :presses"
                    " WHERE (-:stars, :steps, :presses) < (-stars, steps, presses)",
                    {"key": key, **result._asdict()},
                )

        self.store.run(write, write=True).result()

    def save_game(self, key: str, origin: str, game: Game) -> None:
        level, actions, undone = game.level, "".join(game.actions), game.helped

        def write(database: Connection) -> None:
            if not actions and not undone:
                _forget_game(database, key)
                return
            if not database.execute("SELECT 1 FROM mazes WHERE level = ?", [key]).fetchone():
                database.execute("INSERT INTO mazes VALUES (?, ?)", [key, _packed(to_text(level))])
            row = key, level.title, os.fsencode(origin), actions, undone, time.time()
            database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", row)

        self.store.run(write, write=True)

    def unfinished(self) -> list[SavedGame]:
        """The latest first."""

        def read(database: Connection) -> list[SavedGame]:
            query = "SELECT level, title, origin, actions, undone FROM games ORDER BY saved DESC"
            games = []
            for key, title, origin, actions, undone in database.execute(query):
                if not isinstance(origin, bytes) or not re.fullmatch("[NESWC]*", str(actions)):
                    raise Damaged
                games.append(SavedGame(key, str(title), os.fsdecode(origin), actions, bool(undone)))
            return games

        return self.store.run(read, write=False).result() or []

    def maze_of(self, game: SavedGame) -> str:
        """The level of an unfinished game as a `.maze` file; empty if it is gone."""

        def read(database: Connection) -> str:
            row = database.execute("SELECT text FROM mazes WHERE level = ?", [game.key]).fetchone()
            return _unpacked(row[0]) if row else ""

        return self.store.run(read, write=False).result() or ""

    def draft(self, path: Path) -> SavedDraft | None:
        def read(database: Connection) -> SavedDraft | None:
            query = "SELECT text, original FROM drafts WHERE path = ?"
            row = database.execute(query, [bytes(path)]).fetchone()
            return SavedDraft(_unpacked(row[0]), row[1]) if row else None

        return self.store.run(read, write=False).result()

    def draft_paths(self) -> list[Path]:
        query = self.store.run(
            lambda db: db.execute("SELECT path FROM drafts").fetchall(), write=False
        )
        return [Path(os.fsdecode(path)) for (path,) in query.result() or []]

    def save_draft(self, path: Path, draft: SavedDraft) -> None:
        def write(database: Connection) -> None:
            row = bytes(path), _packed(draft.text), draft.original
            database.execute("REPLACE INTO drafts VALUES (?, ?, ?)", row)

        self.store.run(write, write=True)

    def forget_draft(self, path: Path) -> None:
        self._write("DELETE FROM drafts WHERE path = ?", bytes(path))

    def _write(self, statement: str, *values: object) -> None:
        self.store.run(lambda database: database.execute(statement, values).rowcount, write=True)


def _forget_game(database: Connection, key: str) -> None:
    database.execute("DELETE FROM games WHERE level = ?", [key])
    database.execute("DELETE FROM mazes WHERE level = ?", [key])


def _drop_old_games(database: Connection) -> None:
    query = "SELECT level FROM games ORDER BY saved DESC LIMIT -1 OFFSET ?"
    for (key,) in database.execute(query, [_GAMES_KEPT]).fetchall():
        _forget_game(database, key)


def _packed(text: str) -> bytes:
    return zlib.compress(text.encode(), 1)


def _unpacked(data: bytes) -> str:
    try:
        return zlib.decompress(data).decode()
    except (zlib.error, TypeError, UnicodeDecodeError) as error:
        raise Damaged from error
