"""A level that is being edited, called a draft, and the ways to draw on it.

A draft is held as lines of text and not as a `Level`, so that it can be invalid and can keep the
author's comments. It is immutable: each edit returns a new draft, which makes undo a plain list.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from mazegame.core.grid import Position
from mazegame.core.kinds import SPECIAL, TERRAIN, Kind
from mazegame.formats.levelfile.header import KEYS, key_of, value_of

FLOOR, WALL, START, EXIT, DOOR = (kind.symbol for kind in Kind if kind not in TERRAIN)
ENDPOINTS = (START, EXIT, DOOR)
"""The tiles where a route begins or ends. Dragging never draws over them; resizing keeps them."""
_ENDPOINT = re.compile(f"[{''.join(ENDPOINTS)}]")
_RULE_FOR = {kind.symbol: kind.rule for kind in SPECIAL}
_CONVERSIONS = {
    START: {START: FLOOR},
    EXIT: {DOOR: EXIT, **{kind.symbol: FLOOR for kind in TERRAIN}},
    **{kind.symbol: {EXIT: DOOR} for kind in SPECIAL},
}
"""How placing one symbol in the editor changes other tiles, as {placed: {old: new}}.

A new start erases the old one. A level cannot have both exits and doors, so placing a door turns
the exits into doors, and placing an exit turns the doors into exits.
"""
FIELDS = tuple(key for key in KEYS if key != "legend")
_CARRIED = (*ENDPOINTS, *(kind.symbol for kind in TERRAIN))


@dataclass(frozen=True)
class Draft:
    head: tuple[str, ...]
    """The settings and comments above the maze in the file, as the author wrote them."""
    rows: tuple[str, ...]
    comments: tuple[tuple[int, str], ...] = ()
    """The comments in and below the grid, each with the number of rows that are above it."""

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
        """Return the symbol at a position, or an empty string past the end of a short row."""
        return self.rows[position[0]][position[1] : position[1] + 1]

    def find(self, symbol: str) -> Iterator[Position]:
        for number, row in enumerate(self.rows):
            yield from ((number, match.start()) for match in re.finditer(re.escape(symbol), row))

    def has(self, symbol: str) -> bool:
        return any(symbol in row for row in self.rows)

    @property
    def missing_endpoint(self) -> str | None:
        """Return START if there is no start, or else EXIT if there is no exit and no door."""
        if not self.has(START):
            return START
        return None if self.has(EXIT) or self.has(DOOR) else EXIT

    def painted(self, position: Position, symbol: str) -> "Draft":
        row, col = position
        rows = list(self.rows)
        for old, new in _CONVERSIONS.get(symbol, {}).items():
            rows = [line.replace(old, new) for line in rows]
        line = rows[row].ljust(col + 1, FLOOR)
        rows[row] = line[:col] + symbol + line[col + 1 :]
        return replace(self, rows=tuple(rows))._with_rule_for(symbol)

    def _with_rule_for(self, symbol: str) -> "Draft":
        """Switch the level's `rule` setting if it forbids the tile just placed, such as a door."""
        rule = self.field("rule").lower()
        if symbol in _RULE_FOR and rule != _RULE_FOR[symbol] and (rule or symbol != DOOR):
            return self.with_fields({"rule": _RULE_FOR[symbol]})
        if symbol == EXIT and rule in _RULE_FOR.values():
            return self.with_fields({"rule": "fork"})
        return self

    def resized(self, rows: int, cols: int, shift: Position = (0, 0)) -> "Draft":
        """Return the draft at a new size, with its tiles moved down and right by `shift`.

        An unbroken outer wall moves with the edge. New tiles are wall, so that no new way opens,
        unless the draft is a room with no walls in it.
        """
        keeps_wall = self._is_walled and min(rows, cols) >= 3
        old, margin = (self._inside, 2) if keeps_wall else (self.rows, 0)
        filler = WALL if any(WALL in row for row in old) else FLOOR
        new = _cropped(old, rows - margin, cols - margin, shift, filler)
        comments = tuple((max(above + shift[0], 0), text) for above, text in self.comments)
        draft = replace(self, rows=new, comments=comments)
        return draft._walled(new) if keeps_wall else draft

    def filled(self) -> "Draft":
        """Turn all floor into wall. If there is no floor, turn the inner walls into floor."""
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
        """Return the draft with these header values. An empty value removes its line.

        A key that is already there keeps its place, and a new one goes in the usual order.
        """
        head, pending = [], dict(values)
        for line in self.head:
            key = key_of(line) or ""
            if key not in values:
                head.append(line)
            elif key not in pending:
                head.append(f"// {line}")  # Comment out a second line with the same key.
            else:
                head += _with_value(line, key, pending.pop(key))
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
        """Turn header lines with unknown keys into comments, so that the text is not lost."""
        head = (line if key_of(line) in (None, *KEYS) else f"// {line}" for line in self.head)
        return replace(self, head=tuple(head))


def _with_value(line: str, key: str, value: str) -> list[str]:
    """Return a `key: value` line with a new value. Its trailing comment moves to the line above."""
    old = value_of(line)
    if value and value == old and re.match(rf"(?i)\s*{key}\s*:", line):
        return [line]
    comment = "" if "//" in old else "".join(line.partition("//")[1:])
    return [*filter(None, [comment, value and f"{key}: {value}"])]


def _cropped(
    lines: Sequence[str], rows: int, cols: int, shift: Position, filler: str
) -> tuple[str, ...]:
    """Shift the rows of a maze, and then cut or pad them to the given size.

    A start, exit or door that would be cut off moves to the nearest tile that remains, unless
    another of them is there.
    """
    down, right = shift
    shifted = [""] * down + [filler * right + it[max(-right, 0) :] for it in lines[max(-down, 0) :]]
    kept = [line[:cols].ljust(cols, filler) for line in [*shifted, *[""] * rows][:rows]]
    for number, line in enumerate(lines):
        for found in _ENDPOINT.finditer(line):
            row = min(max(number + down, 0), rows - 1)
            col = min(max(found.start() + right, 0), cols - 1)
            if kept[row][col] not in ENDPOINTS:
                kept[row] = kept[row][:col] + found[0] + kept[row][col + 1 :]
    return tuple(kept)


class Stroke:
    """One drag of the mouse across the maze, or one move with Shift held.

    It draws the symbol `pen`, if that is given. Otherwise a drag that begins on floor draws walls,
    one that begins on a wall erases, and one that begins on anything else moves that thing.
    """

    def __init__(self, draft: Draft, position: Position, pen: str | None = None) -> None:
        self.before = self.draft = draft
        self._origin = self._last = position
        under = draft.at(position)
        self._is_carrying = not pen and under in _CARRIED
        self._pen = under if self._is_carrying else pen or (WALL if under == FLOOR else FLOOR)

    def reach(self, position: Position) -> Draft:
        """Continue the drag to a position, and return the level as it then is."""
        if not self._is_carrying:
            self._line_to(position)
        elif position == self._origin:
            self.draft = self.before
        elif self.before.at(position) not in ENDPOINTS:
            self.draft = self.before.painted(self._origin, FLOOR).painted(position, self._pen)
        return self.draft

    def _line_to(self, end: Position) -> None:
        """Draw every tile on the way to `end`, since a quick mouse skips some.

        The line never goes diagonally, so that a passage drawn this way can be walked.
        """
        row, col = self._last
        while True:
            if self.draft.at((row, col)) not in ENDPOINTS:
                self.draft = self.draft.painted((row, col), self._pen)
            if (row, col) == end:
                break
            if abs(end[0] - row) > abs(end[1] - col):
                row += 1 if end[0] > row else -1
            else:
                col += 1 if end[1] > col else -1
        self._last = end
