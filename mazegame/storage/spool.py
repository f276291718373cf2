"""Changes that the database could not take yet, in files beside it.

A spool file never changes, so any game may take one over, and delete it once its changes are safe.
"""

import json
import os
import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mazegame.storage.migrations import FORMAT
from mazegame.storage.tables import TABLES, BadRow, Change, from_row, to_row

_PREFIX = f"progress-waiting-{FORMAT}"


def files(home: Path) -> list[Path]:
    return sorted(home.glob(f"{_PREFIX}-*.json"))


def write(home: Path, changes: Iterable[Change]) -> Path:
    entries = [
        {
            "table": change.table.name,
            "row": to_row(change),
            "delete": change.record is None,
            "maze": change.maze and change.maze(),
            "blind": change.blind,
        }
        for change in changes
    ]
    path = home / f"{_PREFIX}-{secrets.token_hex(8)}.json"
    scratch = path.with_suffix(".tmp")
    try:
        with scratch.open("x", encoding="ascii") as file:
            json.dump(entries, file, default=lambda data: {"base64": b64encode(data).decode()})
            file.flush()
            os.fsync(file.fileno())
        return scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def read(path: Path) -> list[Change]:
    """Raises OSError or BadRow."""
    try:
        return [_change(entry) for entry in json.loads(path.read_bytes(), object_hook=_decoded)]
    except (KeyError, TypeError, ValueError) as error:
        raise BadRow from error


def _decoded(fields: dict[str, Any]) -> object:
    return b64decode(fields["base64"]) if "base64" in fields else fields


def _change(entry: dict[str, Any]) -> Change:
    table, row = TABLES[entry["table"]], entry["row"]
    if entry["delete"]:
        return Change(table, str(row["key"]), None, float(row["saved"]))
    maze = entry["maze"] and partial(bytes, entry["maze"])
    return replace(from_row(table, row), maze=maze, blind=entry["blind"])
