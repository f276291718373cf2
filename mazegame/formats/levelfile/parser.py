"""A level file: a header, then a grid in which one character is one tile.

    file    = header grid
    header  = { "key: value" | comment | empty line }      with at least one known key
    grid    = { row | comment }
    row     = { one of the symbols of `Kind`, or of the legend | blank }
    comment = a line that starts with //

The header may be left out where the rows are even and have no blanks. What is not such a grid is
left for an importer.
"""

import re
from itertools import takewhile

from mazegame.core.kinds import TERRAIN, Kind
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import TEXT_GRID, Tiles, cells_of, read_grid, squared
from mazegame.formats.levelfile.header import KEYS, Header, is_comment, key_of, sets_a_known_key
from mazegame.formats.levelfile.symbols import Legend, own_symbols, symbols_in
from mazegame.formats.problems import Place, Report

_TERRAIN = {kind.symbol: kind for kind in TERRAIN}


def read_header(file: Block, header: Header) -> Block:
    """Returns the rest of the file, without comments or empty lines at its ends."""
    top = list(takewhile(_may_be_in_header, file.lines))
    length = 0
    if any(map(sets_a_known_key, top)):
        for line, number in zip(top, file.numbers, strict=False):
            if begins_the_maze(line, header):
                break
            header.read(line, number)
            length += 1
    rest = file.part(range(length, len(file.lines)))
    if any("/" in line for line in rest.lines):
        rest = rest.without([n for n, line in enumerate(rest.lines) if is_comment(line)])
    return rest.trimmed()


def _may_be_in_header(line: str) -> bool:
    return not line.strip() or is_comment(line) or key_of(line) is not None


def begins_the_maze(line: str, header: Header) -> bool:
    """Return whether a line that looks like a setting may be a row, or open a list of rows.

    `S..=?` is a row with a milestone in it, and `maze = [` opens a list.
    """
    if key_of(line) in (None, *KEYS):
        return False
    symbols = {*own_symbols(header.rule), *_TERRAIN, *header.legend}
    return symbols.issuperset(line.upper()) or ":" in symbols or not {*"[({"}.isdisjoint(line)


def read_tiles(body: Block, header: Header) -> Tiles | None:
    """None if these lines are not a grid of this format."""
    meanings = {**own_symbols(header.rule), **header.legend}
    if header.is_in_file:
        allowed = {*meanings, *_TERRAIN}
    elif header.legend or len({len(line.rstrip()) for line in body.lines}) > 1:
        return None
    else:
        allowed = meanings.keys() - {" "}
    if not allowed.issuperset(body.lines[len(body.lines) // 2][:80].strip().upper()):
        return None  # The quick way out, for a large file of another form.
    joined = "".join(body.bare_rows())
    present = symbols_in(joined) if joined.isascii() else set()
    if not present or not allowed.issuperset(map(str.upper, present)):
        return None
    roles = {s: meanings[s.upper()] for s in present | {" "} if s.upper() in meanings}
    if " " in present and _is_table(body, roles):
        return None
    grid = read_grid(body, meanings, header.report)
    text, cols = squared(grid, header.report, joined)
    strays = present - roles.keys()
    for kind in map(_TERRAIN.__getitem__, sorted(strays)):
        message = f"{kind.symbol!r} is a {kind.word}, which only the rule {kind.rule} has."
        cure = header.with_options(f"Set rule: {kind.rule}, or replace it, or name it in a legend.")
        place = grid.locate(divmod(text.find(kind.symbol), cols))
        header.report.add("unknown-symbol", message, cure, place)
    cells = cells_of(text, cols, roles | dict.fromkeys(strays, Kind.OPEN))
    return Tiles(cells, cols, grid, roles, meanings, is_sure=not strays)


def _is_table(body: Block, roles: Legend) -> bool:
    """Where the floor has a symbol of its own, blanks between all the tiles only part them."""
    has_floor = any(role == Kind.OPEN and symbol != " " for symbol, role in roles.items())
    return has_floor and not any(map(re.compile(r"\S\S").search, body.lines))


def check_blank_margins(tiles: Tiles, report: Report) -> None:
    """Deal with blanks round a grid whose floor is blanks, where they could be meant as floor.

    They matter only beside an edge of the grid that has two openings, which they would join. A
    whole line of blanks there is reported. An indent or trailing blanks are common, and only noted.
    """
    grid, cells, stride = tiles.grid, tiles.cells, tiles.cols + 2
    if not (grid.blank_floor and grid.form.startswith(TEXT_GRID)):
        return

    def has_two_openings(edge: bytearray) -> bool:
        return bool(re.search(rb"[^\x01]\x01++[^\x01]", edge))

    (top, left, _), (bottom, right, _) = map(
        grid.locate, [(0, 0), (len(grid.rows) - 1, stride - 3)]
    )
    assert top and left and bottom and right  # A place in a text has both a line and a column.
    for number, edge in ((top - 1, cells[: 2 * stride]), (bottom + 1, cells[-2 * stride :])):
        line = report.lines[number - 1] if 0 < number <= len(report.lines) else ""
        if len(line) >= right and not line.strip(" ") and has_two_openings(edge):
            message = "This line of blanks may be a row of floor, or only an empty line."
            cure = "Remove it, or write its floor with dots."
            report.add("empty-line", message, cure, Place(number, 1))
    is_padded = all(line[right:].isspace() for line in report.lines[top - 1 : bottom])
    if (left > 1 and has_two_openings(cells[1::stride])) or (
        is_padded and has_two_openings(cells[stride - 2 :: stride])
    ):
        tiles.note("the blanks to the left and right of the grid are not floor")
