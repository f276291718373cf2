"""The records as this game knows them. Safe on any thread, and never waits on the disk."""

import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from mazegame.storage.tables import Change, Changes, R, Table, merge_into


class Memory:
    """A change shows here at once, and stays pending until the database has it."""

    def __init__(self) -> None:
        self.loaded = False
        self._lock = threading.RLock()
        self._known: Changes = {}
        self._pending: Changes = {}
        self._views: dict[Table[Any], dict[str, Any]] = {}

    def records(self, table: Table[R]) -> Mapping[str, R]:
        """By key, the latest first. Later changes make a new mapping."""
        with self._lock:
            if table not in self._views:
                held = [c for c in self._known.values() if c.table is table and c.record]
                held.sort(key=lambda change: -change.saved)
                self._views[table] = {change.key: change.record for change in held}
            return self._views[table]

    def known(self) -> Changes:
        with self._lock:
            return dict(self._known)

    def pending(self) -> Changes:
        with self._lock:
            return dict(self._pending)

    def add(self, changes: Iterable[Change]) -> None:
        """Changes made just now."""
        with self._lock:
            self.adopt([self._stamped(change) for change in changes])

    def adopt(self, changes: Sequence[Change]) -> None:
        """Changes made at any time, which the database may lack."""
        with self._lock:
            merge_into(self._pending, changes)
            merge_into(self._known, changes)
            for change in changes:
                self._views.pop(change.table, None)

    def load(self, stored: Iterable[Change]) -> None:
        known = {change.slot: change for change in stored}
        with self._lock:
            merge_into(known, self._pending.values())
            self._known, self._views, self.loaded = known, {}, True

    def settle(self, changes: Iterable[Change]) -> None:
        """These are pending no more; any that have replaced them meanwhile still are."""
        with self._lock:
            for change in changes:
                if self._pending.get(change.slot) is change:
                    del self._pending[change.slot]

    def _stamped(self, change: Change) -> Change:
        # Later than what it replaces, even if the clock has been put back.
        old = self._known.get(change.slot)
        saved = max(time.time(), old.saved + 1e-3) if old else time.time()
        return replace(change, saved=saved, blind=not self.loaded)
