"""Build a `Level` from its tiles and its header, and check that it is valid.

Every maze ends up here, whether it was parsed or imported. The start, the exits and the special
tiles are taken off the grid, which leaves only walls and floor. The caller's options then replace
the start and the exit, and the level's rule checks the rest.

If the start or the exit is missing or on a wall, the problem shows a numbered sketch of the grid
and lists the gaps in its outer wall, to help the user name a tile.
"""

import re
from array import array
from collections.abc import Sequence
from itertools import islice

from mazegame.core.grid import MAX_TILES, OPEN, Grid, Position
from mazegame.core.kinds import SPECIAL, Kind
from mazegame.core.level import Level, Specials
from mazegame.core.positions import Positions
from mazegame.formats.levelfile.grid import Tiles
from mazegame.formats.levelfile.header import Header
from mazegame.formats.problems import MOST_SHOWN, NOWHERE, Report
from mazegame.rules import RULES, default_rule

_MANY = 10_000
"""At most this many doors, or tiles of one terrain, are collected, since no rule allows so many.

If there are more exits than this, they are kept in a compact array to save memory.
"""
_DEFAULT_RULES = {has: default_rule(has_doors=has).name for has in (False, True)}
"""The rule of a level that names none, by whether it has doors."""
_SKETCH_ROWS, _SKETCH_COLS = 41, 71
"""A sketch shows at most this many rows and columns of a large maze."""
_MOST_GAPS_NAMED = 8
"""A message lists at most this many gaps in the outer wall."""


def assemble(tiles: Tiles, header: Header) -> Level:
    """Return the level, or raise `LevelError` with every problem that has been reported.

    As a side effect, everything but the walls in `tiles.cells` becomes floor.
    """
    report, locate = header.report, tiles.symbols.locate
    starts, start_count, exits, specials = _take_all(tiles)
    grid, are_open = tiles.as_grid(), True
    for name, at in header.endpoints.items():
        if not grid.is_open(at):
            _report_not_open(name, at, grid, tiles, report)
            are_open = False
    start, end = header.endpoints.get("start"), header.endpoints.get("exit")
    if starts == [end] and not (start or exits) and tiles.symbols.first_line:
        message = "There is no start: the exit that you gave is on the maze's only start."
        cure = "Give --start ROW,COL too, counted from 0."
        report.add("no-start", message, cure, locate(starts[0]))
    starts, exits = [start] if start else starts, (end,) if end else exits
    kind_at = dict(specials)
    if start and (kind := kind_at.get(start)):
        cure = "Put the start on plain floor."
        report.add("start-on-door", f"The start is on a {kind.word}.", cure, locate(start))
    if len(starts) > 1:
        found = (("There is more than one start.", "Keep one.", locate(at)) for at in starts[1:])
        report.add_each("extra-start", found, start_count - 1)
    kinds = kind_at.values()
    has_doors = Kind.DOOR in kinds
    if tiles.is_sure and not starts:
        _report_missing(Kind.START, grid, tiles, report, is_last=bool(exits or has_doors))
    if tiles.is_sure and not (exits or has_doors):
        _report_missing(Kind.EXIT, grid, tiles, report, is_last=True)

    values = header.values.copy()
    values.pop("legend", None)
    rule = RULES[values.setdefault("rule", _DEFAULT_RULES[has_doors])]
    rule_place = header.places.get("rule", NOWHERE)
    if kinds and (kind := next((kind for kind in kinds if kind.rule != rule.name), None)):
        message = f"A grid with {kind.word}s cannot have the rule {rule.name}."
        cure = header.with_options(f"Set rule: {kind.rule}, or remove the {kind.word}s.")
        report.add("wrong-rule", message, cure, rule_place)
    elif rule.has_doors and not has_doors:
        message = f"The rule is {rule.name}, but the grid has no doors."
        report.add(
            "wrong-rule", message, "Write ? on 2 to 10 tiles to make them doors.", rule_place
        )
    elif starts and are_open:
        level = Level(grid, starts[0], exits, specials, **values)
        for flaw in rule.validate(level):
            place = locate(flaw.position) if flaw.position else header.places.get(flaw.key, NOWHERE)
            report.add(flaw.code, flaw.message, flaw.cure, place)
            report.stop_if_full()
    if report:
        raise report.error()
    return level


def _take_all(tiles: Tiles) -> tuple[list[Position], int, Sequence[Position], Specials]:
    """Take everything but the walls off the grid.

    Returns the first few starts, how many there are in all, the exits, and the special tiles.
    """
    if tiles.is_bare:
        return [], 0, (), ()
    starts, start_count = _take(tiles, Kind.START, MOST_SHOWN + 1)
    exits, exit_count = _take(tiles, Kind.EXIT)
    kinds = (kind for kind in SPECIAL if kind in tiles.cells)
    specials = sorted((at, kind) for kind in kinds for at in _take(tiles, kind, _MANY)[0])
    return list(starts), start_count, exits if exit_count > _MANY else tuple(exits), tuple(specials)


def _take(tiles: Tiles, kind: Kind, most: int = MAX_TILES) -> tuple[Positions, int]:
    """Turn all tiles of one kind into floor. Return the first `most` of them, and their number."""
    cells, found = tiles.cells, array("i")
    tile = cells.find(kind)
    while tile >= 0 and len(found) < most:
        cells[tile] = OPEN
        found.append(tile)
        tile = cells.find(kind, tile)
    if left := (cells.count(kind) if tile >= 0 else 0):
        cells[:] = cells.translate(bytes.maketrans(bytes([kind]), bytes([OPEN])))
    return Positions(found, tiles.cols + 2), len(found) + left


def _report_not_open(name: str, at: Position, grid: Grid, tiles: Tiles, report: Report) -> None:
    """Report that the start or the exit that the caller gave is outside the maze, or on a wall."""
    where = "The {} {},{}".format(name, *at)
    if at not in grid:
        cure = f"Give a row and a column from 0,0 to {grid.rows - 1},{grid.cols - 1}."
        report.add(f"{name}-outside", f"{where} is outside the maze.", cure)
    else:
        cure = f"Pick an open tile: rows and columns count from 0. {describe_gaps(grid)}"
        cure += tiles.advice.get(f"{name}-on-wall", "")
        place, sketch = tiles.symbols.locate(at), sketch_of(grid, at)
        report.add(f"{name}-on-wall", f"{where} is on a wall.", cure, place, sketch)


def _report_missing(kind: Kind, grid: Grid, tiles: Tiles, report: Report, *, is_last: bool) -> None:
    """Report that there is no start, or no exit.

    If both are missing, only the last problem shows the numbered grid and lists the gaps.
    """
    option = f"--{kind.word} ROW,COL, counted from 0."
    symbols = [s for s in (kind.symbol, *tiles.meanings) if tiles.meanings.get(s) == kind]
    can_type = symbols and tiles.symbols.can_hold_endpoints
    cure = f"Mark one with {symbols[0]}, or give {option}" if can_type else f"Give {option}"
    if is_last:
        cure += f" {describe_gaps(grid)}{tiles.advice.get('gaps', '')}"
    cure += tiles.advice.get(f"no-{kind.word}", "")
    sketch = sketch_of(grid) if is_last else ()
    report.add(f"no-{kind.word}", f"There is no {kind.word}.", cure, sketch=sketch)


def outer_tiles(grid: Grid) -> bytes:
    """Return the tiles along the edge of a grid, clockwise from the top left."""
    walls, stride, last = grid.walls, grid.stride, (grid.rows - 1, grid.cols - 1)
    first, right, end, left = map(grid.tile, ((0, 0), (0, last[1]), last, (last[0], 0)))
    there = walls[first:right] + walls[right : end + 1 : stride]
    return there + walls[end - 1 : left : -1] + walls[left:first:-stride] if all(last) else there


def gaps_in(grid: Grid, most: int) -> list[Position]:
    """Return the first tile of each gap in the outer wall, in reading order.

    It stops at `most` + 1 gaps, which is enough to show that there are too many.
    """
    outer, bottom, right = outer_tiles(grid), grid.rows - 1, grid.cols - 1

    def position(n: int) -> Position:
        if n <= right + bottom:
            return (0, n) if n <= right else (n - right, right)
        n -= right + bottom
        return (bottom, right - n) if n <= right else (bottom - n + right, 0)

    spans = [gap.span() for gap in islice(re.finditer(b"\0+", outer), most + 2)]
    if bottom and right and len(spans) > 1 and spans[0][0] == 0 and spans[-1][1] == len(outer):
        spans.pop()  # The last gap goes on round the top left corner, and so is the first gap.
    return sorted(min(position(first), position(end - 1)) for first, end in spans[: most + 1])


def describe_gaps(grid: Grid) -> str:
    """Return a sentence that lists the gaps in the outer wall."""
    gaps = [f"{row},{col}" for row, col in gaps_in(grid, _MOST_GAPS_NAMED)]
    if not gaps:
        return "The outer wall has no gap."
    if len(gaps) == 1:
        return f"The outer wall has a gap at {gaps[0]}."
    last = "more" if len(gaps) > _MOST_GAPS_NAMED else gaps[-1]
    return f"The outer wall has gaps at {', '.join(gaps[:-1])} and {last}."


def sketch_of(grid: Grid, around: Position = (0, 0)) -> list[str]:
    """Return a drawing of a grid with row and column numbers, cut down round a tile if large."""
    rows = _window(around[0], grid.rows, _SKETCH_ROWS)
    cols = _window(around[1], grid.cols, _SKETCH_COLS)
    margin = len(str(rows[-1]))
    tens = "".join(str(col).ljust(10) for col in cols if col % 10 == 0)
    rulers = [" " * (-cols[0] % 10) + tens.rstrip()] if cols[-1] > 9 else []
    rulers.append("".join(str(col % 10) for col in cols))
    lines = [" " * (margin + 1) + ruler for ruler in rulers]
    for row in rows:
        first = grid.tile((row, cols[0]))
        tiles = "".join(".#"[wall] for wall in grid.walls[first : first + len(cols)])
        lines.append(f"{row:>{margin}} {tiles}")
    if (len(rows), len(cols)) != (grid.rows, grid.cols):
        lines.append(f"(part of {grid.rows:,} rows of {grid.cols:,})")
    return lines


def _window(middle: int, size: int, most: int) -> range:
    """Return at most `most` indexes out of `size`, centred on `middle` as far as they can be."""
    first = max(min(middle - most // 2, size - most), 0)
    return range(first, min(first + most, size))
