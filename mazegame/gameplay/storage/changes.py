"""A change to one record: how it becomes a row, and which of two changes is kept.

Memory, the database and the waiting files all combine changes with `merged`. So a change that
arrives late, or twice, does no harm.
"""

import json
import os
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, get_origin

from mazegame.gameplay.storage.records import TABLES, Daily, Descent, LongText, Preference, Result

Row = dict[str, Any]


@dataclass(frozen=True)
class Change:
    kind: type
    """The class of the record, which decides its table."""
    key: str
    record: Any
    """The new record, or None to delete the old one."""
    saved: float = 0
    """When the change was made, in seconds since the epoch. `Memory.add` sets it."""
    maze: Callable[[], bytes] | None = field(default=None, compare=False)
    """Returns an unfinished game's compressed level. It is a function, as compressing is slow."""
    before_load: bool = False
    """Whether the change was made before this window could read the database."""

    @property
    def table(self) -> str:
        return next(table for table, kind in TABLES.items() if kind is self.kind)

    @property
    def slot(self) -> tuple[type, str]:
        """The kind and the key of the changed record, which together identify it."""
        return self.kind, self.key


Changes = dict[tuple[type, str], Change]


def merged(old: Change | None, new: Change) -> Change:
    """Return which of two changes to the same record is kept. In a tie, the old one is kept."""
    if old and not _supersedes(new, old):
        return old
    if old and new.before_load and not old.before_load:
        match old.record, new.record:
            case Preference(dict(before)), Preference(dict(after)):
                # The player changed one key binding without seeing the others, so those stay.
                return replace(new, record=Preference(before | after), before_load=False)
    return new


def _supersedes(new: Change, old: Change) -> bool:
    now, was = new.record, old.record
    if now is None or was is None:
        return new.saved >= old.saved
    # A daily or a descent only moves forward, so what was played in a stale window is dropped.
    if new.kind in (Daily, Descent) and (was.over or not now.history.startswith(was.history)):
        return False
    return _rank(new) > _rank(old)


def _rank(change: Change) -> tuple[float, ...]:
    """Return a change's rank. Of two changes to one record, the one of higher rank is kept."""
    match change.record:
        case Result(stars, steps, presses):
            return stars, -steps, -presses
        case Daily(over=over, history=history):
            return over, len(history)
        case Descent(history=history, over=over, floor=floor):
            return len(history), over, floor, change.saved
    return (change.saved,)


def to_row(change: Change) -> Row:
    row: Row = {"key": change.key, "saved": change.saved}
    if change.record is not None:
        for name, hint in change.kind.__annotations__.items():
            row[name] = _to_sql(hint, getattr(change.record, name))
    return row


def from_row(table: str, row: Row) -> Change | None:
    """Return the change that a row holds, or None if this game cannot have written the row."""
    try:
        kind = TABLES[table]
        cells = {name: _from_sql(hint, row[name]) for name, hint in kind.__annotations__.items()}
        change = Change(
            kind, _from_sql(str, row["key"]), kind(**cells), _from_sql(float, row["saved"])
        )
    except (KeyError, TypeError, ValueError, zlib.error):
        return None
    fewest_stars = 1 if kind is Result else 0
    stars, actions = cells.get("stars", 0), cells.get("actions", "")
    return change if fewest_stars <= stars <= 3 and re.fullmatch("[NESWC]*", actions) else None


def pack(text: str) -> bytes:
    return zlib.compress(text.encode(errors="surrogatepass"), 1)


def unpack(data: bytes) -> str:
    return zlib.decompress(data).decode(errors="surrogatepass")


def _to_sql(hint: Any, value: Any) -> object:
    """Return what SQLite stores for a field, given the field's type hint."""
    if hint is LongText:
        return pack(value)
    if hint is date:
        return value.isoformat()
    if hint is object or get_origin(hint) is list:
        return json.dumps(value)
    if hint is str and re.search("[\ud800-\udfff]", value):
        return os.fsencode(value)  # A file name need not be Unicode.
    return hint(value)


def _from_sql(hint: Any, cell: Any) -> Any:
    """Return the field that SQLite stored as `cell`. Raise if it does not fit the type hint."""
    if hint is LongText:
        return unpack(cell)
    if hint is date:
        return date.fromisoformat(cell)
    if hint is str:
        return os.fsdecode(cell)
    if hint is object or get_origin(hint) is list:
        cell = json.loads(cell)
    elif hint is bool and cell in (0, 1):
        cell = bool(cell)
    elif hint is float:
        cell = float(cell)
    if not isinstance(cell, get_origin(hint) or hint):
        raise TypeError(f"expected {hint}")
    return cell
