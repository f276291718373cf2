"""From a text to its maze, and the lines around that."""

import re

from mazegame.formats.importers.forms import cells, drawing, json_cells, lists, movingai, rows
from mazegame.formats.importers.forms.form import TextForm, glance
from mazegame.formats.importers.locating import SAMPLE, refuse_two_mazes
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

_CELL_FORMS = (json_cells.FORM, cells.PYAMAZE, cells.MMS, cells.HEX)
_FORMS = (movingai.FORM, *_CELL_FORMS, lists.LIST, lists.MATRIX, drawing.BLANK_POSTS, rows.FORM)
"""The first that fits is used, and the last fits any text."""
_MOST_BESIDE = 200
_OPENING = re.compile(r"\s*+(?:```|[{\[]|[,;]++\s*+$)")
"""Ends a header: a code fence, an object round a list, or a table's empty row."""
_LITERAL = r""""[^"]*+"|'[^']*+'|\[[^\]]*+\]"""
_WRAPPERS = (
    rf"\s*+(?:list|\w++\.(?:append|push|add))\(({_LITERAL})\)(,?);?\s*+",
    rf"""\s*+({_LITERAL})\.(?:[tT]oCharArray\(\)|split\((?:""|'')\))(,?)\s*+""",
    r"""\s*+\[("[^"]{2,}+"|'[^']{2,}+')\](,?)\s*+""",
    r"\s*+- (\[[^\]]*+\])()\s*+",
)
"""A row and its comma: in a call, before a call, alone in a list, or as an item of YAML."""
_MAKER = r"\b(?:\w{0,7}(?:[aA]rray|[lL]ist)(?:Of|\.of|s\.asList)?)(?=\((?!\s*+[\[(]))"


def import_text(text: Block, header: Header) -> SymbolGrid:
    keys = [n for n, line in enumerate(text.lines) if _is_setting_and_no_row(line, header)]
    block = text.without(keys).trimmed()
    if not block.lines:
        header.report.fail_empty()
    _refuse_one_string(block, header.report)
    block = _without_wrappers(block)
    form, maze = next((form, maze) for form in _FORMS if (maze := form.find(block, header)))
    if form in _CELL_FORMS:  # Nothing but a maze looks like these.
        _refuse_another(form, maze, block, header)
    first, last = maze.numbers[0], maze.numbers[-1]
    above, below = text.numbered(stop=first), text.numbered(start=last + 1)
    inside = [(text.numbers[n], text.lines[n]) for n in keys if first < text.numbers[n] < last]
    around = _sort_out_settings(above, inside + below, maze, header)
    grid = form.read(maze, header)
    beside = grid.beside or _beside(maze, block)
    return grid._replace(first_line=first, around=around, beside=beside)


def _refuse_one_string(block: Block, report: Report) -> None:
    for row, line in enumerate(block.lines[:SAMPLE]):
        parts = line.split("\\n", 5)[1:-1] if "\\" in line else []
        is_even = len(parts) > 2 and min(map(len, parts)) == max(map(len, parts)) > 2
        if is_even and not parts[0].startswith(("',", '",')):
            message = "The maze is one string, with \\n between its rows."
            cure = "Put each row on a line of its own, without the quotes."
            report.fail("bad-list", message, cure, block.place(row, line.index("\\n")))


def _without_wrappers(block: Block) -> Block:
    """Rows as a program wraps them: `list("#S#")`, `maze.append([1, 0])`, `arrayOf(1, 0)`."""

    def bare(line: str) -> str:
        for wrapper in _WRAPPERS:
            if row := re.fullmatch(wrapper, line):
                return " " * row.start(1) + row[1] + row[2]
        if "rray" not in line and "ist" not in line:
            return line
        return re.sub(_MAKER, lambda name: " " * len(name[0]), line)

    may_be_wrapped = any(sign in glance(block) for sign in ("(", '["', "['", "- ["))
    if not may_be_wrapped or sum(bare(line) != line for line in block.lines[:SAMPLE]) < 3:
        return block
    return Block([*map(bare, block.lines)], block.numbers)


def _refuse_another(form: TextForm, maze: Block, text: Block, header: Header) -> None:
    first, last = (text.numbers.index(maze.numbers[end]) for end in (0, -1))
    rest = text.without(range(first, last + 1)).trimmed()
    if rest.lines and (other := form.find(rest, header)):
        refuse_two_mazes(text, first, text.numbers.index(other.numbers[0]), header.report)


def _is_setting_and_no_row(line: str, header: Header) -> bool:
    """Return whether a line is surely a setting, and so can be left out of the search for rows."""
    if ":" not in line and "=" not in line:
        return False
    is_unknown_key = header.is_in_file and is_shaped_like_a_setting(line)
    return sets_a_known_key(line) or (is_unknown_key and not begins_the_maze(line, header))


def _sort_out_settings(
    above: list[tuple[int, str]], below: list[tuple[int, str]], maze: Block, header: Header
) -> list[tuple[int, str]]:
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
        is_in_header = is_in_header and not _OPENING.match(line)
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


def _chat_lines(
    above: list[tuple[int, str]], below: list[tuple[int, str]], maze: Block
) -> set[int]:
    """Return the numbers of the lines outside the quotation or code fence that holds a maze."""
    if maze.lines[0].startswith(">"):
        return {number for number, line in above + below if not line.startswith(">")}
    before, after = ([n for n, line in side if re.match(FENCE, line)] for side in (above, below))
    if not (before and after):
        return set()
    return {number for number, _ in above + below if not before[-1] < number < after[0]}


def _beside(maze: Block, text: Block) -> str:
    """What a form has left out of the maze's own first and last lines."""
    first, last = (text.lines[text.numbers.index(maze.numbers[end])] for end in (0, -1))
    before = first.partition(maze.lines[0].strip() or first)[0]
    after = last.rpartition(maze.lines[-1].strip() or last)[2]
    return f"{before[-_MOST_BESIDE:]} {after[:_MOST_BESIDE]}".strip()
