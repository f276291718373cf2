"""Finding the rows of a maze among the other lines of a text.

The lines that most resemble each other give the pattern of a row. The maze then grows both ways
from one of them. A doubtful line is kept, so that a row with a slip in it becomes an error and is
never passed over.
"""

from collections.abc import Iterable
from itertools import islice

from mazegame.importers.block import Block
from mazegame.importers.finding.rows import RowPattern, Setting
from mazegame.importers.finding.typical import typical_row
from mazegame.importers.symbol_grid import counts_up
from mazegame.levelfile.problems import Report
from mazegame.levelfile.symbols import Legend

_REACH = 60
"""A maze that goes on for this many lines at both ends of a file is taken to fill its middle."""


def find_rows(block: Block, legend: Legend, report: Report) -> range:
    lines = block.lines
    pattern, seed = typical_row(lines, legend) or report.fail_empty()
    first = last = seed
    if len(lines) > 4 * _REACH and all(map(pattern.is_sure, (lines[_REACH], lines[-_REACH]))):
        first, last = _REACH, len(lines) - _REACH
    # In a double-spaced file, one empty line parts nothing.
    beside = "".join(lines[max(seed - 1, 0) : seed] + lines[seed + 1 : seed + 2])
    spacing = 1 if beside.strip() else 2
    first = _edge(lines, pattern, first, -1, spacing)
    last = _edge(lines, pattern, last, 1, spacing)
    for outside in (range(first), range(last + 1, len(lines))):
        if (other := _other_maze(lines, outside, pattern)) is not None:
            block.refuse_two_mazes(first, other, report)
    return range(first, last + 1)


def _edge(lines: list[str], pattern: RowPattern, edge: int, step: int, spacing: int) -> int:
    """The last row of the maze in one direction."""
    blanks, filled = 0, edge
    for at in range(edge + step, len(lines) if step > 0 else -1, step):
        if not lines[at].strip():
            blanks += 1
            continue
        beyond = at + step * spacing
        setting = Setting(
            apart=blanks >= spacing,
            below=step > 0,
            inner=lines[filled],
            outer=lines[beyond] if 0 <= beyond < len(lines) else "",
        )
        if not pattern.is_row(lines[at], setting):
            return filled  # A table's empty rows beside its title go with the title.
        edge, blanks = at, 0
        filled = edge if lines[edge].strip(' ,;"') else filled
    return edge


def _other_maze(lines: list[str], outside: Iterable[int], pattern: RowPattern) -> int | None:
    """Where there are rows that would be lost: two together, or one that is just like ours."""
    run: list[int] = []
    for at in islice((at for at in outside if lines[at].strip()), 100 * _REACH):
        is_row = pattern.resembles(lines[at]) and not counts_up(lines[at].split(None, 9)[:9], 4)
        run = [*run[-2:], at] if is_row else []
        varied = [n for n in run if not pattern.is_uniform(lines[n])]
        if varied and (len(run) > 2 or pattern.is_sure(lines[varied[-1]])):
            return run[0]
    return None
