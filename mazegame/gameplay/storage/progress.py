"""What is kept between runs: results, settings, unfinished games, drafts, dailies and descents."""

import copy
import hashlib
import json
import sqlite3
import zlib
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.formats.levelfile.writing import to_text
from mazegame.formats.problems import LevelError, Problem
from mazegame.gameplay.storage.database import TooNew, is_lock
from mazegame.gameplay.storage.records import (
    Daily,
    Descent,
    Preference,
    Result,
    SavedDraft,
    SavedGame,
    Win,
)
from mazegame.gameplay.storage.store import Store
from mazegame.gameplay.storage.tables import Change, pack, unpack

_LONGEST_WAIT = 1
"""Seconds: enough to give up on a locked file, and to write a waiting file instead."""


def key_of(level: Level) -> str:
    """Names a level by all that affects play, so that results follow it when it is renamed."""
    facts: list[object] = [level.grid.cols, level.start, tuple(level.exits), level.doors]
    rules = [level.rule, level.compass, level.steps, level.light]
    if level.terrain:  # Only then, so that a level without any keeps its released key.
        facts.append(list(level.terrain.items()))
    digest = hashlib.sha256(json.dumps([*facts, *rules]).encode())
    digest.update(level.grid.walls)
    return digest.hexdigest()


class Progress:
    """Only `maze_of` and `wait` wait on the disk. A future says whether a change has reached it."""

    def __init__(self, home: Path) -> None:
        self.store = Store(home)
        self._records = self.store.memory.records
        self._last_maze: tuple[Level, Callable[[], bytes]] | None = None

    def refresh(self) -> Future[bool]:
        """Take in, in the background, what other windows have stored."""
        return self.store.refresh()

    def wait(self, change: Future[bool]) -> None:
        """Until a change is safe or has been overruled, unless the disk has stalled."""
        wait([change], _LONGEST_WAIT)

    def in_play(self) -> list[SavedGame | Daily | Descent]:
        """All that is unfinished, the latest played first."""
        held = self.store.memory.held(SavedGame, Daily, Descent)
        return [each.record for each in held if each.kind is SavedGame or not each.record.over]

    def origins_played(self) -> list[str]:
        """Return the origin of each won level and unfinished game, the latest first."""
        return [each.record.origin for each in self.store.memory.held(Win, SavedGame)]

    # Settings

    @property
    def settings(self) -> Mapping[str, Any]:
        return {name: copy.deepcopy(s.value) for name, s in self._records(Preference).items()}

    def set(self, name: str, value: object) -> Future[bool]:
        return self.store.write(Change(Preference, name, Preference(copy.deepcopy(value))))

    # Games

    @property
    def results(self) -> Mapping[str, Result]:
        """The best for each level."""
        return self._records(Result)

    @property
    def wins(self) -> Mapping[str, Win]:
        """By the same keys as `results`."""
        return self._records(Win)

    def note_win(self, key: str, win: Win) -> None:
        self.store.write(Change(Win, key, win))

    def finish(self, key: str, game: Game) -> Future[bool]:
        if not game.won:
            return self.forget_game(key)
        result = Result(game.stars, game.steps_taken, game.presses_used)
        return self.store.write(Change(SavedGame, key, None), Change(Result, key, result))

    def save_game(self, key: str, origin: str, game: Game) -> Future[bool]:
        saved = SavedGame(key, game.level.title, origin, "".join(game.actions), game.helped)
        return self.store.write(Change(SavedGame, key, saved, maze=self._packed(game.level)))

    def forget_game(self, key: str) -> Future[bool]:
        return self.store.write(Change(SavedGame, key, None))

    def unfinished(self) -> list[SavedGame]:
        """The latest first."""
        return list(self._records(SavedGame).values())

    def maze_of(self, game: SavedGame) -> str:
        """The level of an unfinished game as a `.maze` file. Raises `LevelError`."""
        pending = self.store.memory.pending().get((SavedGame, game.key))
        try:
            if pending and pending.maze:
                return unpack(pending.maze())
            return unpack(self.store.database.maze(game.key) or b"")
        except (OSError, ValueError, sqlite3.Error, zlib.error, TooNew) as error:
            if is_lock(error):
                words = "Another program has locked your progress file.", "Close it and try again."
            else:
                words = "This game's level is lost.", "Open the level itself to resume the game."
            raise LevelError([Problem("unreadable", *words)]) from error

    def _packed(self, level: Level) -> Callable[[], bytes]:
        if not self._last_maze or self._last_maze[0] is not level:
            self._last_maze = level, cache(lambda: pack(to_text(level)))
        return self._last_maze[1]

    # Drafts

    def drafts(self, path: Path) -> list[SavedDraft]:
        """The latest first."""
        return [draft for draft in self._records(SavedDraft).values() if Path(draft.path) == path]

    def draft_paths(self) -> list[Path]:
        return list(dict.fromkeys(Path(d.path) for d in self._records(SavedDraft).values()))

    def replace_drafts(self, keys: list[str], draft: SavedDraft | None = None) -> Future[bool]:
        added = [Change(SavedDraft, draft.key, draft)] if draft else []
        return self.store.write(*(Change(SavedDraft, key, None) for key in keys), *added)

    # The daily and the Descent

    @property
    def dailies(self) -> Mapping[tuple[date, str], Daily]:
        """The finished ones, by day and rule."""
        return {(each.day, each.rule): each for each in self._records(Daily).values() if each.over}

    def daily(self, day: date, rule: str) -> Daily | None:
        """The attempt that counts, finished or not."""
        return self._records(Daily).get(f"{day} {rule}")

    def record_daily(self, daily: Daily) -> Future[bool]:
        return self.store.write(Change(Daily, f"{daily.day} {daily.rule}", daily))

    def descents(self) -> list[Descent]:
        """The latest played first."""
        return list(self._records(Descent).values())

    @property
    def best_depth(self) -> int:
        return max((run.floor for run in self.descents()), default=0)

    def latest(self, run: Descent) -> Descent:
        """That run as it is stored now."""
        return self._records(Descent).get(_key_of_run(run), run)

    def run_of(self, fresh: Descent) -> Descent:
        """The unfinished run of its seed, or else this one, numbered as any window would."""
        runs = [run for run in self.descents() if run.seed == fresh.seed]
        number = max((run.started for run in runs), default=0.0) + 1
        return next((run for run in runs if not run.over), fresh._replace(started=number))

    def save_descent(self, run: Descent) -> Future[bool]:
        return self.store.write(Change(Descent, _key_of_run(run), copy.deepcopy(run)))


def _key_of_run(run: Descent) -> str:
    return f"{run.seed!a} {float(run.started)}"
