"""A text grid: one character a tile, spaced out or not, or several characters a tile."""

from unicodedata import east_asian_width

from mazegame.core.grid import MAX_TILES, Position
from mazegame.core.kinds import Kind
from mazegame.importers.dialects import USUAL
from mazegame.importers.forms.form import Context, Layout
from mazegame.importers.forms.pitch import WIDTHS, is_sparse, merged, spacing
from mazegame.levelfile.block import Block
from mazegame.levelfile.grid import SymbolGrid, read_grid
from mazegame.levelfile.problems import Place
from mazegame.levelfile.symbols import Legend, symbols_in

_WIDE_SPACE = "\u3000"
_HALVES = (str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █"))


def _read(block: Block, context: Context) -> SymbolGrid:
    legend, report = context.legend, context.report
    if len(text := "".join(block.lines)) > MAX_TILES:  # In any layout, a tile is two at most.
        report.limit_tiles(1, (len(text) - text.count(" ") - text.count("\t")) // 2)
    is_even = _WIDE_SPACE in text and " " not in text  # Every character is as wide as the next.
    if is_even:
        block = Block([line.replace(_WIDE_SPACE, " ") for line in block.lines], block.numbers)
    meanings = {**USUAL, **legend}
    grid = read_grid(block, meanings, report)
    rows, is_level_file = grid.rows, context.header.is_in_file
    # In a level file, blanks part the tiles only where the floor has another symbol.
    floors = {s for s in symbols_in(text) if meanings.get(s.upper()) == Kind.OPEN}
    may_be_spaced = (is_even or " " in text) and (not is_level_file or floors - {" "})
    if may_be_spaced and (pitch := spacing(rows, grid.locate, report)) > 1:
        rows = [row[::pitch] for row in rows]
        blank_floor = any(" " in row for row in rows)
        if blank_floor and len(rows) > 1 and is_sparse(rows):
            message = "The spaces may all be floor, or every second one may only part the tiles."
            report.fail("bad-cell", message, "Write the floor with dots.", grid.locate((0, 0)))
        return _at_pitch(grid, "table", rows, pitch)._replace(blank_floor=blank_floor)
    shown = rows if is_even or text.isascii() else _as_wide_as_shown(rows, text)
    if shown is rows and (is_level_file or ("." in floors and not grid.blank_floor)):
        return grid  # It means what it shows, even if its walls fall in pairs.
    for width, word in WIDTHS.items():
        if tiles := merged(shown, width, legend, grid.locate, report):
            return _at_pitch(grid, f"text grid with {word} characters a tile", tiles, width)
    return grid


def _at_pitch(grid: SymbolGrid, form: str, rows: list[str], pitch: int) -> SymbolGrid:
    def locate(at: Position) -> Place:
        return grid.locate((at[0], at[1] * pitch))._replace(position=at)

    return grid._replace(form=form, rows=rows, locate=locate)


def _as_wide_as_shown(rows: list[str], text: str) -> list[str]:
    """An emoji fills two columns, so two spaces beside it are one tile."""
    wide = {ord(s): s * 2 for s in symbols_in(text) if east_asian_width(s) in "WF"}
    return [row.translate(wide) for row in rows] if wide and "  " in text else rows


def _are_half_blocks(lines: list[str], legend: Legend) -> bool:
    text = "" if lines[0].isascii() else "".join(lines)
    has_halves = "▀" in text or "▄" in text
    return has_halves and not text.strip("▀▄█ ") and legend.keys().isdisjoint("▀▄")


def _read_half_blocks(block: Block, context: Context) -> SymbolGrid:
    """In `▀`, `▄` and `█`, a character is two tiles, one above the other."""
    report = context.report
    indent, block = block.indent, block.without_gaps(report, block.width)
    report.limit_tiles(2 * len(block.lines) - 2, block.width - indent)
    rows = [line[indent:].rstrip().translate(half) for line in block.lines for half in _HALVES]
    first, end = 0 if rows[0].strip() else 1, None if rows[-1].strip() else -1

    def locate(position: Position) -> Place:
        return block.place((position[0] + first) // 2, indent + position[1], position)

    return SymbolGrid("half blocks", rows[first:end], locate, True, can_be_marked=False)


LAYOUT = Layout(lambda *_: True, _read)
HALF_BLOCKS = Layout(_are_half_blocks, _read_half_blocks)
