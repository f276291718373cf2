"""Parse a level file: a header, and then a grid in which one character is one tile.

    file    = header grid
    header  = { "key: value" | comment | empty line }      with at least one known key
    grid    = { row | comment }
    row     = { one of the symbols of `Kind`, or of the legend | blank }
    comment = a line that starts with //

The header may be left out if all the rows are equally long and have no blanks. Anything that is not
such a grid is left to the importers.
"""

import re
from itertools import takewhile

from mazegame.core.kinds import TERRAIN, Kind
from mazegame.formats.levelfile import header as settings
from mazegame.formats.levelfile.grid import GLANCE_COLUMNS, TEXT_GRID, Block, Tiles, read_grid
from mazegame.formats.levelfile.header import KEYS, Header, is_comment, key_of, sets_a_known_key
from mazegame.formats.levelfile.symbols import Legend, standard_symbols, symbols_in
from mazegame.formats.problems import Place, Report, line_at

_TERRAIN = {kind.symbol: kind for kind in TERRAIN}
_TWO_OPENINGS = re.compile(rb"[^\x01]\x01++[^\x01]")
"""Matches a line of `Tiles.cells` that has two openings, with wall between them."""
FENCE = r"\s*+(`{3,}+|~{3,}+)"
"""Matches a line that opens or closes a Markdown code fence."""
_LONGEST_PREAMBLE = 200
"""A level that is pasted into a message is looked for in this many first lines."""


def read_level_text(lines: list[str], header: Header) -> tuple[Block, list[tuple[int, str]]]:
    """Read a text's header. Return the lines after it, and those of any chat message round both."""
    file, outside = _unwrap_level(lines)
    body = read_header(file, header)
    if len(body.lines) > 2 and body.lines[0].lstrip()[:3] == "```" == body.lines[-1].strip():
        body = body.part(range(1, len(body.lines) - 1)).trimmed()
    if not body.lines:
        header.report.fail_empty()
    for number, line in outside:
        if settings.sets_a_key_among_text(line):
            header.report_misplaced(line, number, is_below=number > body.numbers[0])
    return body, outside


def read_header(file: Block, header: Header) -> Block:
    """Read the header at the top of a file, if it has one, and return the rest of the file.

    The rest has no comments, and no empty lines at its beginning or its end.
    """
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
    symbols = {*standard_symbols(header.rule), *_TERRAIN, *header.legend}
    return symbols.issuperset(line.upper()) or ":" in symbols or not {*"[({"}.isdisjoint(line)


def read_tiles(body: Block, header: Header) -> Tiles | None:
    """Return the tiles of a grid in our own symbols, or None if the lines are in another form."""
    meanings = {**standard_symbols(header.rule), **header.legend}
    if header.is_in_file:
        allowed = {*meanings, *_TERRAIN}
    elif header.legend or len({len(line.rstrip()) for line in body.lines}) > 1:
        return None
    else:
        allowed = meanings.keys() - {" "}
    if not allowed.issuperset(body.lines[len(body.lines) // 2][:GLANCE_COLUMNS].strip().upper()):
        return None  # One row is enough to turn down a large file of another form.
    joined = "".join(body.bare_rows())
    present = symbols_in(joined) if joined.isascii() else set()
    if not present or not allowed.issuperset(map(str.upper, present)):
        return None
    roles = {s: meanings[s.upper()] for s in present | {" "} if s.upper() in meanings}
    if " " in present and _is_table(body, roles):
        return None
    grid = read_grid(body, meanings, header.report)
    text, cols = grid.joined(header.report, joined)
    stray_terrain = present - roles.keys()
    for kind in (_TERRAIN[symbol] for symbol in sorted(stray_terrain)):
        message = f"{kind.symbol!r} is a {kind.word}, which only the rule {kind.rule} has."
        cure = header.with_options(f"Set rule: {kind.rule}, or replace it, or name it in a legend.")
        place = grid.locate(divmod(text.find(kind.symbol), cols))
        header.report.add("unknown-symbol", message, cure, place)
    return grid.to_tiles(text, cols, roles, meanings, stray_terrain)


def _is_table(body: Block, roles: Legend) -> bool:
    """Return whether the blanks in a grid only separate its tiles, as in `S . # E`.

    They do if no two symbols touch, and the floor has a symbol of its own.
    """
    has_floor = any(role == Kind.OPEN and symbol != " " for symbol, role in roles.items())
    return has_floor and not any(map(re.compile(r"\S\S").search, body.lines))


def check_blank_margins(tiles: Tiles, report: Report) -> None:
    """Report or note any blanks round a grid whose floor is blanks, if they could be floor too.

    They matter only beside an edge of the grid that has two openings, which they would join. A
    whole line of blanks there is reported. An indent or trailing blanks are common, and only noted.
    """
    grid, cells, stride = tiles.symbols, tiles.cells, tiles.cols + 2
    if not (grid.blank_floor and grid.form.startswith(TEXT_GRID)):
        return
    first, last = grid.locate((0, 0)), grid.locate((len(grid.rows) - 1, tiles.cols - 1))
    top, left, bottom, right = (number or 0 for number in (*first[:2], *last[:2]))
    for number, edge in ((top - 1, cells[: 2 * stride]), (bottom + 1, cells[-2 * stride :])):
        line = line_at(report.lines, place := Place(number, 1))
        if len(line) >= right and not line.strip(" ") and _TWO_OPENINGS.search(edge):
            message = "This line of blanks may be a row of floor, or only an empty line."
            report.add("empty-line", message, "Remove the empty line, or write it as dots.", place)
    is_padded = all(line[right:].isspace() for line in report.lines[top - 1 : bottom])
    sides = (left > 1, cells[1::stride]), (is_padded, cells[stride - 2 :: stride])
    if any(has_blanks and _TWO_OPENINGS.search(edge) for has_blanks, edge in sides):
        tiles.note("the blanks to the left and right of the grid are not floor")


def _unwrap_level(lines: list[str]) -> tuple[Block, list[tuple[int, str]]]:
    """Return the level file inside a quotation or a code fence, and the lines outside it.

    If no header is found inside either, the whole text is returned. The `>` signs of a quotation
    are replaced by blanks in `lines`, so that column numbers stay true.
    """
    whole = Block(lines, range(1, len(lines) + 1))
    preamble = [line.lstrip("> `") for line in lines[:_LONGEST_PREAMBLE]]
    key = next((n for n, line in enumerate(preamble) if sets_a_known_key(line)), None)
    if key is None:
        return whole, []
    start, stop = 0, len(lines)
    if lines[key].lstrip().startswith(">"):
        quoted = [n for n, line in enumerate(lines) if line.lstrip().startswith(">")]
        if all(re.search(r"[a-z]{3} |^[> ]*+$", lines[n]) or n == key for n in quoted):
            return whole, []  # The quotation is only prose, as in "> Note: there is one way out."
        start, stop = quoted[0], quoted[-1] + 1
        for n in quoted:
            lines[n] = lines[n].lstrip("> ").rjust(len(lines[n]))
    fences = [(n, found[1]) for n in range(start, key + 1) if (found := re.match(FENCE, lines[n]))]
    if len(fences) % 2:
        opening, fence = fences[-1]
        start = min(opening + 1, key)
        stop = next((n for n in reversed(range(key, stop)) if lines[n].strip() == fence), stop)
        lines[key] = lines[key].lstrip("` ").rjust(len(lines[key]))
    outside = whole.numbered(stop=start + 1) + whole.numbered(start=stop + 1)
    return whole.part(range(start, stop)), [it for it in outside if not is_comment(it[1])]
