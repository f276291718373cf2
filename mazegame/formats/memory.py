"""Reading a grid that is already in memory: lists, strings or a NumPy array."""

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
from mazegame.formats.levelfile.header import Header, Options
from mazegame.formats.problems import Report


class Array(Protocol):
    """A NumPy array, described without importing NumPy."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    def tolist(self) -> Any: ...


GridLike = Sequence[Sequence[object]] | Array

_NUMBERS = {str(kind.value): kind for kind in Kind}
_ADVICE = swapping_advice({})
_PLAIN_KINDS, _ALL_KINDS = bytes(range(Kind.DOOR)), bytes(Kind)
_IN_CACHE = 100_000
"""So many numbers, once checked, are still in the processor's cache to be copied."""


def from_memory(grid: GridLike, options: Options) -> Level:
    report = Report()
    header = Header(report, options)
    is_array = hasattr(grid, "shape")
    if not is_array and not isinstance(grid, list | tuple):
        cure = "Give a list of lists, a list of strings or an array; load() reads files."
        report.fail("bad-grid", f"A {type(grid).__name__} is not a grid.", cure)
    if not header.legend:
        tiles = _array_tiles(grid, report) if is_array else _list_tiles(grid, report)
        if tiles:
            return assemble(import_maze(tiles, header), header)
    rows = _symbol_rows(grid, report)
    doors, has_exit = sum(row.count("4") for row in rows), any("3" in row for row in rows)
    dialect = {**USUAL, **_NUMBERS} if doors > 1 and not (has_exit or header.legend) else None
    return assemble(import_maze(SymbolGrid("list", rows, dialect=dialect), header), header)


def _tiles(cells: bytearray, cols: int, *, is_bare: bool = False) -> Tiles:
    grid = SymbolGrid("list", [])
    return Tiles(cells, cols, grid, meanings=_NUMBERS, advice={**_ADVICE}, is_bare=is_bare)


def _is_doors_level(cells: bytearray) -> bool:
    """Only there are the numbers from 4 on tiles: other programs use them for other things."""
    return Kind.EXIT not in cells and cells.count(Kind.DOOR) > 1


def _list_tiles(rows: Any, report: Report) -> Tiles | None:
    """The quick way, for even rows of integers that are the numbers of kinds."""
    if not set(map(type, rows)) <= {list, tuple} or len(widths := set(map(len, rows))) != 1:
        return None
    cols = widths.pop()
    report.limit_tiles(len(rows), cols)
    try:
        cells = framed(map(bytearray, rows), cols)
    except (TypeError, ValueError):
        return None
    others = cells.translate(None, _PLAIN_KINDS)
    is_known = not others or (_is_doors_level(cells) and not others.translate(None, _ALL_KINDS))
    return _tiles(cells, cols) if cols and is_known else None


def _array_tiles(array: Any, report: Report) -> Tiles | None:
    """The same for an array of numbers, in the array's own loops."""
    if len(array.shape) != 2 or 0 in array.shape:
        return None
    rows, cols = array.shape
    report.limit_tiles(rows, cols)
    import numpy  # The caller has it, or there would be no array.

    array = numpy.asarray(array)
    kind = array.dtype.kind
    if kind not in "biuf":
        return None
    cells = bytearray([WALL]) * ((rows + 2) * (cols + 2))
    inside = numpy.frombuffer(cells, "u1").reshape(rows + 2, cols + 2)[1:-1, 1:-1]
    # Seen as unsigned, a negative number is a huge one, so one pass checks both ends.
    unsigned = array.view(array.dtype.str.replace("i", "u"))
    highest, height = 0, max(_IN_CACHE // cols, 1)
    for top in range(0, rows, height):
        band = unsigned[top : top + height]
        highest = max(band.max(), highest)
        if not highest < len(Kind) or (kind == "f" and band.min() < 0):
            return None
        inside[top : top + height] = band
    is_known = highest < Kind.DOOR or _is_doors_level(cells)
    is_whole = kind != "f" or (inside == array).all()
    return _tiles(cells, cols, is_bare=highest <= WALL) if is_known and is_whole else None


def _symbol_rows(grid: Any, report: Report) -> list[str]:
    cell_rows = CellRows(report, on_grid)
    for number, row in enumerate(grid if getattr(grid, "shape", True) else [grid]):
        row = row.tolist() if hasattr(row, "tolist") else row
        if isinstance(row, str):
            cell_rows.rows.append(row)
        elif isinstance(row, list | tuple):
            cell_rows.add_row(row)
        else:
            cure = "Give each row as a list or a string."
            report.fail("bad-grid", f"Row {number} is not a row of tiles.", cure)
    return cell_rows.rows
