"""A table's heading row and index column, which only count its other cells."""

from collections.abc import Iterable
from itertools import dropwhile, islice

from mazegame.importers.symbol_grid import counts_up, symbol_for

_MARKS = {"2": "start", "S": "start", "A": "start", "3": "exit", "E": "exit", "B": "exit"}


def labels_of(table: Iterable[list[str]]) -> tuple[int, int]:
    """How many rows end with the heading, and how many columns with the index; 0 for none."""
    filled = dropwhile(lambda row: not "".join(row[1]).strip(), enumerate(table))
    numbered = list(islice(filled, 5))
    if len(numbered) < 2:
        return 0, 0
    top, rows = numbered[0][0], [_texts(row) for _, row in numbered]
    left = min(next(n for n, cell in enumerate(row) if cell) for row in rows if row)
    heading, index = _labels([row[left:] for row in rows])
    if index:  # It must count all the way down.
        body = islice(table, top + heading, None)
        index = counts_up([cell for row in body for cell in _texts(row[left : left + 1])], 2)
    return heading * (top + 1), index * (left + 1)


def _texts(row: list[str]) -> list[str]:
    """Without the empty cells at the end, and with 1.0 as 1."""
    cells = [cell.strip() for cell in row[:300]]
    while cells and not cells[-1]:
        cells.pop()
    return [
        cell if len(cell) < 3 else symbol_for(cell) or cell.removesuffix(".0") for cell in cells
    ]


def _labels(rows: list[list[str]]) -> tuple[bool, bool]:
    first, *rest = rows
    column = [row[0] if row else "" for row in rest]
    if len(first[0]) != 1 and counts_up(first[1:], 2) and counts_up(column, 2):
        return True, True
    if counts_up(first) and not _are_tiles(first, rest):
        return True, len(first) < len(rest[0]) and counts_up(column, 2)
    column = [first[0], *column]
    return False, counts_up(column) and not _are_tiles(column, [row[1:] for row in rows])


def _are_tiles(cells: list[str], others: list[list[str]]) -> bool:
    """0, 1, 2 is also floor, wall and start, as it must be in a maze that has no other start."""
    marks = {_MARKS.get(cell.upper()) for row in others for cell in row}
    has_exit = "exit" in marks or "3" in cells
    return len(cells) == 3 and "2" in cells and has_exit and "start" not in marks
