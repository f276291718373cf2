"""Tiles that take several columns of text each: spaced out, or written twice or more."""

from itertools import islice
from typing import NoReturn

from mazegame.core.kinds import Kind
from mazegame.importers.dialects import USUAL
from mazegame.levelfile.grid import Locator
from mazegame.levelfile.problems import Report
from mazegame.levelfile.symbols import Legend

WIDTHS = {4: "four", 3: "three", 2: "two"}
"""How often a tile may be written. The widest is first, since what fits four fits two."""


def spacing(rows: list[str], locate: Locator, report: Report) -> int:
    """The columns that a tile takes, where all but the first of them are always blank."""
    if len(rows) == 1:
        tiles, between = rows[0][::2], rows[0][1::2]
        return (
            2 if ("." in tiles or "-" in tiles) and " " not in tiles and not between.strip() else 1
        )
    for pitch in range(8, 2, -1) if len(rows) > 3 else ():
        if is_spaced_by(rows, pitch) and max(len(row.split()) for row in rows) > 3:
            return pitch
    misfits = list(islice((n for n, row in enumerate(rows) if row[1::2].strip()), 2))
    if not misfits and max(map(len, rows)) > 2:
        return 2
    outer = rows[-1] if misfits == [0] else rows[0]
    if len(misfits) == 1 and len(rows) > 4 and outer[::2].count(outer[:1].strip() or "#") > 3:
        _refuse_misfit(misfits[0], 2, locate, report)
    return 1


def is_sparse(rows: list[str]) -> bool:
    """Whether there are so few symbols that they may stand in every second column by chance."""
    return sum(len(row) - row.count(" ") for row in rows[:400]) < 8


def is_spaced_by(rows: list[str], pitch: int, first: int = 0) -> bool:
    return not any(row[n::pitch].strip() for row in rows for n in range(pitch) if n != first)


def merged(
    rows: list[str], width: int, legend: Legend, locate: Locator, report: Report
) -> list[str] | None:
    """The rows at one character a tile, if walls come `width` together throughout."""
    if len(rows) < 3 or len(rows[0]) < (6 if width == 2 else 5 * width):
        return None
    if rows[1][:2] == rows[2][:2] in ("# ", "#.", "10"):
        return None
    roles = {**USUAL, "%": Kind.WALL, **legend}
    walls = {case(s) for s in roles if roles[s] == Kind.WALL for case in (str.upper, str.lower)}
    floors = {symbol for symbol, role in roles.items() if role == Kind.OPEN}
    narrow: list[str] = []
    misfits: list[int] = []
    for number, row in enumerate(rows):
        if (tiles := _tiles_of_groups(row, width, walls, floors)) is None:
            if misfits:
                return None
            misfits.append(number)
        else:
            narrow.append(tiles)
    is_walled = 4 * sum(row[:1] in walls for row in narrow) > 3 * len(narrow)
    kinds = len(set(narrow))
    if misfits and is_walled and kinds > 3 and len(rows[0]) > 12:
        _refuse_misfit(misfits[0], width, locate, report)
    if is_walled:
        is_maze = kinds > (1 if width == 2 else 3)
    else:
        is_maze = kinds > 4 and not walls.isdisjoint("".join(narrow))
    return narrow if is_maze and not misfits and not _is_enlarged(rows, walls) else None


def _is_enlarged(rows: list[str], walls: set[str]) -> bool:
    """A grid whose rows repeat too has wide corridors, and square tiles already."""

    def are_alike(one: str, other: str) -> bool:
        return one == other or [s in walls for s in one] == [s in walls for s in other]

    return any(
        all(are_alike(rows[n - n % height], row) for n, row in enumerate(rows)) for height in (2, 3)
    )


def _tiles_of_groups(row: str, width: int, walls: set[str], floors: set[str]) -> str | None:
    """A group is all walls, or else floor with one other symbol at most."""
    first = row[::width]
    columns = [row[n::width].ljust(len(first)) for n in range(width)]
    if columns.count(first) == width:
        return first
    tiles = {}
    for group in set(zip(*columns, strict=True)):
        marks = set(group) - floors
        if not walls.issuperset(group) and (len(marks) > 1 or marks & walls):
            return None
        tiles[group] = next((s for s in group if s in marks), max(group))
    return "".join(map(tiles.__getitem__, zip(*columns, strict=True)))


def _refuse_misfit(row: int, width: int, locate: Locator, report: Report) -> NoReturn:
    message = f"In all rows but this one, a tile takes {WIDTHS[width]} columns."
    report.fail("uneven-row", message, "Line it up with the others.", locate((row, 0)))
