"""How records become rows, and which of two records for one key is kept.

Memory, the file and the spool all merge changes by `merged`, so a change that arrives late, or
twice, does no harm.
"""

import json
import os
import re
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Generic, NamedTuple, TypeVar, get_origin

from mazegame.storage.records import (
    Daily,
    Descent,
    LongText,
    Preference,
    Result,
    SavedDraft,
    SavedGame,
    Win,
)

R = TypeVar("R", bound=NamedTuple)
Row = dict[str, Any]


@dataclass(frozen=True, eq=False)
class RecordTable(Generic[R]):
    name: str
    record: type[R]
    rank: Callable[[R, float], tuple[float, ...]] = lambda record, saved: (saved,)
    """Of a record and the time it was saved. The higher is kept."""
    valid: Callable[[R], object] = lambda record: True


_ACTIONS = re.compile("[NESWC]*").fullmatch

RESULTS = RecordTable(
    "results",
    Result,
    rank=lambda result, saved: (result.stars, -result.steps, -result.presses),
    valid=lambda result: 1 <= result.stars <= 3,
)
WINS = RecordTable("wins", Win)
SETTINGS = RecordTable("settings", Preference)
GAMES = RecordTable("games", SavedGame, valid=lambda game: _ACTIONS(game.actions))
DRAFTS = RecordTable("drafts", SavedDraft)
DAILIES = RecordTable(
    "dailies",
    Daily,
    rank=lambda daily, saved: (daily.over, len(daily.history)),
    valid=lambda daily: 0 <= daily.stars <= 3 and _ACTIONS(daily.actions),
)
DESCENTS = RecordTable(
    "descents",
    Descent,
    rank=lambda run, saved: (len(run.history), run.over, run.floor, saved),
    valid=lambda run: _ACTIONS(run.actions),
)
TABLES: dict[str, RecordTable[Any]] = {
    table.name: table for table in (RESULTS, WINS, SETTINGS, GAMES, DRAFTS, DAILIES, DESCENTS)
}


@dataclass(frozen=True)
class Change:
    table: RecordTable[Any]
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
    def slot(self) -> tuple[str, str]:
        return self.table.name, self.key


Changes = dict[tuple[str, str], Change]


def merged(old: Change | None, new: Change) -> Change:
    """Of two equals, the old one stays."""
    if old is None:
        return new
    if old.record is None or new.record is None:
        return new if new.saved >= old.saved else old
    # An attempt that counts only moves forward. What a window did while it was behind is dropped.
    counts = new.table in (DAILIES, DESCENTS)
    if counts and (old.record.over or not new.record.history.startswith(old.record.history)):
        return old
    if new.table.rank(new.record, new.saved) <= old.table.rank(old.record, old.saved):
        return old
    if new.blind and not old.blind and new.table is SETTINGS:
        before, after = old.record.value, new.record.value
        if isinstance(before, dict) and isinstance(after, dict):
            # One key chosen without sight of the others does not clear them.
            return replace(new, record=Preference(before | after), blind=False)
    return new


def merged_in_order(changes: Iterable[Change]) -> Changes:
    kept: Changes = {}
    for change in changes:
        kept[change.slot] = merged(kept.get(change.slot), change)
    return kept


class BadRow(Exception):
    """A row that this program cannot have written."""


def to_row(change: Change) -> Row:
    row: Row = {"key": change.key, "saved": change.saved}
    if change.record is not None:
        for name, kind in change.table.record.__annotations__.items():
            row[name] = _cell(kind, getattr(change.record, name))
    return row


def from_row(table_name: str, row: Row) -> Change:
    try:
        table = TABLES[table_name]
        kinds = table.record.__annotations__
        record = table.record(*(_value(kind, row[name]) for name, kind in kinds.items()))
        change = Change(table, _value(str, row["key"]), record, _value(float, row["saved"]))
    except (KeyError, TypeError, ValueError, zlib.error) as error:
        raise BadRow from error
    if not table.valid(record):
        raise BadRow
    return change


def pack(text: str) -> bytes:
    return zlib.compress(text.encode(errors="surrogatepass"), 1)


def unpack(data: bytes) -> str:
    return zlib.decompress(data).decode(errors="surrogatepass")


def _cell(kind: Any, value: Any) -> object:
    if kind is LongText:
        return pack(value)
    if kind is date:
        return value.isoformat()
    if kind is object or get_origin(kind) is list:
        return json.dumps(value)
    if kind is str and re.search("[\ud800-\udfff]", value):
        return os.fsencode(value)  # A file name need not be Unicode.
    return kind(value)


def _value(kind: Any, cell: Any) -> Any:
    if kind is LongText:
        return unpack(cell)
    if kind is date:
        return date.fromisoformat(cell)
    if kind is str:
        return os.fsdecode(cell)
    if kind is object or get_origin(kind) is list:
        cell = json.loads(cell)
    elif kind is bool and cell in (0, 1):
        cell = bool(cell)
    elif kind is float:
        cell = float(cell)
    if not isinstance(cell, get_origin(kind) or kind):
        raise TypeError(f"expected {kind}")
    return cell
