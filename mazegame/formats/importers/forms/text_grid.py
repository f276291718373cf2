"""A text grid: one character a tile, spaced out or not, or several characters a tile."""

from itertools import islice
from typing import NoReturn
from unicodedata import east_asian_width

from mazegame.core.grid import MAX_TILES, Position
from mazegame.core.kinds import Kind
from mazegame.formats.importers.dialects import USUAL
from mazegame.formats.importers.forms.form import Layout
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import Locator, SymbolGrid, read_grid, traced
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend, symbols_in
from mazegame.formats.problems import Place, Report

_WIDE_SPACE = "\u3000"
_HALVES = (str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █"))
WIDTHS = {4: "four", 3: "three", 2: "two"}
"""How often a tile may be written. The widest is first, since what fits four fits two."""


def _read(block: Block, header: Header) -> SymbolGrid:
    legend, report = header.legend, header.report
    if len(text := "".join(block.lines)) > MAX_TILES:  # In any layout, a tile is two at most.
        report.limit_tiles(1, (len(text) - text.count(" ") - text.count("\t")) // 2)
    is_even = _WIDE_SPACE in text and " " not in text  # Every character is as wide as the next.
    if is_even:
        block = Block([line.replace(_WIDE_SPACE, " ") for line in block.lines], block.numbers)
    meanings = {**USUAL, **legend}
    grid = read_grid(block, meanings, report)
    rows, is_level_file = grid.rows, header.is_in_file
    # In a level file, blanks part the tiles only where the floor has another symbol.
    floors = {s for s, role in meanings.items() if role == Kind.OPEN}
    floors = {s for s in floors if s in text or s.lower() in text}
    may_be_spaced = (is_even or " " in text) and (not is_level_file or floors - {" "})
    if may_be_spaced and (pitch := _spacing(rows, grid.locate, report)) > 1:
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
    locate = traced(grid.locate, lambda row, col: (row, col * pitch))
    return grid._replace(form=form, rows=rows, locate=locate)


def _as_wide_as_shown(rows: list[str], text: str) -> list[str]:
    """An emoji fills two columns, so two spaces beside it are one tile."""
    symbols = symbols_in(text) if "  " in text else ()
    wide = {ord(s): s * 2 for s in symbols if east_asian_width(s) in "WF"}
    return [row.translate(wide) for row in rows] if wide else rows


def _are_half_blocks(lines: list[str], legend: Legend) -> bool:
    text = "" if lines[0].isascii() else "".join(lines)
    has_halves = "▀" in text or "▄" in text
    return has_halves and not text.strip("▀▄█ ") and legend.keys().isdisjoint("▀▄")


def _read_half_blocks(block: Block, header: Header) -> SymbolGrid:
    """In `▀`, `▄` and `█`, a character is two tiles, one above the other."""
    report = header.report
    indent, block = block.indent, block.without_gaps(report, block.width)
    report.limit_tiles(2 * len(block.lines) - 2, block.width - indent)
    rows = [line[indent:].rstrip().translate(half) for line in block.lines for half in _HALVES]
    first, end = 0 if rows[0].strip() else 1, None if rows[-1].strip() else -1

    def locate(position: Position) -> Place:
        return block.place((position[0] + first) // 2, indent + position[1], position)

    return SymbolGrid("half blocks", rows[first:end], locate, True, can_be_marked=False)


LAYOUT = Layout(lambda *_: True, _read)
HALF_BLOCKS = Layout(_are_half_blocks, _read_half_blocks)


def _spacing(rows: list[str], locate: Locator, report: Report) -> int:
    """The columns that a tile takes, where all but the first of them are always blank."""
    if len(rows) == 1:
        tiles, between = rows[0][::2], rows[0][1::2]
        has_floor = "." in tiles or "-" in tiles
        return 2 if has_floor and " " not in tiles and not between.strip() else 1
    for pitch in range(8, 2, -1) if len(rows) > 3 else ():
        if is_spaced_by(rows, pitch) and max(len(row.split()) for row in rows) > 3:
            return pitch
    misfits = list(islice((n for n, row in enumerate(rows) if row[1::2].strip()), 2))
    if not misfits and max(map(len, rows)) > 2:
        return 2
    outer = rows[-1] if misfits == [0] else rows[0]
    if len(misfits) == 1 and len(rows) > 4 and outer[::2].count(outer[:1].strip() or "#") > 3:
        _refuse_misfit(misfits[0], 2, locate, report)
    return 1


def is_sparse(rows: list[str]) -> bool:
    """Whether there are so few symbols that they may stand in every second column by chance."""
    return sum(len(row) - row.count(" ") for row in rows[:400]) < 8


def is_spaced_by(rows: list[str], pitch: int, first: int = 0) -> bool:
    return not any(row[n::pitch].strip() for row in rows for n in range(pitch) if n != first)


def merged(
    rows: list[str], width: int, legend: Legend, locate: Locator, report: Report
) -> list[str] | None:
    """The rows at one character a tile, if walls come `width` together throughout."""
    if len(rows) < 3 or len(rows[0]) < (6 if width == 2 else 5 * width):
        return None
    if rows[1][:2] == rows[2][:2] in ("# ", "#.", "10"):
        return None
    roles = {**USUAL, "%": Kind.WALL, **legend}
    walls = {case(s) for s in roles if roles[s] == Kind.WALL for case in (str.upper, str.lower)}
    floors = {symbol for symbol, role in roles.items() if role == Kind.OPEN}
    narrow: list[str] = []
    misfits: list[int] = []
    for number, row in enumerate(rows):
        if (tiles := _tiles_of_groups(row, width, walls, floors)) is None:
            if misfits:
                return None
            misfits.append(number)
        else:
            narrow.append(tiles)
    is_walled = 4 * sum(row[:1] in walls for row in narrow) > 3 * len(narrow)
    kinds = len(set(narrow))
    if misfits and is_walled and kinds > 3 and len(rows[0]) > 12:
        _refuse_misfit(misfits[0], width, locate, report)
    if is_walled:
        is_maze = kinds > (1 if width == 2 else 3)
    else:
        is_maze = kinds > 4 and not walls.isdisjoint("".join(narrow))
    return narrow if is_maze and not misfits and not _is_enlarged(rows, walls) else None


def _is_enlarged(rows: list[str], walls: set[str]) -> bool:
    """A grid whose rows repeat too has wide corridors, and square tiles already."""

    def are_alike(one: str, other: str) -> bool:
        return one == other or [s in walls for s in one] == [s in walls for s in other]

    return any(
        all(are_alike(rows[n - n % height], row) for n, row in enumerate(rows)) for height in (2, 3)
    )


def _tiles_of_groups(row: str, width: int, walls: set[str], floors: set[str]) -> str | None:
    """A group is all walls, or else floor with one other symbol at most."""
    first = row[::width]
    columns = [row[n::width].ljust(len(first)) for n in range(width)]
    if columns.count(first) == width:
        return first
    tiles = {}
    for group in set(zip(*columns, strict=True)):
        marks = set(group) - floors
        if not walls.issuperset(group) and (len(marks) > 1 or marks & walls):
            return None
        tiles[group] = next((s for s in group if s in marks), max(group))
    return "".join(map(tiles.__getitem__, zip(*columns, strict=True)))


def _refuse_misfit(row: int, width: int, locate: Locator, report: Report) -> NoReturn:
    message = f"In all rows but this one, a tile takes {WIDTHS[width]} columns."
    report.fail("uneven-row", message, "Line it up with the others.", locate((row, 0)))
