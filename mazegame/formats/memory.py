"""Making a level from a grid that is already in memory: lists, strings or a NumPy array.

A grid whose cells are all the numbers of `Kind` is copied straight into tiles. Any other grid is
turned into rows of symbols, and read as a text maze would be.
"""

from collections.abc import Sequence
from typing import Any, Protocol

from mazegame.core.grid import WALL, framed
from mazegame.core.kinds import Kind
from mazegame.core.level import Level
from mazegame.formats.importers import import_maze
from mazegame.formats.importers.cell_rows import CellRows
from mazegame.formats.importers.dialects import USUAL, swapping_advice
from mazegame.formats.levelfile.assembly import assemble
from mazegame.formats.levelfile.grid import SymbolGrid, Tiles, on_grid
from mazegame.formats.levelfile.header import KEYS, Header, Options
from mazegame.formats.loading import parse
from mazegame.formats.problems import Report


class Array(Protocol):
    """A NumPy array, described without importing NumPy."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    def tolist(self) -> Any: ...


GridLike = Sequence[Sequence[object]] | Array

_NUMBERS = {str(kind.value): kind for kind in Kind}
_NO_SYMBOLS = SymbolGrid("list", [])
_ADVICE = swapping_advice({})
_KIND_COUNT, _DOOR = len(Kind), Kind.DOOR
_BAND_SIZE = 100_000
"""An array is checked and copied this many numbers at a time, so that they stay in the cache."""
_MASKED = "\ue001"
"""This private character stands for a masked cell until the grid's wall symbol is known."""


def from_memory(grid: Level | GridLike, options: Options) -> Level:
    """Make a level from a grid, or from another level with some options changed.

    Raises `LevelError`.
    """
    if isinstance(grid, Level):
        return _with_options(grid, options)
    if isinstance(grid, str) and "\n" in grid:
        return parse(grid.encode(errors="replace"), **options)
    report = Report()
    header = Header(report, options)
    is_array = hasattr(grid, "shape")
    if not is_array and not isinstance(grid, (list, tuple)):
        cure = "Give a list of rows, a string of several lines or an array; load() reads files."
        report.fail("bad-grid", f"This {type(grid).__name__} is not a grid.", cure)
    maze: Tiles | SymbolGrid | None = None
    if "legend" not in header.values:
        maze = _array_tiles(grid, report) if is_array else _list_tiles(grid, report)
    return assemble(import_maze(maze or _symbol_grid(grid, header), header), header)


def _with_options(level: Level, options: Options) -> Level:
    """Put a level together again, so that the options get the same checks as with a grid."""
    if all(value is None for value in options.values()):
        return level
    header = Header(Report(), options)
    for key in vars(level).keys() & KEYS:
        header.values.setdefault(key, getattr(level, key))
    header.endpoints.setdefault("start", level.start)
    cells = level.cells()
    cells[level.start_tile] = Kind.EXIT if level.start in level.exits else Kind.OPEN
    return assemble(Tiles(cells, level.grid.cols, _NO_SYMBOLS), header)


def _tiles(cells: bytearray, cols: int, highest: int) -> Tiles | None:
    """Return tiles for cells whose greatest number is `highest`, or None if it is not a kind.

    Other programs use the numbers from 4 up for other things. So they are taken for doors and
    terrain only in a grid that has several doors and no exit.
    """
    if highest >= _KIND_COUNT or (
        highest >= _DOOR and (Kind.EXIT in cells or cells.count(_DOOR) < 2)
    ):
        return None
    return Tiles(
        cells, cols, _NO_SYMBOLS, meanings=_NUMBERS, advice={**_ADVICE}, is_bare=highest <= WALL
    )


def _list_tiles(rows: Any, report: Report) -> Tiles | None:
    """Copy rows of integers into tiles. Returns None if they are uneven or hold anything else."""
    if not set(map(type, rows)) <= {list, tuple} or len(widths := set(map(len, rows))) != 1:
        return None
    cols = widths.pop()
    report.limit_tiles(len(rows), cols)
    try:
        cells = framed(map(bytearray, rows), cols)
    except (TypeError, ValueError):
        return None
    return _tiles(cells, cols, max(cells.translate(None, b"\0\1") or b"\1")) if cols else None


def _array_tiles(array: Any, report: Report) -> Tiles | None:
    """Copy an array of whole numbers into tiles. Returns None if it holds anything else."""
    if len(array.shape) != 2 or 0 in array.shape:
        return None
    rows, cols = array.shape
    report.limit_tiles(rows, cols)
    import numpy  # The caller has it, or there would be no array.

    numbers = numpy.asarray(array)
    kind = numbers.dtype.kind
    if kind not in "biuf":
        return None
    if hasattr(array, "filled"):  # It is a masked array.
        numbers = numpy.asarray(array.filled(WALL))
    cells = bytearray(b"\1") * ((rows + 2) * (cols + 2))
    inside = numpy.ndarray((rows, cols), "u1", cells, cols + 3, (cols + 2, 1))
    # Seen as unsigned, a negative integer is a huge one, so the highest number shows both faults.
    unsigned = numbers.view(numbers.dtype.str.replace("i", "u"))
    highest, height = 0, _BAND_SIZE // cols + 1
    for top in range(0, rows, height):
        band = unsigned[top : top + height]
        highest = max(band.item(band.argmax()), highest)
        if not highest < _KIND_COUNT or (kind == "f" and band.min() < 0):
            return None
        inside[top : top + height] = band
    return _tiles(cells, cols, highest) if kind != "f" or (inside == numbers).all() else None


def _symbol_grid(grid: Any, header: Header) -> SymbolGrid:
    """Turn each row into a string, with one symbol for each cell."""
    cell_rows = CellRows(header.report, on_grid)
    for number, row in enumerate(grid if getattr(grid, "shape", True) else [grid]):
        if hasattr(row, "tolist"):
            row = row.astype(object).filled(_MASKED) if hasattr(row, "filled") else row
            row = row.tolist()
        if isinstance(row, str):
            cell_rows.rows.append(row.rstrip("\r\n"))
        elif isinstance(row, list | tuple):
            cell_rows.add_row(row)
        else:
            cure = "Give each row as a list or a string."
            header.report.fail("bad-grid", f"Row {number} is not a row of tiles.", cure)
    rows = cell_rows.rows
    while rows and not rows[-1]:  # A file often ends with an empty line.
        rows.pop()
    text = "".join(rows)
    if _MASKED in text:
        legend = header.values.get("legend", {})
        walls = [symbol for symbol, kind in {**USUAL, **legend}.items() if kind == Kind.WALL]
        wall = max(walls, key=lambda symbol: (symbol in text, symbol in legend))
        rows = [row.replace(_MASKED, wall) for row in rows]
    has_doors = text.count("4") > 1 and "3" not in text and not header.legend
    return SymbolGrid("list", rows, dialect={**USUAL, **_NUMBERS} if has_doors else None)
