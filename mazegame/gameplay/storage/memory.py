"""The records that this window knows of. Any thread may use them, and none waits for the disk."""

import threading
import time
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from mazegame.gameplay.storage.changes import Change, Changes, merged

Record = TypeVar("Record")


class Memory:
    """The latest change to each record. A change is *pending* until the database has it."""

    def __init__(self) -> None:
        self.loaded = False
        """Whether the database has been read yet."""
        self._lock = threading.RLock()
        self._known: Changes = {}
        self._pending: set[tuple[type, str]] = set()
        self._by_kind: dict[type, dict[str, Any]] = {}

    def records(self, kind: type[Record]) -> Mapping[str, Record]:
        """Return the records of one kind by key, the latest first. The mapping never changes."""
        with self._lock:
            if kind not in self._by_kind:
                self._by_kind[kind] = {
                    change.key: change.record for change in self.changes_of(kind)
                }
            return self._by_kind[kind]

    def changes_of(self, *kinds: type) -> list[Change]:
        """Return the latest change to each record of these kinds, the latest first."""
        with self._lock:
            found = [each for each in self._known.values() if each.kind in kinds and each.record]
        return sorted(found, key=lambda change: -change.saved)

    def pending(self) -> Changes:
        with self._lock:
            return {slot: self._known[slot] for slot in self._pending}

    def add(self, changes: Iterable[Change]) -> None:
        """Take in changes that this window has just made, and give each the present time."""
        with self._lock:
            for change in changes:
                old = self._known.get(change.slot)
                # It must be later than what it replaces, even if the clock has been put back.
                saved = max(time.time(), old.saved + 1e-3) if old else time.time()
                new = replace(change, saved=saved, before_load=not self.loaded)
                self._known[change.slot] = merged(old, new)
                self._pending.add(change.slot)
                self._by_kind.pop(change.kind, None)

    def adopt(self, earlier: Collection[Change]) -> bool:
        """Take in older changes that the database may lack. Return whether any record changed."""
        with self._lock:
            self._pending.update(change.slot for change in earlier)
            return self._rebuild_from([*earlier, *self._known.values()])

    def load(self, stored: Iterable[Change]) -> bool:
        """Replace the records with `stored`, keeping unsaved changes. Say if any differ."""
        with self._lock:
            self.loaded = True
            return self._rebuild_from([*stored, *self.pending().values()])

    def mark_stored(self, changes: Iterable[Change]) -> None:
        """Note that the database has these changes. Any newer change still has to be written."""
        with self._lock:
            self._pending -= {each.slot for each in changes if self._known.get(each.slot) is each}

    def _rebuild_from(self, changes: Iterable[Change]) -> bool:
        known: Changes = {}
        for change in changes:
            known[change.slot] = merged(known.get(change.slot), change)
        before = {slot: each.record for slot, each in self._known.items() if each.record}
        after = {slot: each.record for slot, each in known.items() if each.record}
        self._known, self._by_kind = known, {}
        return before != after
