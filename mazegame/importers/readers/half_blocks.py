"""A grid in `▀`, `▄` and `█`, where a character is two tiles, one above the other."""

from mazegame.core.grid import Position
from mazegame.importers.block import Block
from mazegame.importers.symbol_grid import SymbolGrid
from mazegame.levelfile.problems import Place, Report
from mazegame.levelfile.symbols import Legend

_HALVES = (str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █"))


def matches(lines: list[str], legend: Legend) -> bool:
    text = "".join(lines)
    return (
        ("▀" in text or "▄" in text) and not text.strip("▀▄█ ") and legend.keys().isdisjoint("▀▄")
    )


def read(block: Block, _: Legend, report: Report) -> SymbolGrid:
    indent, block = block.indent, block.without_gaps(report, block.width)
    report.limit_tiles(2 * len(block.lines) - 2, block.width - indent)
    rows = [line[indent:].rstrip().translate(half) for line in block.lines for half in _HALVES]
    first, end = int(not rows[0].strip()), len(rows) - (not rows[-1].strip())

    def locate(position: Position) -> Place:
        return block.place((position[0] + first) // 2, indent + position[1], position)

    return SymbolGrid("half blocks", rows[first:end], locate, True, can_be_marked=False)
