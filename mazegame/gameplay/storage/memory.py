"""The records as this window knows them. Safe on any thread, and never waits on the disk."""

import threading
import time
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from mazegame.gameplay.storage.tables import Change, Changes, merged

Record = TypeVar("Record")


class Memory:
    """A change shows here at once, and stays pending until the database has it."""

    def __init__(self) -> None:
        self.loaded = False
        self._lock = threading.RLock()
        self._known: Changes = {}
        self._pending: set[tuple[type, str]] = set()
        self._views: dict[type, dict[str, Any]] = {}

    def records(self, kind: type[Record]) -> Mapping[str, Record]:
        """By key, the latest first. Later changes make a new mapping."""
        with self._lock:
            if kind not in self._views:
                self._views[kind] = {change.key: change.record for change in self.held(kind)}
            return self._views[kind]

    def held(self, *kinds: type) -> list[Change]:
        """The latest first."""
        with self._lock:
            held = [each for each in self._known.values() if each.kind in kinds and each.record]
        return sorted(held, key=lambda change: -change.saved)

    def pending(self) -> Changes:
        with self._lock:
            return {slot: self._known[slot] for slot in self._pending}

    def add(self, changes: Iterable[Change]) -> None:
        """Changes made just now."""
        with self._lock:
            for change in changes:
                old = self._known.get(change.slot)
                # Later than what it replaces, even if the clock has been put back.
                saved = max(time.time(), old.saved + 1e-3) if old else time.time()
                new = replace(change, saved=saved, blind=not self.loaded)
                self._known[change.slot] = merged(old, new)
                self._pending.add(change.slot)
                self._views.pop(change.kind, None)

    def adopt(self, earlier: Collection[Change]) -> bool:
        """Changes that the database may lack. Says, like `load`, whether any was news."""
        with self._lock:
            self._pending.update(change.slot for change in earlier)
            return self._become([*earlier, *self._known.values()])

    def load(self, stored: Iterable[Change]) -> bool:
        with self._lock:
            self.loaded = True
            return self._become([*stored, *self.pending().values()])

    def settle(self, changes: Iterable[Change]) -> None:
        """These are pending no more; any that have replaced them meanwhile still are."""
        with self._lock:
            self._pending -= {each.slot for each in changes if self._known.get(each.slot) is each}

    def _become(self, changes: Iterable[Change]) -> bool:
        known: Changes = {}
        for change in changes:
            known[change.slot] = merged(known.get(change.slot), change)
        before = {slot: each.record for slot, each in self._known.items() if each.record}
        after = {slot: each.record for slot, each in known.items() if each.record}
        self._known, self._views = known, {}
        return before != after
