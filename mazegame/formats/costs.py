"""Reading a table of the cost of entering each tile, from a file or from memory."""

import reprlib
import struct
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import Any, cast

from mazegame.core.grid import Grid, Position
from mazegame.core.kernels.costs import check_costs
from mazegame.core.level import Level
from mazegame.formats.levelfile.grid import Block, Locator, on_grid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.parser import read_header
from mazegame.formats.problems import MOST_SHOWN, Report
from mazegame.formats.source import Source, read_bytes, read_lines
from mazegame.search.question import Costs


def load_costs(source: Source, level: Level) -> Costs:
    """Read a level's costs from a text table. Raises `LevelError`."""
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
    return _checked(_numbers(rows, level.grid, report, table.locate), level, report, table.locate)


def costs_from_memory(table: Any, level: Level) -> Costs:
    """Read a level's costs from an array, or from any rows of numbers. Raises `LevelError`."""
    report, grid = Report(), level.grid
    if hasattr(table, "shape"):
        import numpy  # The caller has it, or there would be no array.

        if hasattr(table, "filled"):  # A masked cell is a wall.
            table = numpy.where(table.mask, inf, table.data)
        table = numpy.asarray(table)
        if table.dtype.kind in "iuf" and table.shape == (grid.rows, grid.cols):
            numbers = numpy.require(table, float, ["C", "A"]).ravel()
            extremes = numbers.item(numbers.argmin()), numbers.item(numbers.argmax())
            return _checked(cast(Sequence[float], numbers.data), level, report, on_grid, extremes)
    return _checked(_numbers(table, grid, report, on_grid), level, report, on_grid)


def _numbers(rows: Iterable[Any], grid: Grid, report: Report, locate: Locator) -> Sequence[float]:
    """Return the cells of a table as floats, row after row."""
    numbers, packer = array("d"), struct.Struct(f"{grid.cols}d")
    cure = f"Give {grid.rows} rows of {grid.cols} numbers, like the maze."

    def items_of(table_or_row: Iterable[Any]) -> Iterator[Any]:
        try:
            return iter(table_or_row)
        except TypeError:
            report.fail("bad-costs", "The costs are not a table with rows and columns.", cure)

    def number_in(cell: Any, at: Position) -> float:
        try:
            return float(cell)
        except (TypeError, ValueError, OverflowError):
            if not grid.walls[grid.tile(at)]:  # Nobody enters a wall, so anything may stand there.
                _report_bad_cost(reprlib.repr(cell), at, report, locate)
            return 1

    for row, items in enumerate(items_of(rows)):
        cells = list(items_of(items))
        if len(cells) == grid.cols + 1 and isinstance(cells[-1], str) and not cells[-1].strip():
            cells.pop()  # The row ended in a separator.
        if len(cells) != grid.cols or row >= grid.rows:
            report.fail(
                "bad-costs",
                "The table of costs is not the same size as the maze.",
                cure,
                locate((row, 0)),
            )
        try:
            numbers.frombytes(packer.pack(*cells))
        except (struct.error, OverflowError):
            numbers.extend(number_in(cell, (row, col)) for col, cell in enumerate(cells))
    if (count := len(numbers) // grid.cols) < grid.rows:
        report.add("bad-costs", f"The costs end after {count} of the rows.", cure)
    return numbers


def _checked(
    numbers: Sequence[float],
    level: Level,
    report: Report,
    locate: Locator,
    extremes: tuple[float, float] | None = None,
) -> Costs:
    """Return the numbers as `Costs`, or raise `LevelError` if an open tile has a bad one."""
    grid = level.grid
    walls, lowest, highest, faults = check_costs(
        numbers, grid.walls, grid.stride, MOST_SHOWN, extremes
    )
    for index in faults:
        _report_bad_cost(f"{numbers[index]:g}", divmod(index, grid.cols), report, locate)
    if walls and walls[level.start_tile]:
        message = "The start has a cost of infinity, which makes it a wall."
        report.add("bad-costs", message, "Give it a finite cost.", locate(level.start))
    if report:
        raise report.error()
    return Costs(replace(grid, walls=walls) if walls else grid, numbers, lowest, highest)


def _report_bad_cost(cost: str, at: Position, report: Report, locate: Locator) -> None:
    message = f"The cost {cost} is not a positive number below 1e300."
    cure = "Give every open tile a cost above 0, or inf to make it a wall."
    report.add("bad-costs", message, cure, locate(at))
    report.stop_if_full()
