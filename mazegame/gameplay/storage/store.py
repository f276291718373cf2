"""The thread that keeps memory and the disk in step."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path

from mazegame.core.text import counted
from mazegame.gameplay.storage.database import Database, TooNew, is_damage, is_lock
from mazegame.gameplay.storage.memory import Memory
from mazegame.gameplay.storage.records import TABLES
from mazegame.gameplay.storage.spool import Spool
from mazegame.gameplay.storage.tables import Change, Changes, to_row

# In seconds.
_POLL = 0.5
"""Between looks for what other windows have stored, and between tries at a failed write."""
_QUIET_LOCK = 3
"""A lock that is gone sooner is not worth a word."""
_PATIENCE = 2
"""With a stalled disk, at the start and at the end."""


class Store:
    def __init__(self, home: Path) -> None:
        self.memory, self.database = Memory(), Database(home / "progress.sqlite3")
        self.notices: list[str] = []
        self.on_notice: Callable[[str], object] = lambda notice: None
        self.on_load: Callable[[], object] = lambda: None
        """Called, like `on_notice`, on the store's thread: the disk had news."""
        self._home, self._spool = home, Spool(home)
        self._requests = threading.Condition()
        self._waiting: list[Future[bool]] = []
        self._refresh_asked = self._closing = self._load_due = False
        self._failing_since: float | None = None
        self._loaded_stamp: object = None
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()
        wait([self.refresh()], _PATIENCE)

    # For any thread

    def write(self, *changes: Change) -> Future[bool]:
        """Stores these together. The future says, after one attempt, whether they are on disk."""
        self.memory.add(changes)
        return self._next_attempt()

    def refresh(self) -> Future[bool]:
        """Takes in what other windows have stored."""
        with self._requests:
            self._refresh_asked = True
            return self._next_attempt()

    def close(self) -> None:
        """After one last attempt, what is still pending is left in the spool."""
        self.on_notice, self.on_load = lambda notice: None, lambda: None
        with self._requests:
            self._closing = True
            self._requests.notify()
        self._thread.join(_PATIENCE)
        if self._thread.is_alive() and self.memory.pending():
            rescue = threading.Thread(target=self._spill, args=[Spool(self._home)], daemon=True)
            rescue.start()
            rescue.join(_PATIENCE)
            if rescue.is_alive():
                self._tell(f"Cannot save progress in {self._home}: the disk does not answer.")

    def _next_attempt(self) -> Future[bool]:
        future = Future[bool]()
        future.set_running_or_notify_cancel()  # One who tires of waiting cannot cancel it.
        with self._requests:
            if self._closing:
                future.set_result(False)
            else:
                self._waiting.append(future)
                self._requests.notify()
        return future

    # The store's thread

    def _work(self) -> None:
        closing = False
        while not closing:
            with self._requests:
                self._requests.wait_for(lambda: self._waiting or self._closing, _POLL)
                waiting, closing = self._waiting, self._closing
                self._load_due |= self._refresh_asked
                self._waiting, self._refresh_asked = [], False
            idle = closing and not self.memory.pending()
            safe = idle or self._attempt() or self._spill(self._spool)
            for future in waiting:
                future.set_result(safe)

    def _attempt(self) -> bool:
        try:
            inode, _ = self.database.stamp()
            try:
                self._sync()
            except Exception as error:
                if not is_damage(error):
                    raise
                self._recover(inode)
                self._sync()
        except Exception as error:
            self._failing_since = self._failing_since or time.monotonic()
            if not is_lock(error) or time.monotonic() >= self._failing_since + _QUIET_LOCK:
                self._report(error)
            return False
        self._failing_since = None
        return True

    def _sync(self) -> None:
        # The first write finds out now, and not after an hour's play, whether saving works.
        untried = not self.memory.loaded or self._failing_since
        # The spool comes first, since what leaves it goes into the database.
        waiting, unreadable = self._spool.take_over()
        for path in unreadable:
            self._tell(f"Skipped {path}, which cannot be read.")
        if waiting and self.memory.adopt(waiting):
            self.on_load()
        is_idle = not self.memory.pending()
        if self._load_due or (is_idle and self.database.stamp() != self._loaded_stamp):
            self._load()
        batch = self._batch()
        if batch or untried:
            self._load_due = not self.database.write(batch.values())
        self.memory.settle(batch.values())
        self._spool.clear()
        if self._load_due:  # The file knew better than this window.
            self._load()

    def _load(self) -> None:
        stamp = self.database.stamp()
        stored, bad = self.database.read()
        self._loaded_stamp, self._load_due = stamp, False
        if bad:
            self._tell(f"Skipped {counted(bad, 'unreadable row')} in {self.database.path}.")
        if self.memory.load(stored):
            self.on_load()

    def _batch(self) -> Changes:
        """What is pending, less any change that can never be stored and would block the rest."""
        batch = {}
        for slot, change in self.memory.pending().items():
            try:
                to_row(change)
                if change.maze:
                    change.maze()  # Made here, and not while other windows wait for the lock.
                batch[slot] = change
            except Exception as error:
                self._tell(f"Cannot save one of your {change.table}: {error}.")
                self.memory.settle([change])
        return batch

    def _recover(self, inode: int) -> None:
        self.memory.adopt([*self.database.salvage(), *self.memory.held(*TABLES.values())])
        self._spill(self._spool)  # Or a kill just after the renaming would lose it all.
        inode_now, _ = self.database.stamp()
        if inode_now == inode:  # Otherwise another window has replaced it.
            aside = self.database.set_aside()
            self._tell(
                "Your progress file was damaged. What could be read is restored,"
                f" and the file is kept as {aside}."
            )

    def _spill(self, spool: Spool) -> bool:
        try:
            spool.write(self._batch())
        except Exception as error:
            self._report(error)
            return False
        return True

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
