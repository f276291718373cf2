"""From a text to its maze, and the lines around that."""

import re

from mazegame.formats.importers.forms import cells, drawing, json_cells, lists, movingai, rows
from mazegame.formats.importers.forms.form import TextForm, glance
from mazegame.formats.importers.locating import SAMPLE, refuse_two_mazes
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.levelfile.header import (
    KEYS,
    TEXT_KEYS,
    Header,
    is_remark,
    key_of,
    sets_a_known_key,
    suits,
    value_of,
)
from mazegame.formats.problems import Report

_CELL_FORMS = (json_cells.FORM, cells.PYAMAZE, cells.MMS, cells.HEX)
_FORMS = (movingai.FORM, *_CELL_FORMS, lists.LIST, lists.MATRIX, drawing.BLANK_POSTS, rows.FORM)
"""The first that fits is used, and the last fits any text."""
_MOST_BESIDE = 200
_LIKENESS_OF_A_SLIP = 0.75
"""Tells "compas" and "titel" from other words."""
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
    keys = [n for n, line in enumerate(text.lines) if ":" in line and sets_a_known_key(line)]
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
    around = _without_header(above, inside + below, header)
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


def _without_header(
    above: list[tuple[int, str]], below: list[tuple[int, str]], header: Header
) -> list[tuple[int, str]]:
    """The lines that can be passed over. In a level file, the header has none."""
    is_level_file = header.is_in_file or any(sets_a_known_key(line) for _, line in above)
    around, has_begun = [], False
    for number, line in above:
        has_begun = has_begun or bool(_OPENING.match(line))
        is_in_header = is_level_file and (not has_begun or key_of(line))
        if is_in_header or _is_meant_as_key(line):
            header.read(line, number)
        else:
            around.append((number, line))
    for number, line in below:
        if sets_a_known_key(line) and (is_level_file or not is_remark(line)):
            header.refuse_below(number)
        else:
            around.append((number, line))
    return around


def _is_meant_as_key(line: str) -> bool:
    """For a file with no header, where "Seed: 4" and "Light maze" are other people's text."""
    key, value = key_of(line), value_of(line)
    if key is None or not value:
        return False
    if key in KEYS:
        return key not in TEXT_KEYS and suits(key, value)
    from difflib import get_close_matches  # Few files need it.

    meant = get_close_matches(key, KEYS, 1, _LIKENESS_OF_A_SLIP)
    return any(suits(known, value) or " " not in value for known in meant)


def _beside(maze: Block, text: Block) -> str:
    """What a form has left out of the maze's own first and last lines."""
    first, last = (text.lines[text.numbers.index(maze.numbers[end])] for end in (0, -1))
    before = first.partition(maze.lines[0].strip() or first)[0]
    after = last.rpartition(maze.lines[-1].strip() or last)[2]
    return f"{before[-_MOST_BESIDE:]} {after[:_MOST_BESIDE]}".strip()
