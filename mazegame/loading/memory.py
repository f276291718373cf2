"""Reading a grid that is already in memory: lists, strings or a NumPy array."""

from collections.abc import Sequence
from typing import Any, Protocol

from mazegame.core.grid import WALL, framed
from mazegame.core.kinds import Kind
from mazegame.core.level import Level
from mazegame.importers.symbol_grid import CellReader, SymbolGrid, on_grid
from mazegame.levelfile.assembly import Origin, assemble
from mazegame.levelfile.header import Options
from mazegame.levelfile.problems import Report
from mazegame.loading import Reading


class Array(Protocol):
    """A NumPy array, described without importing NumPy."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    def tolist(self) -> Any: ...


GridLike = Sequence[Sequence[object]] | Array

_MATRIX_ROLES = bytes(range(Kind.DOOR))


def from_memory(grid: GridLike, options: Options) -> Level:
    reading = Reading(options)
    reading.header.override(options)
    report = reading.report
    is_array = hasattr(grid, "shape")
    if not is_array and not isinstance(grid, list | tuple):
        cure = "Give a list of lists, a list of strings or an array; load() reads files."
        report.fail("bad-grid", f"A {type(grid).__name__} is not a grid.", cure)
    if not reading.legend:
        matrix = _array_cells(grid, report) if is_array else _list_cells(grid, report)
        if matrix:
            return assemble(*matrix, reading.header, options, report, Origin(digits=True))
    reading.grid = SymbolGrid("list", _symbol_rows(grid, report))
    fours = sum(row.count("4") for row in reading.grid.rows)
    if fours > 1 and not reading.legend and not any("3" in row for row in reading.grid.rows):
        # As in the array of a doors level.
        reading.grid = reading.grid._replace(dialect={str(role.value): role for role in Kind})
    return reading.level()


def _list_cells(rows: Any, report: Report) -> tuple[bytearray, int] | None:
    """The quick way, for even rows of the integers 0 to 3, which are their own roles."""
    if not set(map(type, rows)) <= {list, tuple} or len(widths := set(map(len, rows))) != 1:
        return None
    cols = widths.pop()
    report.limit_tiles(len(rows), cols)
    try:
        cells = framed(map(bytearray, rows), cols)
    except (TypeError, ValueError):
        return None
    return (cells, cols) if cols and not cells.translate(None, _MATRIX_ROLES) else None


def _array_cells(array: Any, report: Report) -> tuple[bytearray, int] | None:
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
    # Seen as unsigned, a negative number is a huge one, so one pass checks both ends.
    unsigned = array.view(array.dtype.str.replace("i", "u"))
    if not unsigned.max() < Kind.DOOR or (kind == "f" and array.min() < 0):
        return None
    cells = bytearray([WALL]) * ((rows + 2) * (cols + 2))
    inside = numpy.frombuffer(cells, "u1").reshape(rows + 2, cols + 2)[1:-1, 1:-1]
    inside[:] = array
    return (cells, cols) if kind != "f" or (inside == array).all() else None


def _symbol_rows(grid: Any, report: Report) -> list[str]:
    reader = CellReader(report, on_grid)
    for number, row in enumerate(grid if getattr(grid, "shape", True) else [grid]):
        row = row.tolist() if hasattr(row, "tolist") else row
        if isinstance(row, str):
            reader.rows.append(row)
        elif isinstance(row, list | tuple):
            reader.add_row(row)
        else:
            cure = "Give each row as a list or a string."
            report.fail("bad-grid", f"Row {number} is not a row of tiles.", cure)
    return reader.rows
