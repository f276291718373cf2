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
from mazegame.formats.levelfile.grid import Tiles, cells_of, read_grid, squared
from mazegame.formats.levelfile.header import KEYS, Header, is_comment, key_of, sets_a_known_key
from mazegame.formats.levelfile.symbols import Legend, own_symbols, symbols_in

_TERRAIN = {kind.symbol: kind for kind in TERRAIN}


def read_header(file: Block, header: Header) -> Block:
    """Returns the rest of the file, without comments or empty lines at its ends."""
    top = list(takewhile(_may_be_in_header, file.lines))
    length = 0
    if any(map(sets_a_known_key, top)):
        for line, number in zip(top, file.numbers, strict=False):
            if _begins_the_maze(line, header.legend):
                break
            header.read(line, number)
            length += 1
    rest = file.part(range(length, len(file.lines)))
    if any("/" in line for line in rest.lines):
        rest = rest.without([n for n, line in enumerate(rest.lines) if is_comment(line)])
    return rest.trimmed()


def _may_be_in_header(line: str) -> bool:
    return not line.strip() or is_comment(line) or key_of(line) is not None


def _begins_the_maze(line: str, legend: Legend) -> bool:
    """For a line that looks like a key: a row with a colon for a tile, or `maze: [`."""
    return key_of(line) not in (None, *KEYS) and (":" in legend or "[" in line)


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
        cure = f"Set rule: {kind.rule}, or replace it, or name it in a legend."
        place = grid.locate(divmod(text.find(kind.symbol), cols))
        header.report.add("unknown-symbol", message, cure, place)
    cells = cells_of(text, cols, roles | dict.fromkeys(strays, Kind.OPEN))
    return Tiles(cells, cols, grid, roles, meanings, is_sure=not strays)


def _is_table(body: Block, roles: Legend) -> bool:
    """Where the floor has a symbol of its own, blanks between all the tiles only part them."""
    has_floor = any(role == Kind.OPEN and symbol != " " for symbol, role in roles.items())
    return has_floor and not any(map(re.compile(r"\S\S").search, body.lines))
