"""How records become rows, and which of two records for one key is kept.

Memory, the file and the spool all merge changes by `merged`, so a change that arrives late, or
twice, does no harm.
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
    key: str
    record: Any
    """None deletes."""
    saved: float = 0
    """When, as set by the store."""
    maze: Callable[[], bytes] | None = field(default=None, compare=False)
    """Gives a game's packed level, which is slow to make and too large to keep loaded."""
    blind: bool = False
    """Whether it was made before the file could be read."""

    @property
    def table(self) -> str:
        return next(table for table, kind in TABLES.items() if kind is self.kind)

    @property
    def slot(self) -> tuple[type, str]:
        return self.kind, self.key


Changes = dict[tuple[type, str], Change]


def merged(old: Change | None, new: Change) -> Change:
    """Of two equal records, the old one stays."""
    if old and not _supersedes(new, old):
        return old
    if old and new.blind and not old.blind:
        match old.record, new.record:
            case Preference(dict(before)), Preference(dict(after)):
                # One key chosen without sight of the others does not clear them.
                return replace(new, record=Preference(before | after), blind=False)
    return new


def _supersedes(new: Change, old: Change) -> bool:
    now, was = new.record, old.record
    if now is None or was is None:
        return new.saved >= old.saved
    # An attempt that counts only moves forward. What a window did while it was behind is dropped.
    if new.kind in (Daily, Descent) and (was.over or not now.history.startswith(was.history)):
        return False
    return _rank(new) > _rank(old)


def _rank(change: Change) -> tuple[float, ...]:
    """The higher is kept."""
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
            row[name] = _cell(hint, getattr(change.record, name))
    return row


def from_row(table: str, row: Row) -> Change | None:
    """None for a row that this program cannot have written."""
    try:
        kind = TABLES[table]
        cells = {name: _value(hint, row[name]) for name, hint in kind.__annotations__.items()}
        change = Change(kind, _value(str, row["key"]), kind(**cells), _value(float, row["saved"]))
    except (KeyError, TypeError, ValueError, zlib.error):
        return None
    fewest_stars = 1 if kind is Result else 0
    stars, actions = cells.get("stars", 0), cells.get("actions", "")
    return change if fewest_stars <= stars <= 3 and re.fullmatch("[NESWC]*", actions) else None


def pack(text: str) -> bytes:
    return zlib.compress(text.encode(errors="surrogatepass"), 1)


def unpack(data: bytes) -> str:
    return zlib.decompress(data).decode(errors="surrogatepass")


def _cell(hint: Any, value: Any) -> object:
    if hint is LongText:
        return pack(value)
    if hint is date:
        return value.isoformat()
    if hint is object or get_origin(hint) is list:
        return json.dumps(value)
    if hint is str and re.search("[\ud800-\udfff]", value):
        return os.fsencode(value)  # A file name need not be Unicode.
    return hint(value)


def _value(hint: Any, cell: Any) -> Any:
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
