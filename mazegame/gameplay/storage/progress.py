"""The player's results, settings, unfinished games, drafts, dailies and descents."""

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
from mazegame.gameplay.storage.changes import Change, pack, unpack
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

_LONGEST_WAIT_SECONDS = 1
"""How long `wait` blocks. In that time a change reaches the database or else a waiting file."""


def key_of(level: Level) -> str:
    """Return a hash of all that affects how a level plays. Its title is not part of that."""
    facts: list[object] = [level.grid.cols, level.start, tuple(level.exits), level.doors]
    rules = [level.rule, level.compass, level.steps, level.light]
    if level.terrain:  # Only then, so that a level without any keeps its released key.
        facts.append(list(level.terrain.items()))
    digest = hashlib.sha256(json.dumps([*facts, *rules]).encode())
    digest.update(level.grid.walls)
    return digest.hexdigest()


class Progress:
    """All that is saved for a player. It is read from memory, and written in the background.

    A method that writes returns a future, which says whether the change reached the disk.
    Only `maze_of` and `wait` keep their caller waiting.
    """

    def __init__(self, home: Path) -> None:
        self.store = Store(home)
        self._records = self.store.memory.records
        self._last_maze: tuple[Level, Callable[[], bytes]] | None = None

    def refresh(self) -> Future[bool]:
        """Start reading, in the background, the progress that other windows have stored."""
        return self.store.refresh()

    def wait(self, change: Future[bool]) -> None:
        """Wait until the store has dealt with a change, but for no more than a second."""
        wait([change], _LONGEST_WAIT_SECONDS)

    def in_play(self) -> list[SavedGame | Daily | Descent]:
        """Return every unfinished game, daily and descent, the latest played first."""
        changes = self.store.memory.changes_of(SavedGame, Daily, Descent)
        return [each.record for each in changes if each.kind is SavedGame or not each.record.over]

    # Settings

    @property
    def settings(self) -> Mapping[str, Any]:
        return {name: copy.deepcopy(s.value) for name, s in self._records(Preference).items()}

    def set(self, name: str, value: object) -> Future[bool]:
        return self.store.write(Change(Preference, name, Preference(copy.deepcopy(value))))

    # Games

    @property
    def results(self) -> Mapping[str, Result]:
        """The best result of each level, by the level's key."""
        return self._records(Result)

    @property
    def wins(self) -> Mapping[str, Win]:
        """Where each won level came from, by the level's key."""
        return self._records(Win)

    def note_win(self, key: str, win: Win) -> None:
        if self.wins.get(key) != win:
            self.store.write(Change(Win, key, win))

    def finish(self, key: str, game: Game) -> Future[bool]:
        """Forget the saved game of a level that is over, and record its result if it is won."""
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
        """Return the saved games, the latest first."""
        return list(self._records(SavedGame).values())

    def maze_of(self, game: SavedGame) -> str:
        """Return the level of a saved game as the text of a `.maze` file. Raise `LevelError`."""
        pending = self.store.memory.pending().get((SavedGame, game.key))
        try:
            if pending and pending.maze:
                return unpack(pending.maze())
            return unpack(self.store.database.maze(game.key) or b"")
        except (OSError, ValueError, sqlite3.Error, zlib.error, TooNew) as error:
            if is_lock(error):
                words = (
                    "Another program has locked your progress file.",
                    "Close the other program and try again.",
                )
            else:
                words = (
                    "The saved copy of this level is lost.",
                    "Open the level's own file to resume the game.",
                )
            raise LevelError([Problem("unreadable", *words)]) from error

    def _packed(self, level: Level) -> Callable[[], bytes]:
        """Return a function that compresses the level, once for any number of saves."""
        if not self._last_maze or self._last_maze[0] is not level:
            self._last_maze = level, cache(lambda: pack(to_text(level)))
        return self._last_maze[1]

    # Drafts

    def drafts(self, path: Path) -> list[SavedDraft]:
        """Return the editor's unsaved drafts of one level file, the latest first."""
        return [draft for draft in self._records(SavedDraft).values() if Path(draft.path) == path]

    def draft_paths(self) -> list[Path]:
        return list(dict.fromkeys(Path(d.path) for d in self._records(SavedDraft).values()))

    def replace_drafts(self, keys: list[str], draft: SavedDraft | None = None) -> Future[bool]:
        """Delete the drafts with these keys, and store the new draft if there is one."""
        added = [Change(SavedDraft, draft.key, draft)] if draft else []
        return self.store.write(*(Change(SavedDraft, key, None) for key in keys), *added)

    # The daily and the Descent

    @property
    def dailies(self) -> Mapping[tuple[date, str], Daily]:
        """The finished dailies, by day and rule."""
        return {(each.day, each.rule): each for each in self._records(Daily).values() if each.over}

    def daily(self, day: date, rule: str) -> Daily | None:
        """Return the first attempt at a daily, finished or not."""
        return self._records(Daily).get(f"{day} {rule}")

    def record_daily(self, daily: Daily) -> Future[bool]:
        return self.store.write(Change(Daily, f"{daily.day} {daily.rule}", daily))

    def descents(self) -> list[Descent]:
        """Return every descent, the latest played first."""
        return list(self._records(Descent).values())

    @property
    def best_depth(self) -> int:
        return max((descent.floor for descent in self.descents()), default=0)

    def latest(self, descent: Descent) -> Descent:
        """Return a descent as it is stored now, since another window may have played on."""
        return self._records(Descent).get(_descent_key(descent), descent)

    def resumed_or_new_descent(self, fresh: Descent) -> Descent:
        """Return the unfinished descent of the same seed, or else `fresh` with the next number."""
        earlier = [descent for descent in self.descents() if descent.seed == fresh.seed]
        number = max((descent.started for descent in earlier), default=0.0) + 1
        return next(
            (descent for descent in earlier if not descent.over), fresh._replace(started=number)
        )

    def save_descent(self, descent: Descent) -> Future[bool]:
        return self.store.write(Change(Descent, _descent_key(descent), copy.deepcopy(descent)))


def _descent_key(descent: Descent) -> str:
    return f"{descent.seed!a} {float(descent.started)}"
