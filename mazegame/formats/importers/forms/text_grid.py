"""Read grids of characters: plain, spaced out, with wide tiles, in half blocks, or in a frame.

    #####    # # # # #    ██████████    +---+
    #S.E#    # S . E #    ██S   E ██    |S E|

The pitch is the number of characters from one tile to the next. The main work here is to tell a
pitch above 1 from a plain grid that only happens to look regular.

A `.map` file of the Moving AI pathfinding benchmarks is such a grid too, in symbols of its own. It
begins with the four lines `type octile`, `height N`, `width N` and `map`.
"""

import re
from collections.abc import Callable
from itertools import islice
from typing import NoReturn
from unicodedata import east_asian_width

from mazegame.core.grid import MAX_TILES
from mazegame.core.kinds import Kind
from mazegame.formats.importers.cell_rows import FEWEST_ALIKE, NEARLY_ALL
from mazegame.formats.importers.dialects import USUAL
from mazegame.formats.importers.forms import drawings, table
from mazegame.formats.levelfile.grid import GLANCE_LINES, Block, Locator, SymbolGrid, read_grid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend, symbols_in
from mazegame.formats.problems import Report

_FEWEST_SYMBOLS = 8
"""In a grid with fewer symbols than this, chance may put them all in every second column."""
_FEWEST_FRAMED_SYMBOLS = 10
"""With fewer symbols than this inside a frame, chance may space them evenly over a blank floor."""
_WIDEST_SPACING = 8
"""In a grid that is spaced out with blanks, tiles are at most this many characters apart."""
_SURE_ROWS = 4
"""It takes this many rows, or tiles in a row, that fit a wide spacing to rule out chance."""
_FEWEST_WIDE_TILES = {4: 5, 3: 5, 2: 3}
"""For each width of tile in characters, how many tiles a row needs before that width is tried."""
_SHORTEST_MISFIT = 13
"""One row that does not line up is an error only if the rows have at least this many characters."""
_WIDE_SPACE = "\u3000"
_UPPER_AND_LOWER_HALF = (str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █"))
_TILE_WIDTHS = {4: "four", 3: "three", 2: "two"}
"""The widths that a tile may have, in characters, each with its word for a message.

The widest is tried first, because a grid that fits a width of four also fits two.
"""
_FRAME_EDGE = re.compile(r"[-+]?[ \w]{0,3}-[- \w]*+\+?")
Reader = Callable[[Block, Header], SymbolGrid]

_MAP_SYMBOLS: Legend = dict.fromkeys(".GS", Kind.OPEN) | dict.fromkeys("@OTW", Kind.WALL)
_MAP_HEADER_LINES = 4
_TYPE = r"(?i)\s*+type\s++[a-z-]++\s*+"
_SIZE = r"(?i)\s*+(height|width)\s++([0-9]{1,30})\s*+"


def read_text_grid(block: Block, header: Header) -> SymbolGrid:
    """Return the tiles of a grid of characters, however many characters each tile takes."""
    legend, report = header.legend, header.report
    if len(text := "".join(block.lines)) > MAX_TILES:  # Refuse a vast grid before any work.
        report.limit_tiles(1, (len(text) - text.count(" ") - text.count("\t")) // 2)
    is_all_wide = _WIDE_SPACE in text and " " not in text  # Chinese text has only wide spaces.
    if is_all_wide:
        block = Block([line.replace(_WIDE_SPACE, " ") for line in block.lines], block.numbers)
    meanings = {**USUAL, **legend}
    grid = read_grid(block, meanings, report)
    rows, is_level_file = grid.rows, header.is_in_file
    # In a level file, blanks can be separators only if the floor has a symbol of its own.
    floors = {s for s, role in meanings.items() if role == Kind.OPEN}
    floors = {s for s in floors if s in text or s.lower() in text}
    may_be_spaced = (is_all_wide or " " in text) and (not is_level_file or floors - {" "})
    if may_be_spaced and (pitch := _spacing(rows, grid.locate, report)) > 1:
        rows = [row[::pitch] for row in rows]
        blank_floor = any(" " in row for row in rows)
        if blank_floor and len(rows) > 1 and is_sparse(rows):
            message = "The spaces in this grid may be floor, or may only separate its tiles."
            report.fail("bad-cell", message, "Write the floor with dots.", grid.locate((0, 0)))
        return grid.at_pitch("table", rows, pitch)._replace(blank_floor=blank_floor)
    shown = rows if is_all_wide or text.isascii() else _as_wide_as_shown(rows, text)
    if shown is rows and (is_level_file or ("." in floors and not grid.blank_floor)):
        return grid  # A level file or a floor of dots is read as written, even if walls pair up.
    for width, word in _TILE_WIDTHS.items():
        if tiles := _narrowed(shown, width, legend, grid.locate, report):
            return grid.at_pitch(f"text grid with {word} characters a tile", tiles, width)
    return grid


def _as_wide_as_shown(rows: list[str], text: str) -> list[str]:
    """Return the rows with each wide character doubled, as it fills two columns on screen.

    In a grid of emoji, two blanks are then one tile, as an emoji is.
    """
    symbols = symbols_in(text) if "  " in text else ()
    wide = {ord(s): s * 2 for s in symbols if east_asian_width(s) in "WF"}
    return [row.translate(wide) for row in rows] if wide else rows


def _is_half_blocks(lines: list[str], legend: Legend) -> bool:
    text = "" if lines[0].isascii() else "".join(lines)
    has_halves = "▀" in text or "▄" in text
    return has_halves and not text.strip("▀▄█ ") and legend.keys().isdisjoint("▀▄")


def _read_half_blocks(block: Block, header: Header) -> SymbolGrid:
    """Return the tiles of a grid in `▀`, `▄` and `█`, where a character is two tiles high."""
    report = header.report
    indent, block = block.indent, block.without_empty_lines(report, block.width)
    report.limit_tiles(2 * len(block.lines) - 2, block.width - indent)
    rows = [line.translate(half) for line in block.bare_rows() for half in _UPPER_AND_LOWER_HALF]
    first, end = 0 if rows[0].strip() else 1, None if rows[-1].strip() else -1
    locate = block.locator(lambda row, col: ((row + first) // 2, indent + col))
    return SymbolGrid("half blocks", rows[first:end], locate, True, can_hold_endpoints=False)


def _spacing(rows: list[str], locate: Locator, report: Report) -> int:
    """Return how many characters apart the tiles are if blanks separate them, and else 1.

    Raises `LevelError` if all the rows but one are spaced out.
    """
    if len(rows) == 1:
        tiles, between = rows[0][::2], rows[0][1::2]
        has_floor = "." in tiles or "-" in tiles
        return 2 if has_floor and " " not in tiles and not between.strip() else 1
    for pitch in range(_WIDEST_SPACING, 2, -1) if len(rows) >= _SURE_ROWS else ():
        if _is_spaced_by(rows, pitch) and max(len(row.split()) for row in rows) >= _SURE_ROWS:
            return pitch
    misfits = list(islice((n for n, row in enumerate(rows) if row[1::2].strip()), 2))
    if not misfits and max(map(len, rows)) > 2:
        return 2
    outer = rows[-1] if misfits == [0] else rows[0]
    is_walled = outer[::2].count(outer[:1].strip() or "#") >= _SURE_ROWS
    if len(misfits) == 1 and len(rows) > _SURE_ROWS and is_walled:
        _refuse_misfit(misfits[0], 2, locate, report)
    return 1


def is_sparse(rows: list[str]) -> bool:
    """Return whether a grid has too few symbols to show if blanks are floor or separators."""
    return sum(len(row) - row.count(" ") for row in rows) < _FEWEST_SYMBOLS


def _is_spaced_by(rows: list[str], pitch: int, first: int = 0) -> bool:
    """Return whether only every `pitch`th column, starting from `first`, has anything in it."""
    return not any(row[n::pitch].strip() for row in rows for n in range(pitch) if n != first)


def _narrowed(
    rows: list[str], width: int, legend: Legend, locate: Locator, report: Report
) -> list[str] | None:
    """Return the rows at one character to a tile, if each tile is `width` characters wide.

    Return None if it is not. Raises `LevelError` if all the rows but one have such tiles.
    """
    if len(rows) < FEWEST_ALIKE or len(rows[0]) < _FEWEST_WIDE_TILES[width] * width:
        return None
    if rows[1][:2] == rows[2][:2] in ("# ", "#.", "10"):
        return None  # The left wall is one character thick.
    roles = {**USUAL, "%": Kind.WALL, **legend}
    walls = {case(s) for s in roles if roles[s] == Kind.WALL for case in (str.upper, str.lower)}
    floors = {symbol for symbol, role in roles.items() if role == Kind.OPEN}
    narrow: list[str] = []
    misfit = None
    for number, row in enumerate(rows):
        if (tiles := _tiles_of_groups(row, width, walls, floors)) is not None:
            narrow.append(tiles)
        elif misfit is None:
            misfit = number
        else:
            return None
    # A few distinct rows can fit by chance, and more easily so without an outer wall.
    is_walled = sum(row[:1] in walls for row in narrow) > NEARLY_ALL * len(narrow)
    distinct = len(set(narrow))
    if misfit is not None:
        if is_walled and distinct >= _SURE_ROWS and len(rows[0]) >= _SHORTEST_MISFIT:
            _refuse_misfit(misfit, width, locate, report)
        return None
    if is_walled:
        is_maze = distinct >= (2 if width == 2 else _SURE_ROWS)
    else:
        is_maze = distinct > _SURE_ROWS and not walls.isdisjoint("".join(narrow))
    return narrow if is_maze and not _is_enlarged(rows, walls) else None


def _is_enlarged(rows: list[str], walls: set[str]) -> bool:
    """Return whether the rows come in twos or threes, as in a grid that has wide corridors."""

    def are_alike(one: str, other: str) -> bool:
        return one == other or [s in walls for s in one] == [s in walls for s in other]

    firsts = ([rows[n - n % height] for n in range(len(rows))] for height in (2, 3))
    return any(all(map(are_alike, first, rows)) for first in firsts)


def _tiles_of_groups(row: str, width: int, walls: set[str], floors: set[str]) -> str | None:
    """Return one symbol for each group of `width` characters, or None if a group is not a tile.

    A group is a tile if it is all wall, or if it is floor with at most one other symbol in it.
    """
    first = row[::width]
    columns = [row[n::width].ljust(len(first)) for n in range(width)]
    if columns.count(first) == width:
        return first
    tiles = {}
    for group in set(zip(*columns, strict=True)):
        others = set(group) - floors
        if not walls.issuperset(group) and (len(others) > 1 or others & walls):
            return None
        tiles[group] = next((s for s in group if s in others), max(group))
    return "".join(map(tiles.__getitem__, zip(*columns, strict=True)))


def _refuse_misfit(row: int, width: int, locate: Locator, report: Report) -> NoReturn:
    message = f"In all rows but this one, a tile takes {_TILE_WIDTHS[width]} columns."
    report.fail("uneven-row", message, "Line this row up with the others.", locate((row, 0)))


def _is_framed_grid(lines: list[str], legend: Legend) -> bool:
    """Return whether lines are a grid in a plain frame of `+-|` or box characters."""
    edges = [line.strip().translate(drawings.AS_ASCII) for line in (lines[0], lines[-1])]
    if len(lines) < 3 or not all(map(_FRAME_EDGE.fullmatch, edges)) or re.search("(?i)o", edges[0]):
        return False
    inside = [line.strip().translate(drawings.AS_ASCII) for line in lines[1:-1]]
    if "+" not in legend and any("+" in line for line in inside):
        return False
    return 2 * sum(line.startswith("|") for line in inside) >= len(inside)


def _read_framed_grid(block: Block, header: Header) -> SymbolGrid:
    """Return the tiles of a grid in a frame. The frame becomes its outer wall."""
    legend, report = header.legend, header.report
    indent, width = block.indent, block.width - block.indent
    block = block.without_empty_lines(report, block.width)
    report.limit_tiles(len(block.lines), width // 2)
    top, *rows, bottom = (line.translate(drawings.AS_ASCII) for line in block.bare_rows())
    for number, row in enumerate([top, *rows, bottom]):
        if 1 < len(row) < width and row[-1] in "|+" and (row[-1] == "+" or "|" not in legend):
            message, cure = "This row is shorter than its frame.", "Make every row the same length."
            report.add("uneven-row", message, cure, block.place(number, indent + len(row) - 1))
    inside = "".join(row[1 : width - 1] for row in rows)
    walls = [symbol for symbol, role in legend.items() if role == Kind.WALL]
    wall = next((symbol for symbol in [*walls, *"#WwXx1█%"] if symbol in inside), "#")
    as_wall = str.maketrans(dict.fromkeys("+-|", wall))
    rows = [row.ljust(width) for row in rows]
    rows = [row[0].translate(as_wall) + row[1:-1] + row[-1].translate(as_wall) for row in rows]
    rows = [top.translate(as_wall).ljust(width), *rows, bottom.translate(as_wall).ljust(width)]
    pitch, first = _spacing_in_frame([row[1:-1] for row in rows[1:-1]])
    tiles = [row[0] + row[1 + first : -1 : pitch] + row[-1] for row in rows]
    left, right = indent + 1 + first - pitch, indent + width - 1
    locate = block.locator(lambda row, col: (row, min(max(left + col * pitch, indent), right)))
    # Try tiles several characters wide, unless the walls are few enough to fit by chance.
    if pitch == 1 and len({row for row in rows[1:-1] if wall in row[1:-1]}) >= _SURE_ROWS:
        for times in (n for n in _TILE_WIDTHS if (width - 2) % n == 0):
            thick = [row[0] * times + row[1:-1] + row[-1] * times for row in rows]
            if narrow := _narrowed(thick, times, legend, locate, report):
                form = f"framed grid with {_TILE_WIDTHS[times]} characters a tile"
                return SymbolGrid(form, narrow, locate)
    return SymbolGrid("framed table" if pitch > 1 else "framed grid", tiles, locate)


def _spacing_in_frame(inside: list[str]) -> tuple[int, int]:
    """Return how many characters apart the tiles in a frame are, and the column of the first.

    In `| S . # |` they are two apart. If the floor is blank, a few walls could be evenly spaced by
    chance, so many are needed.
    """
    symbols = sum(len(row) - row.count(" ") for row in inside)
    is_large = min(len(inside), max(len(row.split()) for row in inside)) >= FEWEST_ALIKE
    has_many_walls = is_large and symbols >= _FEWEST_FRAMED_SYMBOLS
    for pitch in _TILE_WIDTHS:
        for first in (n for n in range(pitch) if _is_spaced_by(inside, pitch, n)):
            is_full = symbols == len(inside) * len(inside[0][first::pitch]) > 1
            if is_full or has_many_walls:
                return pitch, first
    return 1, 0


def reader_for(lines: list[str], legend: Legend) -> Reader:
    """Return the function that reads these rows: as a drawing, a table or a grid of characters."""
    layouts = (
        (_is_half_blocks, _read_half_blocks),
        (_is_framed_grid, _read_framed_grid),
        (drawings.is_underscore_drawing, drawings.read_underscore_drawing),
        (drawings.is_box_drawing, drawings.read_box_drawing),
        (drawings.is_post_drawing, drawings.read_post_drawing),
        (table.is_table, table.read_table),
    )
    return next((read for fits, read in layouts if fits(lines, legend)), read_text_grid)


def find_map(block: Block, _: Header) -> Block | None:
    """Return the lines of a Moving AI map, from its `type` line on, or None."""
    lines = block.lines
    for row, line in enumerate(lines[:GLANCE_LINES]):
        sizes = (re.fullmatch(_SIZE, it) for it in lines[row : row + _MAP_HEADER_LINES])
        if re.fullmatch(_TYPE, line) and ("octile" in line or any(sizes)):
            return block.part(range(row, len(lines)))
    return None


def read_map(block: Block, header: Header) -> SymbolGrid:
    report = header.report
    filled = [row for row, line in enumerate(block.lines[:GLANCE_LINES]) if line.strip()]
    sizes = [re.fullmatch(_SIZE, block.lines[row]) for row in filled[1:3]]
    size = {match[1].lower(): int(match[2]) for match in sizes if match}
    if len(size) == 2:
        report.limit_tiles(size["height"], size["width"])
    has_rows = len(filled) > _MAP_HEADER_LINES
    if len(size) < 2 or not has_rows or block.lines[filled[3]].strip().lower() != "map":
        cure = "Below the line `type octile`, put the lines `height N`, `width N` and `map`."
        report.fail("bad-map", "This Moving AI map is incomplete.", cure, block.place(0, 0))
    rest, end = block.lines[filled[4] + size["height"] :], len(block.lines)
    # Text may follow the rows that the header promises, if none of it could be a row.
    if all(line.strip().upper().strip("".join(_MAP_SYMBOLS)) for line in filter(str.strip, rest)):
        end -= len(rest)
    notes = tuple(f"passed over all from line {number}" for number in block.numbers[end:][:1])
    grid = read_grid(block.part(range(filled[4], end)), {" ": Kind.WALL}, report)
    rows = grid.rows
    if (len(rows), cols := max(map(len, rows))) != (size["height"], size["width"]):
        promised = "The header says {height} rows of {width}".format(**size)
        message = f"{promised}, but the map has {len(rows)} of {cols}."
        cure = "Correct the map's height and width, or restore the missing tiles."
        report.add("bad-map", message, cure, block.place(filled[1], 0))
    grid = grid._replace(form="Moving AI map", dialect=_MAP_SYMBOLS)
    return grid._replace(notes=notes, can_hold_endpoints=False)
