"""A table of the cost of entering each tile."""

import math
import reprlib
from array import array
from collections.abc import Iterable, Sequence
from typing import Any, cast

from mazegame.core.grid import Grid
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import Locator, on_grid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.parser import read_header
from mazegame.formats.problems import Report
from mazegame.formats.source import Source, read_bytes
from mazegame.formats.wrapping import read_lines

# Small enough that the longest possible route still adds up to a finite number.
_DEAREST = 1e300


def load_costs(source: Source, grid: Grid) -> Sequence[float]:
    from mazegame.formats.importers.forms.table import (  # Slow to import.
        SPACES,
        TextTable,
        separator_of,
    )

    report = Report()
    lines = read_lines(read_bytes(source), report)
    body = read_header(Block(lines, range(1, len(lines) + 1)), Header(report))
    if not body.lines:
        report.fail_empty()
    separator = separator_of(body.lines, {}) or SPACES
    table = TextTable(body, separator, report)
    rows = ([cell.replace(",", ".") for cell in row] if separator == ";" else row for row in table)
    return _laid_out(rows, grid, report, table.locate)


def costs_from_memory(rows: Iterable[Iterable[Any]], grid: Grid) -> Sequence[float]:
    quick = _array_costs(rows, grid) if hasattr(rows, "shape") else None
    return quick or _laid_out(map(list, rows), grid, Report(), on_grid)


def _array_costs(table: Any, grid: Grid) -> Sequence[float] | None:
    """The quick way, for an array with no fault to report."""
    import numpy  # The caller has it, or there would be no array.

    if type(table) is not numpy.ndarray or table.dtype.kind not in "iuf":
        return None
    if table.shape != (grid.rows, grid.cols):
        return None
    costs, is_wall = numpy.zeros(len(grid.walls)), numpy.frombuffer(grid.walls, bool)
    costs.reshape(-1, grid.stride)[1:-1, 1:-1] = table
    if not (((costs > 0) & (costs < _DEAREST)) | is_wall).all():
        return None
    numpy.putmask(costs, is_wall, math.inf)
    return cast(Sequence[float], costs.data)


def _laid_out(
    rows: Iterable[list[Any]], grid: Grid, report: Report, locate: Locator
) -> Sequence[float]:
    costs = array("d", [math.inf]) * len(grid.walls)
    shape = f"Give {grid.rows} rows of {grid.cols} numbers, like the maze."
    row = -1
    for row, cells in enumerate(rows):
        if len(cells) == grid.cols + 1 and isinstance(cells[-1], str) and not cells[-1].strip():
            cells.pop()
        if len(cells) != grid.cols or row >= grid.rows:
            report.fail("bad-costs", "This row does not fit the maze.", shape, locate((row, 0)))
        first = grid.tile((row, 0))
        for tile, cell in enumerate(cells, first):
            if grid.walls[tile]:
                continue  # Nobody enters a wall, so people write anything there.
            try:
                costs[tile] = cost = float(cell)
            except (TypeError, ValueError, OverflowError):
                cost = math.nan
            if not 0 < cost < _DEAREST:
                message = f"The cost {reprlib.repr(cell)} is not a positive number."
                cure = "Give every open tile a cost above 0."
                report.add("bad-costs", message, cure, locate((row, tile - first)))
                report.stop_if_full()
    if row + 1 < grid.rows:
        report.add("bad-costs", f"The costs end after {row + 1} of the rows.", shape)
    if report:
        raise report.error()
    return costs
