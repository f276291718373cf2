"""Waiting files: JSON files beside the database, with changes that it could not take yet."""

import json
import secrets
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mazegame.formats.atomic_write import write_atomically
from mazegame.gameplay.storage.changes import Change, Changes, from_row, to_row
from mazegame.gameplay.storage.migrations import FORMAT, upgraded
from mazegame.gameplay.storage.records import TABLES


class WaitingFiles:
    """The waiting files that this window has written or taken over.

    A file is never edited. So any window may read one, and delete it once its changes are safe.
    """

    def __init__(self, home: Path) -> None:
        self._home = home
        self._files: list[Path] = []
        self._written: Changes = {}

    def take_over(self) -> tuple[list[Change], list[Path]]:
        """Return the changes in other windows' files, and the paths of any unreadable files."""
        changes, unreadable = [], []
        found = self._home.glob(f"progress-waiting-[2-{FORMAT}]-*.json")
        for path in set(found) - set(self._files):
            try:
                version = int(path.name.split("-")[2])
                entries = json.loads(path.read_bytes(), object_hook=_decoded)
                changes += [_change(version, entry) for entry in entries]
                self._files.append(path)
            except FileNotFoundError:
                pass  # Another window was quicker.
            except (OSError, KeyError, TypeError, ValueError):
                unreadable.append(path)
        return sorted(changes, key=lambda change: change.saved), unreadable

    def write(self, pending: Changes) -> None:
        """Write these changes to a new file, and delete the earlier files. Raise OSError."""
        if pending == self._written:
            return
        path = self._home / f"progress-waiting-{FORMAT}-{secrets.token_hex(8)}.json"
        entries = [_entry(change) for change in pending.values()]
        write_atomically(path, json.dumps(entries, default=_encoded).encode())
        self.clear()
        self._files, self._written = [path], pending

    def clear(self) -> None:
        for path in self._files:
            with suppress(OSError):  # If the file stays and is read again, no harm is done.
                path.unlink()
        self._files, self._written = [], {}


def _entry(change: Change) -> dict[str, object]:
    return {
        "table": change.table,
        "row": to_row(change),
        "delete": change.record is None,
        "maze": change.maze and change.maze(),
        "blind": change.before_load,
    }


def _change(version: int, entry: dict[str, Any]) -> Change:
    table = entry["table"]
    row = upgraded(version, table, entry["row"])
    if entry["delete"]:
        return Change(TABLES[table], str(row["key"]), None, float(row["saved"]))
    if not (change := from_row(table, row)):
        raise ValueError("a bad row")
    maze = entry["maze"] and partial(bytes, entry["maze"])
    return replace(change, maze=maze, before_load=entry["blind"])


def _encoded(data: bytes) -> dict[str, str]:
    return {"base64": b64encode(data).decode()}


def _decoded(fields: dict[str, Any]) -> object:
    return b64decode(fields["base64"]) if "base64" in fields else fields
