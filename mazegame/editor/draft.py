"""A level being drawn. It is text, so it can be invalid, and it keeps the author's comments."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from mazegame.core.grid import Position
from mazegame.core.kinds import SPECIAL, TERRAIN, Kind
from mazegame.formats.levelfile.header import KEYS, key_of, value_of

FLOOR, WALL, START, EXIT, DOOR = (kind.symbol for kind in Kind if kind not in TERRAIN)
MARKS = (START, EXIT, DOOR)
"""What drawing never covers, and resizing never cuts off."""
_MARK = re.compile(f"[{''.join(MARKS)}]")
_RULE_FOR = {kind.symbol: kind.rule for kind in SPECIAL}
_GIVES_WAY_TO = {
    START: {START: FLOOR},
    EXIT: {DOOR: EXIT, **{kind.symbol: FLOOR for kind in TERRAIN}},
    **{kind.symbol: {EXIT: DOOR} for kind in SPECIAL},
}
"""There is one start, and either exits or doors with their terrain: the newer kind wins."""
FIELDS = tuple(key for key in KEYS if key != "legend")


@dataclass(frozen=True)
class Draft:
    head: tuple[str, ...]
    """The lines above the grid, as the author wrote them."""
    rows: tuple[str, ...]
    comments: tuple[tuple[int, str], ...] = ()
    """Comments in and below the grid, each with the number of rows above it."""

    @classmethod
    def blank(cls, rows: int = 13, cols: int = 21) -> "Draft":
        room = cls(("rule: fork", ""), (WALL * 3, WALL + START + WALL, WALL * 3))
        return room.resized(rows, cols).painted((rows - 2, cols - 2), EXIT)

    @cached_property
    def cols(self) -> int:
        return max(map(len, self.rows))

    def text(self) -> str:
        lines = list(self.rows)
        for above, comment in reversed(self.comments):
            lines.insert(min(above, len(self.rows)), comment)
        return "\n".join([*self.head, *lines, ""])

    def at(self, position: Position) -> str:
        """The symbol there; nothing past the end of a short row."""
        return self.rows[position[0]][position[1] : position[1] + 1]

    def find(self, symbol: str) -> Iterator[Position]:
        for number, row in enumerate(self.rows):
            yield from ((number, match.start()) for match in re.finditer(re.escape(symbol), row))

    def has(self, symbol: str) -> bool:
        return any(symbol in row for row in self.rows)

    @property
    def missing_mark(self) -> str | None:
        """The start, or else the exit, if either is lacking. Doors stand in for the exit."""
        if not self.has(START):
            return START
        return None if self.has(EXIT) or self.has(DOOR) else EXIT

    def painted(self, position: Position, symbol: str) -> "Draft":
        row, col = position
        rows = list(self.rows)
        for old, new in _GIVES_WAY_TO.get(symbol, {}).items():
            rows = [line.replace(old, new) for line in rows]
        line = rows[row].ljust(col + 1, FLOOR)
        rows[row] = line[:col] + symbol + line[col + 1 :]
        return replace(self, rows=tuple(rows))._with_rule_for(symbol)

    def _with_rule_for(self, symbol: str) -> "Draft":
        """The rule follows the tiles; making the author change it by hand would only annoy."""
        rule = self.field("rule").lower()
        if symbol in _RULE_FOR and rule != _RULE_FOR[symbol] and (rule or symbol != DOOR):
            return self.with_fields({"rule": _RULE_FOR[symbol]})
        if symbol == EXIT and rule in _RULE_FOR.values():
            return self.with_fields({"rule": "fork"})
        return self

    def resized(self, rows: int, cols: int) -> "Draft":
        """Cut or extend at the bottom and right. An unbroken outer wall moves with the edge."""
        if not self._is_walled or min(rows, cols) < 3:
            return replace(self, rows=_fitted(self.rows, rows, cols))
        return self._walled(_fitted(self._inside, rows - 2, cols - 2))

    def filled(self) -> "Draft":
        """All floor made wall, to carve from. If there is no floor, all inner wall made floor."""
        if self.has(FLOOR):
            return replace(self, rows=tuple(row.replace(FLOOR, WALL) for row in self.rows))
        if self._is_walled:
            return self._walled([row.replace(WALL, FLOOR) for row in self._inside])
        return replace(self, rows=tuple(row.replace(WALL, FLOOR) for row in self.rows))

    @property
    def _is_walled(self) -> bool:
        rim = self.rows[0] + self.rows[-1] + "".join(row[0] + row[-1] for row in self.rows)
        return set(rim) == {WALL} and min(len(self.rows), self.cols) >= 3

    @property
    def _inside(self) -> list[str]:
        return [row[1:-1] for row in self.rows[1:-1]]

    def _walled(self, inside: Sequence[str]) -> "Draft":
        edge = WALL * (max(map(len, inside)) + 2)
        return replace(self, rows=(edge, *(WALL + row + WALL for row in inside), edge))

    def field(self, key: str) -> str:
        return next((value_of(line) for line in self.head if key_of(line) == key), "")

    def with_fields(self, values: Mapping[str, str]) -> "Draft":
        """Set header fields where they stand; an empty value removes one."""
        head, pending = [], dict(values)
        for line in self.head:
            key = key_of(line) or ""
            if key not in values:
                head.append(line)
            elif key not in pending:
                head.append(f"// {line}")  # A repeat.
            elif value := pending.pop(key):
                head.append(line if value == value_of(line) and ":" in line else f"{key}: {value}")
        while head and not head[-1].strip():
            head.pop()
        for key, value in pending.items():
            if value:
                later = (
                    n for n, line in enumerate(head) if key_of(line) in KEYS[KEYS.index(key) :]
                )
                head.insert(next(later, len(head)), f"{key}: {value}")
        return replace(self, head=(*head, "") if head else ())

    def without_unknown_keys(self) -> "Draft":
        """They become comments, so that nothing the author wrote is lost."""
        head = (line if key_of(line) in (None, *KEYS) else f"// {line}" for line in self.head)
        return replace(self, head=tuple(head))


def _fitted(lines: Sequence[str], rows: int, cols: int) -> tuple[str, ...]:
    """A mark that would be cut off moves to the nearest tile left, unless one is there already."""
    kept = [line[:cols].ljust(cols, FLOOR) for line in lines[:rows]]
    kept += [FLOOR * cols] * (rows - len(kept))
    for number, line in enumerate(lines):
        for mark in _MARK.finditer(line, cols if number < rows else 0):
            row, col = min(number, rows - 1), min(mark.start(), cols - 1)
            if kept[row][col] not in MARKS:
                kept[row] = kept[row][:col] + mark[0] + kept[row][col + 1 :]
    return tuple(kept)
