"""Records in memory, and the thread that keeps them in step with the disk."""

import sqlite3
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazegame.core.plural import counted
from mazegame.storage import spool
from mazegame.storage.database import Database, is_damage, is_lock
from mazegame.storage.migrations import TooNew
from mazegame.storage.tables import (
    GAMES,
    BadRow,
    Change,
    Changes,
    R,
    Table,
    merge_into,
    to_row,
)

# In seconds.
_RETRY = 0.5
_QUIET_LOCK = 3
"""A lock that is gone sooner is not worth a word."""
_PATIENCE = 2
"""With a stalled disk, at the start and at the end."""


class Store:
    """A change shows in memory at once, and stays pending until the database has it."""

    def __init__(self, home: Path) -> None:
        self.database = Database(home / "progress.sqlite3")
        self.notices: list[str] = []
        self.on_notice: Callable[[str], object] = lambda notice: None
        self.on_load: Callable[[], object] = lambda: None
        """Called, like `on_notice`, on the store's thread: the disk had news."""
        self._home = home
        self._state = threading.Condition()
        """Guards the next group of fields, and is never held while waiting on the disk."""
        self._known: Changes = {}
        self._pending: Changes = {}
        self._views: dict[Table[Any], dict[str, Any]] = {}
        self._waiting: list[Future[bool]] = []
        self._loaded = self._load_wanted = self._closing = False

        self._spool_files: list[Path] = []
        self._spooled: Changes = {}
        self._failing_since: float | None = None
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()
        wait([self.refresh()], _PATIENCE)

    # For any thread

    def records(self, table: Table[R]) -> Mapping[str, R]:
        """By key, the latest first. Later changes make a new mapping."""
        with self._state:
            if table not in self._views:
                held = [c for c in self._known.values() if c.table is table and c.record]
                held.sort(key=lambda change: -change.saved)
                self._views[table] = {change.key: change.record for change in held}
            return self._views[table]

    def pending_maze(self, key: str) -> Callable[[], bytes] | None:
        with self._state:
            change = self._pending.get((GAMES.name, key))
        return change.maze if change else None

    def write(self, *changes: Change) -> Future[bool]:
        """Stores these together. The future says, after one attempt, whether they are on disk."""
        with self._state:
            stamped = [self._stamped(change) for change in changes]
            self._hold(stamped)
            return self._next_attempt()

    def refresh(self) -> Future[bool]:
        """Takes in what other games have stored."""
        with self._state:
            self._load_wanted = True
            return self._next_attempt()

    def close(self) -> None:
        self.on_notice, self.on_load = lambda notice: None, lambda: None
        with self._state:
            self._closing = True
            self._state.notify()
        self._thread.join(_PATIENCE)
        if self._thread.is_alive() and self._pending:
            rescue = threading.Thread(target=self._spool, daemon=True)
            rescue.start()
            rescue.join(_PATIENCE)
            if rescue.is_alive():
                self._tell(f"Cannot save progress in {self._home}: the disk does not answer.")

    def _stamped(self, change: Change) -> Change:
        # Later than what it replaces, even if the clock has been put back.
        old = self._known.get(change.slot)
        saved = max(time.time(), old.saved + 1e-3) if old else time.time()
        return replace(change, saved=saved, blind=not self._loaded)

    def _hold(self, changes: list[Change]) -> None:
        with self._state:
            merge_into(self._pending, changes)
            merge_into(self._known, changes)
            for change in changes:
                self._views.pop(change.table, None)

    def _next_attempt(self) -> Future[bool]:
        future = Future[bool]()
        future.set_running_or_notify_cancel()  # One who tires of waiting cannot cancel it.
        if self._closing:
            future.set_result(False)
        else:
            self._waiting.append(future)
            self._state.notify()
        return future

    # The store's thread

    def _work(self) -> None:
        closing = False
        while not closing:
            with self._state:
                retry = None if self._failing_since is None else _RETRY
                self._state.wait_for(lambda: self._waiting or self._closing, retry)
                waiting, self._waiting, closing = self._waiting, [], self._closing
            safe = (closing and not self._pending) or self._attempt() or self._spool()
            for future in waiting:
                future.set_result(safe)

    def _attempt(self) -> bool:
        try:
            found = self.database.identity()
            try:
                self._sync()
            except sqlite3.DatabaseError as error:
                if not is_damage(error):
                    raise
                self._recover(found)
                self._sync()
        except Exception as error:
            self._failing_since = self._failing_since or time.monotonic()
            if not is_lock(error) or time.monotonic() > self._failing_since + _QUIET_LOCK:
                self._report(error)
            return False
        self._failing_since = None
        return True

    def _sync(self) -> None:
        first = not self._loaded
        if self._load_wanted:
            self._load()
        batch = self._batch()
        # The first write finds out now, and not after an hour's play, whether saving works.
        if batch or first or self._failing_since:
            self.database.write(batch.values())
        with self._state:
            self._pending = {s: c for s, c in self._pending.items() if c is not batch.get(s)}
        self._drop_spool_files(self._spool_files)
        self._spool_files, self._spooled = [], {}

    def _load(self) -> None:
        # The spool comes first: a file that vanishes has gone into the database, or another file.
        for path in set(spool.files(self._home)) - set(self._spool_files):
            try:
                self._hold(spool.read(path))
                self._spool_files.append(path)
            except FileNotFoundError:
                pass
            except (OSError, BadRow):
                self._tell(f"Skipped {path}, which cannot be read.")
        records, bad = self.database.read()
        known = {change.slot: change for change in records}
        with self._state:
            before = {slot: c.record for slot, c in self._known.items() if c.record}
            merge_into(known, self._pending.values())
            self._known, self._views = known, {}
            self._loaded, self._load_wanted = True, False
            news = before != {slot: c.record for slot, c in known.items() if c.record}
        if bad:
            self._tell(f"Skipped {counted(bad, 'unreadable row')} in {self.database.path}.")
        if news:
            self.on_load()

    def _batch(self) -> Changes:
        """What is pending, less any change that can never be stored and would block the rest."""
        with self._state:
            batch = dict(self._pending)
        for slot, change in list(batch.items()):
            try:
                to_row(change)
                if change.maze:
                    change.maze()  # Made here, and not while other games wait for the lock.
            except Exception as error:
                self._tell(f"Cannot save one of your {change.table.name}: {error!r}.")
                del batch[slot]
                with self._state:
                    if self._pending[slot] is change:
                        del self._pending[slot]
        return batch

    def _recover(self, found: int | None) -> None:
        with self._state:
            remembered = list(self._known.values())
        self._hold([*remembered, *self.database.salvage()])
        self._spool()  # Or a kill just after the renaming would lose what was salvaged.
        if found == self.database.identity():  # Otherwise another game has already replaced it.
            aside = self.database.set_aside()
            self._tell(
                f"Your progress file was damaged. What could be read is restored;"
                f" the file is kept as {aside}."
            )

    def _spool(self) -> bool:
        batch = self._batch()
        if batch != self._spooled:
            replaced = self._spool_files
            try:
                self._spool_files = [spool.write(self._home, batch.values())]
            except Exception as error:
                self._report(error)
                return False
            self._spooled = batch
            self._drop_spool_files(replaced)
        return True

    def _drop_spool_files(self, paths: list[Path]) -> None:
        for path in paths:
            with suppress(OSError):  # Reading it again does no harm.
                path.unlink()

    def _report(self, error: Exception) -> None:
        if isinstance(error, TooNew):
            self._tell("Your progress is from a newer mazegame. Upgrade to use it.")
        elif is_lock(error):
            self._tell("Another program has locked your progress file. Saving will catch up.")
        else:
            reason = getattr(error, "strerror", None) or error
            self._tell(f"Cannot save progress in {self._home}: {reason}.")

    def _tell(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
            with suppress(Exception):  # It is in `notices` still, which are printed on quitting.
                self.on_notice(notice)
