"""Find the maze in a text, read it in whichever form it has, and sort out the lines round it."""

import re
from collections.abc import Callable

from mazegame.core.kinds import TERRAIN
from mazegame.formats.importers.find_rows import SAMPLE, find_rows, refuse_two_mazes
from mazegame.formats.importers.forms import cell_walls, drawings, json_cells, lists, movingai
from mazegame.formats.importers.forms.layouts import Reader, reader_for
from mazegame.formats.importers.margins import without_calls, without_margins
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.levelfile.header import (
    Header,
    is_mistyped_key,
    is_shaped_like_a_setting,
    key_of,
    sets_a_key_among_text,
    sets_a_known_key,
)
from mazegame.formats.levelfile.parser import begins_the_maze
from mazegame.formats.problems import Report
from mazegame.formats.wrapping import FENCE

_Lines = list[tuple[int, str]]
"""Lines of the file, each with its number."""

_CELL_FORMS = {
    json_cells.find_json_cells: json_cells.read_json_cells,
    cell_walls.find_pyamaze: cell_walls.read_pyamaze,
    cell_walls.find_mms: cell_walls.read_mms,
    cell_walls.find_hex: cell_walls.read_hex,
}
_FORMS: dict[Callable[[Block, Header], Block | None], Reader] = {
    movingai.find_map: movingai.read_map,
    **_CELL_FORMS,
    lists.find_list: lists.read_list,
    lists.find_matrix: lists.read_matrix,
    drawings.find_drawing_without_posts: drawings.read_post_drawing,
}
"""The function that finds each form in a text, and the one that reads it, in the order of trial."""
_MOST_BESIDE = 200
"""At most this many characters are kept of the text before a maze, and of the text after it."""
_HEADER_END = re.compile(r"\s*+(?:```|[{\[]|[,;]++\s*+$)")
"""Matches a line that ends a header: a code fence, a bracket, or a table's empty row."""


def import_text(text: Block, header: Header) -> SymbolGrid:
    """Return the maze in a text. Any settings round it go to the header. Raises `LevelError`."""
    keys = [n for n, line in enumerate(text.lines) if _is_setting_and_no_row(line, header)]
    block = text.without(keys).trimmed()
    if not block.lines:
        header.report.fail_empty()
    _refuse_one_string(block, header.report)
    block = without_calls(block)
    maze, read = _find_maze(block, header)
    first, last = maze.numbers[0], maze.numbers[-1]
    above, below = text.numbered(stop=first), text.numbered(start=last + 1)
    inside = [(text.numbers[n], text.lines[n]) for n in keys if first < text.numbers[n] < last]
    around = _sort_out_settings(above, inside + below, maze, header)
    grid = read(maze, header)
    beside = grid.beside or _text_beside(maze, block)
    return grid._replace(first_line=first, around=around, beside=beside)


def _find_maze(text: Block, header: Header) -> tuple[Block, Reader]:
    """Return the lines of a text that are its maze, and the function that reads them."""
    for find, read in _FORMS.items():
        if maze := find(text, header):
            # Nothing but a maze looks like a file of cells, so a second find is a second maze.
            if find in _CELL_FORMS:
                first, last = (text.numbers.index(maze.numbers[end]) for end in (0, -1))
                rest = text.without(range(first, last + 1)).trimmed()
                if rest.lines and (other := find(rest, header)):
                    second = text.numbers.index(other.numbers[0])
                    refuse_two_mazes(text, first, second, header.report)
            return maze, read
    terrain = {kind.symbol: kind for kind in TERRAIN if kind.rule == header.rule}
    return text.part(find_rows(text, {**terrain, **header.legend}, header.report)), _read_rows


def _read_rows(block: Block, header: Header) -> SymbolGrid:
    """Return the tiles of plain rows, in whichever layout they have."""
    block, notes = without_margins(block, header)
    first = block.lines[0].lstrip()
    are_lists = first[:1] in "[({" and first[:1] not in header.legend and first[:2] != "[]"
    read = lists.read_list if are_lists else reader_for(block.lines, header.legend)
    grid = read(block, header)
    return grid._replace(notes=(*notes, *grid.notes))


def _refuse_one_string(block: Block, report: Report) -> None:
    """Raise `LevelError` for a maze that is written as one string, with `\\n` between its rows."""
    for row, line in enumerate(block.lines[:SAMPLE]):
        parts = line.split("\\n", 5)[1:-1] if "\\" in line else []
        is_even = len(parts) > 2 and min(map(len, parts)) == max(map(len, parts)) > 2
        if is_even and not parts[0].startswith(("',", '",')):
            message = "The maze is one string, with \\n between its rows."
            cure = "Put each row on a line of its own, without the quotes."
            report.fail("bad-list", message, cure, block.place(row, line.index("\\n")))


def _is_setting_and_no_row(line: str, header: Header) -> bool:
    """Return whether a line is surely a setting, and so can be left out of the search for rows."""
    if ":" not in line and "=" not in line:
        return False
    is_unknown_key = header.is_in_file and is_shaped_like_a_setting(line)
    return sets_a_known_key(line) or (is_unknown_key and not begins_the_maze(line, header))


def _sort_out_settings(above: _Lines, below: _Lines, maze: Block, header: Header) -> _Lines:
    """Give the header the lines round a maze that are settings, and return the other lines.

    In a level file or a `.maze` file, that is every line that is shaped like a setting. In any
    other text, it is only the lines that clearly try to set one of our keys. A faulty setting
    below the maze is reported and returned too, so that the editor can keep it as a comment.
    """
    is_level_file = header.is_in_file or any(sets_a_known_key(line) for _, line in above)
    chat = set() if is_level_file else _chat_lines(above, below, maze)

    def is_setting(number: int, line: str) -> bool:
        is_strict = is_level_file or (header.has_maze_suffix and number not in chat)
        return is_strict and is_shaped_like_a_setting(line)

    others, is_in_header = [], is_level_file
    for number, line in above:
        is_in_header = is_in_header and not _HEADER_END.match(line)
        is_key = (is_level_file and key_of(line)) or is_setting(number, line)
        if is_in_header or is_key or is_mistyped_key(line):
            header.read(line, number)
        else:
            others.append((number, line))
    for number, line in below:
        is_known = sets_a_known_key(line)
        is_key = (is_level_file and is_known) or is_setting(number, line)
        if is_key := is_key or sets_a_key_among_text(line):
            header.report_misplaced(line, number)
        if not (is_key and is_known):
            others.append((number, line))
    return others


def _chat_lines(above: _Lines, below: _Lines, maze: Block) -> set[int]:
    """Return the numbers of the lines outside the quotation or code fence that holds a maze."""
    if maze.lines[0].startswith(">"):
        return {number for number, line in above + below if not line.startswith(">")}
    before, after = ([n for n, line in side if re.match(FENCE, line)] for side in (above, below))
    if not (before and after):
        return set()
    return {number for number, _ in above + below if not before[-1] < number < after[0]}


def _text_beside(maze: Block, text: Block) -> str:
    """Return any other text on the maze's first and last lines, such as `grid =` before a list."""
    first, last = (text.lines[text.numbers.index(maze.numbers[end])] for end in (0, -1))
    before = first.partition(maze.lines[0].strip() or first)[0]
    after = last.rpartition(maze.lines[-1].strip() or last)[2]
    return f"{before[-_MOST_BESIDE:]} {after[:_MOST_BESIDE]}".strip()
