"""Which lines of a text are the maze, and which reader they are for."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mazegame.importers.block import Block
from mazegame.importers.readers import margins, movingai, table, text_grid
from mazegame.importers.readers.pitch import is_sparse
from mazegame.importers.symbol_grid import SymbolGrid
from mazegame.levelfile.problems import Report
from mazegame.levelfile.symbols import Legend

Reader = Callable[[Block, Legend, Report], SymbolGrid]


class Choice(NamedTuple):
    rows: range
    read: Callable[[], SymbolGrid]
    beside: str = ""
    """Other text on the maze's own first and last lines."""


_GLANCE = 60
"""Forms with a look of their own show it within so many lines."""
_CELL_LINE = r'(?m)\n[ \t]*+(?:"?\(\d|\d++\s++\d++(?:[ \t]++[01]){4} *$|[89A-Fa-f][\dA-Fa-f]+ *$)'


def choose_reader(block: Block, legend: Legend, report: Report) -> Choice:
    """Most readers are imported only for a text that may need them, to start sooner."""
    head = "\n".join([line[:400] for line in block.lines[:_GLANCE]])
    if "type" in head.lower() and (rows := movingai.find(block.lines[:_GLANCE], len(block.lines))):
        return Choice(rows, partial(movingai.read_map, block.part(rows), report))
    if not legend and _may_be_cells(head):
        from mazegame.importers.readers import hex_cells, mms, pyamaze

        for form in (pyamaze, mms, hex_cells):
            if rows := form.find(block.lines):
                return Choice(rows, partial(form.read, block.part(rows), report))
    glimpse = head + block.lines[len(block.lines) // 2][:400]
    if "\\n" in head:
        margins.refuse_one_string(block, report)
    if any(sign in glimpse for sign in ("(", '["', "['", "- [")):
        block = margins.without_wrappers(block)
    if any(bracket in glimpse and bracket not in legend for bracket in "[({"):
        from mazegame.importers.readers import lists, matlab

        if found := lists.find(block, legend, report):
            return Choice(found[0], partial(_read_list, found[1], legend, report), found[2])
        if rows := matlab.find(block.lines):
            return Choice(rows, partial(matlab.read, block.part(rows), report))
    rows = range(len(block.lines))
    if not _is_all_maze(block.lines):
        from mazegame.importers.finding import find_rows

        rows = find_rows(block, legend, report)
    return Choice(rows, partial(_read_rows, block.part(rows), legend, report))


def _may_be_cells(head: str) -> bool:
    """Hex cells have a digit above 3, and lines of cells a bracket or six numbers."""
    has_signs = any(map(head.__contains__, "(456789CDcd")) or "0 1" in head or "0\t1" in head
    return "cell" in head or (has_signs and bool(re.search(_CELL_LINE, "\n" + head)))


def _is_all_maze(lines: list[str]) -> bool:
    """The quick way: even lines, and nothing in the outer ones that the inner ones lack."""
    if len(lines) < 3 or len(set(map(len, lines))) > 1:
        return False
    inner = "".join(line[:400] for line in lines[(len(lines) - 3) // 2 :][1:3][: len(lines) - 2])
    return set(lines[0][:400] + lines[-1][:400]) <= {*inner, *"SE#"}


def _read_rows(block: Block, legend: Legend, report: Report) -> SymbolGrid:
    block, notes = margins.without_margins(block, legend)
    margins.refuse_text_beside(block, report)
    grid = _reader_for(block.lines, legend)(block, legend, report)
    return grid._replace(notes=(*notes, *grid.notes))


def _read_list(block: Block, legend: Legend, report: Report) -> SymbolGrid:
    """Strings may be the lines of any form of text. A plain grid's are taken untrimmed."""
    from mazegame.importers.readers import lists

    grid, lines = lists.read_list(block, report)
    rows = grid.rows
    if not lines or len(rows) < 3 or len(rows[0]) < 7:
        return grid
    if is_sparse(rows) or not all(map(str.strip, rows)):
        return grid
    read = _reader_of_text(rows[:_GLANCE] + rows[_GLANCE:][-1:], legend)
    if read is text_grid.read and len(rows) > _GLANCE:  # Do not read a large grid twice.
        top = lines.part(range(_GLANCE))
        if read(top, legend, report).form == text_grid.FORM:
            return grid
    text = read(lines, legend, report)
    return grid if text.form == text_grid.FORM else text._replace(form=f"{text.form} in a list")


def _reader_for(lines: list[str], legend: Legend) -> Reader:
    if (first := lines[0].lstrip())[:1] in "[({" and first[:1] not in legend and first[:2] != "[]":
        return _read_list
    return _reader_of_text(lines, legend)


def _reader_of_text(lines: list[str], legend: Legend) -> Reader:
    top = "".join(line[:400] for line in lines[:5])
    if "|" in top or "+-" in top or not top.isascii():
        from mazegame.importers.readers import box_drawing, drawing, frame, half_blocks, underscores

        for form in (half_blocks, frame, underscores, box_drawing, drawing):
            if form.matches(lines, legend):
                return form.read  # type: ignore[no-any-return]
    if separator := table.separator_of(lines, legend):
        return partial(table.read_table, separator=separator)
    return text_grid.read
