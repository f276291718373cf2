"""Files with a line for each cell."""

import re

from mazegame.formats.block import Block
from mazegame.formats.problems import Place, Report


def span_of(pattern: re.Pattern[str], lines: list[str]) -> range:
    """From the first line that matches to the last."""
    first = next((n for n, line in enumerate(lines) if pattern.fullmatch(line)), None)
    if first is None:
        return range(0)
    last = next(n for n in reversed(range(len(lines))) if pattern.fullmatch(lines[n]))
    return range(first, last + 1)


def numbers_on(
    block: Block, pattern: re.Pattern[str], shape: str, report: Report
) -> list[tuple[list[int], Place]]:
    """The groups of the pattern on each line that is not blank."""
    report.limit_tiles(2, len(block.lines))
    cells = []
    for row, line in enumerate(block.lines):
        if match := pattern.fullmatch(line):
            cells.append(([*map(int, match.groups())], block.place(row, 0)))
        elif line.strip():
            cure = f"Write it like {shape}"
            report.fail("bad-cells", "This line is not a cell.", cure, block.place(row, 0))
    return cells
