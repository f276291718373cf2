"""The thread that saves the player's progress, and reads what other running games have saved.

Twice a second, and whenever it is asked, the thread does one *round*: it reads the database again
if that has changed, and writes this game's unsaved changes. If the database cannot be written, the
changes go to a JSON file beside it, called a *waiting file*. Each round also picks up any waiting
files that other games have left. A damaged database is renamed, and a new one is filled from the
backup and from memory.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path

from mazegame.core.text import counted
from mazegame.gameplay.storage.changes import Change, Changes, to_row
from mazegame.gameplay.storage.database import Database, Stamp, TooNew, is_damage, is_lock
from mazegame.gameplay.storage.memory import Memory
from mazegame.gameplay.storage.records import TABLES, Result
from mazegame.gameplay.storage.waiting import WaitingFiles

_POLL_SECONDS = 0.5
"""How often memory and the disk are synced when nobody asks for a sync."""
_QUIET_LOCK_SECONDS = 3
"""The player is told that the progress file is locked only when the lock has lasted this long."""
_PATIENCE_SECONDS = 2
"""How long starting and quitting wait for a disk that does not answer."""
_BACKUP_SECONDS = 30
"""The least time between backups while the game is open. Starting and quitting also make one."""


class Store:
    def __init__(self, home: Path) -> None:
        self.memory, self.database = Memory(), Database(home / "progress.sqlite3")
        self.notices: list[str] = []
        """Each problem that the player has been told of."""
        self.on_notice: Callable[[str], object] = lambda notice: None
        self.on_load: Callable[[], object] = lambda: None
        """Called, on the store's thread, when records from the disk have changed memory."""
        self._home, self._waiting_files = home, WaitingFiles(home)
        self._requests = threading.Condition()
        self._futures: list[Future[bool]] = []
        self._refresh_asked = self._closing = self._load_due = False
        self._failing_since: float | None = None
        self._loaded_stamp: Stamp | None = None
        self._backup_stamp: Stamp | None = None
        self._backup_due_at = 0.0
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()
        wait([self.refresh()], _PATIENCE_SECONDS)

    # For any thread

    def write(self, *changes: Change) -> Future[bool]:
        """Store these changes together. After one try, the future says if they are on the disk."""
        self.memory.add(changes)
        return self._next_round()

    def refresh(self) -> Future[bool]:
        """Take in what other windows have stored."""
        with self._requests:
            self._refresh_asked = True
            return self._next_round()

    def close(self) -> None:
        """Try once more to write what is pending, and leave what remains in a waiting file."""
        self.on_notice, self.on_load = lambda notice: None, lambda: None
        with self._requests:
            self._closing = True
            self._requests.notify()
        self._thread.join(_PATIENCE_SECONDS)
        if self._thread.is_alive() and self.memory.pending():
            rescue = threading.Thread(
                target=self._write_waiting_file, args=[WaitingFiles(self._home)], daemon=True
            )
            rescue.start()
            rescue.join(_PATIENCE_SECONDS)
            if rescue.is_alive():
                self._tell(f"Cannot save progress in {self._home}: the disk does not answer.")

    def _next_round(self) -> Future[bool]:
        """Ask the thread to sync, and return a future that says whether everything was saved."""
        future = Future[bool]()
        future.set_running_or_notify_cancel()  # Now a caller cannot cancel it.
        with self._requests:
            if self._closing:
                future.set_result(False)
            else:
                self._futures.append(future)
                self._requests.notify()
        return future

    # The store's thread

    def _work(self) -> None:
        closing = False
        while not closing:
            with self._requests:
                self._requests.wait_for(lambda: self._futures or self._closing, _POLL_SECONDS)
                futures, closing = self._futures, self._closing
                self._load_due |= self._refresh_asked
                self._futures, self._refresh_asked = [], False
            idle = closing and not self.memory.pending()
            safe = idle or self._try_to_sync() or self._write_waiting_file(self._waiting_files)
            for future in futures:
                future.set_result(safe)
            if not self._failing_since and (closing or time.monotonic() >= self._backup_due_at):
                self._back_up()

    def _try_to_sync(self) -> bool:
        """Sync memory with the disk, replacing a damaged file. Return whether that worked."""
        try:
            stamp = self.database.stamp()
            try:
                self._sync()
            except Exception as error:
                if not is_damage(error):
                    raise
                self._recover(stamp)
                self._sync()
        except Exception as error:
            self._failing_since = self._failing_since or time.monotonic()
            if not is_lock(error) or time.monotonic() >= self._failing_since + _QUIET_LOCK_SECONDS:
                self._report(error)
            return False
        self._failing_since = None
        return True

    def _sync(self) -> None:
        # Write even if nothing is pending, to find out now whether saving works.
        untried = not self.memory.loaded or self._failing_since
        self.database.check_not_emptied()
        # Read waiting files before the database, or a change could move between them unseen.
        waiting, unreadable = self._waiting_files.take_over()
        for path in unreadable:
            self._tell(f"Skipped {path}, which cannot be read.")
        if waiting and self.memory.adopt(waiting):
            self.on_load()
        is_idle = not self.memory.pending()
        if self._load_due or (is_idle and self.database.stamp() != self._loaded_stamp):
            self._load()
        batch = self._storable()
        if batch or untried:
            self._load_due = not self.database.write(batch.values())
        self.memory.mark_stored(batch.values())
        self._waiting_files.clear()
        if self._load_due:  # A change lost to a stored record, which this window needs.
            self._load()

    def _load(self) -> None:
        stamp = self.database.stamp()
        stored, bad = self.database.read()
        self._loaded_stamp, self._load_due = stamp, False
        if bad:
            self._tell(f"Skipped {counted(bad, 'unreadable row')} in {self.database.path}.")
        if self.memory.load(stored):
            self.on_load()

    def _storable(self) -> Changes:
        """Return the unsaved changes. One that can never be stored is reported and dropped."""
        batch = {}
        for slot, change in self.memory.pending().items():
            try:
                to_row(change)
                if change.maze:
                    change.maze()  # Compress it now, before the database is locked.
                batch[slot] = change
            except Exception as error:
                self._tell(f"Cannot save one of your {change.table}: {error}.")
                self.memory.mark_stored([change])
        return batch

    def _back_up(self) -> None:
        stamp = self.database.stamp()
        if stamp and stamp != self._backup_stamp:
            # Whatever stops a backup also stops a sync, which reports it. The old backup stays.
            with suppress(Exception):
                self.database.back_up()
                self._backup_stamp = stamp
            self._backup_due_at = time.monotonic() + _BACKUP_SECONDS

    def _recover(self, damaged: Stamp | None) -> None:
        """Queue every record that can be rescued for saving, and rename the damaged file."""
        if self.memory.adopt(self.database.salvage(self.memory.changes_of(*TABLES.values()))):
            self.on_load()
        # Without this, a kill just after the renaming would lose it all.
        self._write_waiting_file(self._waiting_files)
        now = self.database.stamp()
        if now and damaged and now.inode == damaged.inode:  # Or another window has replaced it.
            aside, won = self.database.set_aside(), len(self.memory.records(Result))
            restored = f"Your stars in {counted(won, 'level')}" if won else "No stars"
            self._tell(
                f"Your progress file was damaged. {restored} could be restored."
                f" The damaged file is kept as {aside}."
            )

    def _write_waiting_file(self, files: WaitingFiles) -> bool:
        try:
            files.write(self._storable())
        except Exception as error:
            self._report(error)
            return False
        return True

    def _report(self, error: Exception) -> None:
        if isinstance(error, TooNew):
            self._tell("Your progress was saved by a newer mazegame. Upgrade to use it.")
        elif is_lock(error):
            self._tell("Another program has locked your progress file. It will be saved later.")
        else:
            reason = getattr(error, "strerror", None) or error
            self._tell(f"Cannot save progress in {self._home}: {reason}.")

    def _tell(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
            with suppress(Exception):  # It is still in `notices`, which quitting prints.
                self.on_notice(notice)
