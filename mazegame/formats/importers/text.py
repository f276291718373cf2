"""Find the maze in a text, read it in whichever form it has, and sort out the lines round it.

What stands beside every row, such as quotes, row numbers or a function call, is removed first. It
is replaced by blanks and not cut off, so that the column of a problem stays true.
"""

import re
from collections import Counter
from collections.abc import Callable
from itertools import takewhile

from mazegame.core.kinds import TERRAIN
from mazegame.formats.importers.cell_rows import FEWEST_ALIKE, is_numbering
from mazegame.formats.importers.find_rows import SAMPLE, SURE_COUNT, find_rows, refuse_two_mazes
from mazegame.formats.importers.forms import cell_walls, drawings, lists, text_grid
from mazegame.formats.levelfile import header as settings
from mazegame.formats.levelfile.grid import Block, SymbolGrid
from mazegame.formats.levelfile.header import Header, is_shaped_like_a_setting, sets_a_known_key
from mazegame.formats.levelfile.parser import FENCE, begins_the_maze
from mazegame.formats.levelfile.symbols import Legend
from mazegame.formats.problems import Report

_Lines = list[tuple[int, str]]
"""Lines of the file, each with its number."""

_CELL_FORMS = {
    cell_walls.find_json_cells: cell_walls.read_json_cells,
    cell_walls.find_pyamaze: cell_walls.read_pyamaze,
    cell_walls.find_mms: cell_walls.read_mms,
    cell_walls.find_hex: cell_walls.read_hex,
}
_FORMS: dict[Callable[[Block, Header], Block | None], text_grid.Reader] = {
    text_grid.find_map: text_grid.read_map,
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
_LABEL = r"\s(?:<[-=]|←|//|(?!True|False)(?:[A-Za-z](?![wx]{2})[a-z]{2}|START|EXIT|END))"
"""Matches the beginning of a label after a row, such as ` <- exit` or ` start`."""
_QUOTED = r"""(\s*+(?:- )?)(["'])([^"']*+)\2[\s,+;\\]*+"""
_NUMBERED = r"\s*+(\d{1,8}+)(?:[:.)] |\s++\|(?= )|(?=\s))"
_MARKDOWN_RULE = r"\s*+\|(?:[ :]*+-++[ :]*+\|){2,}+\s*+"
_LITERAL = r""""[^"]*+"|'[^']*+'|\[[^\]]*+\]"""
_WRAPPED_ROWS = (
    rf"\s*+(?:list|\w++\.(?:append|push|add))\(({_LITERAL})\)(,?);?\s*+",
    rf"""\s*+({_LITERAL})\.(?:[tT]oCharArray\(\)|split\((?:""|'')\))(,?)\s*+""",
    r"""\s*+\[("[^"]{2,}+"|'[^']{2,}+')\](,?)\s*+""",
    r"\s*+- (\[[^\]]*+\])()\s*+",
)
"""Patterns that capture a row and its comma from the code round it.

They match `list("#S#")` or `maze.append([1, 0])`; `"#S#".toCharArray()`; `["#S#"]`; and YAML's `-
[1, 0]`.
"""
_LIST_MAKER = r"\b(?:\w{0,7}(?:[aA]rray|[lL]ist)(?:Of|\.of|s\.asList)?)(?=\((?!\s*+[\[(]))"
"""Matches the name of a function that makes a list of its arguments, such as `arrayOf`."""


def import_text(text: Block, header: Header) -> SymbolGrid:
    """Return the maze in a text. Any settings round it go to the header. Raises `LevelError`."""
    keys = [n for n, line in enumerate(text.lines) if _is_setting_and_no_row(line, header)]
    block = text.without(keys).trimmed()
    if not block.lines:
        header.report.fail_empty()
    _refuse_one_string(block, header.report)
    block = _without_calls(block)
    maze, read = _find_maze(block, header)
    first, last = maze.numbers[0], maze.numbers[-1]
    above, below = text.numbered(stop=first), text.numbered(start=last + 1)
    inside = [(text.numbers[n], text.lines[n]) for n in keys if first < text.numbers[n] < last]
    around = _sort_out_settings(above, inside + below, maze, header)
    grid = read(maze, header)
    beside = grid.beside or _text_beside(maze, block)
    return grid._replace(first_line=first, around=around, beside=beside)


def _find_maze(text: Block, header: Header) -> tuple[Block, text_grid.Reader]:
    """Return the lines of a text that are its maze, and the function that reads them."""
    for find, read in _FORMS.items():
        if maze := find(text, header):
            # Nothing but a maze looks like a list of cells and walls, so a second is a second maze.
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
    """Remove what stands beside every row, and read the rows as a list, drawing, table or grid."""
    notes = []
    for without_margin, note in (
        (_without_quotation_signs, "passed over the > of a quotation"),
        (_without_quotes, "passed over the quotes round each row"),
        (_without_numbers, "passed over row numbers"),
        (_without_bars, "bars split the cells"),
    ):
        if len(block.lines) > 1 and (bare := without_margin(block, header.legend)):
            block = bare
            notes.append(note)
    _refuse_text_beside(block, header.report)
    first = block.lines[0].lstrip()
    are_lists = first[:1] in "[({" and first[:1] not in header.legend and first[:2] != "[]"
    read = lists.read_list if are_lists else text_grid.reader_for(block.lines, header.legend)
    grid = read(block, header)
    return grid._replace(notes=(*notes, *grid.notes))


def _refuse_one_string(block: Block, report: Report) -> None:
    """Raise `LevelError` for a maze that is written as one string, with `\\n` between its rows."""
    for row, line in enumerate(block.lines[:SAMPLE]):
        parts = line.split("\\n", 5)[1:-1] if "\\" in line else []
        is_even = len(parts) >= FEWEST_ALIKE and min(map(len, parts)) == max(map(len, parts)) > 2
        if is_even and not parts[0].startswith(("',", '",')):
            message = "The maze is one string, with \\n between its rows."
            cure = "Put each row on a line of its own, without the quotes."
            report.fail("bad-list", message, cure, block.place(row, line.index("\\n")))


def _is_setting_and_no_row(line: str, header: Header) -> bool:
    """Return whether a line is surely a `key: value` setting, and so is not a row of the maze."""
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
        is_key = (is_level_file and settings.key_of(line)) or is_setting(number, line)
        if is_in_header or is_key or settings.is_mistyped_key(line):
            header.read(line, number)
        else:
            others.append((number, line))
    for number, line in below:
        is_known = sets_a_known_key(line)
        is_key = (is_level_file and is_known) or is_setting(number, line)
        if is_key := is_key or settings.sets_a_key_among_text(line):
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


def _without_calls(block: Block) -> Block:
    """Return a text without the code that a program has put round each row, if it has any."""

    def bare(line: str) -> str:
        for wrapper in _WRAPPED_ROWS:
            if row := re.fullmatch(wrapper, line):
                return " " * row.start(1) + row[1] + row[2]
        if "rray" not in line and "ist" not in line:
            return line
        return re.sub(_LIST_MAKER, lambda name: " " * len(name[0]), line)

    may_be_wrapped = any(sign in block.glance() for sign in ("(", '["', "['", "- ["))
    changed = may_be_wrapped and sum(bare(line) != line for line in block.lines[:SAMPLE])
    return Block([*map(bare, block.lines)], block.numbers) if changed >= FEWEST_ALIKE else block


def _refuse_text_beside(block: Block, report: Report) -> None:
    """Raise `LevelError` for a label after a row.

    It is not passed over, because it may say where the start is.
    """
    lengths = Counter(map(len, block.lines[:SAMPLE]))
    if len(lengths) < 2 or any(separator in block.lines[0].strip() for separator in ",;\t"):
        return
    usual = lengths.most_common(1)[0][0]
    for row, line in enumerate(block.lines[:SAMPLE]):
        if len(line) > usual + 2 and (label := re.search(_LABEL, line[usual:][:SAMPLE])):
            place = block.place(row, usual + label.start() + 1)
            report.fail("text-beside", "There is text beside this row.", "Remove the text.", place)


def _without_quotation_signs(block: Block, legend: Legend) -> Block | None:
    """Return the rows without the `>` of a quotation, or None if they have none."""
    if ">" in legend or not all(line.startswith(">") for line in block.lines):
        return None
    width = min(len(line) - len(line.lstrip("> ")) for line in block.lines)
    return Block([" " * width + line[width:] for line in block.lines], block.numbers)


def _without_quotes(block: Block, _: Legend) -> Block | None:
    """Return the rows without the quotes round each, or None if they have none."""
    rows = [*filter(None, takewhile(bool, map(re.compile(_QUOTED).fullmatch, block.lines)))]
    if len(rows) < len(block.lines):
        return None
    indent = " " * (len(rows[-1][1]) + 1)
    return Block([indent + row[3].removesuffix("\\n") for row in rows], block.numbers)


def _without_numbers(block: Block, _: Legend) -> Block | None:
    """Return the rows without their row numbers, or None if they have none.

    Numbers beside a table of digits are left in, because the table's reader can tell them from
    tiles.
    """
    if block.lines[0].lstrip()[:2] not in ("0 ", "1 ", "0:", "1:", "1.", "1\t", "00", "01"):
        return None
    if not re.match(_NUMBERED + r"\s*+(?:[^\d\s]|\d\d)", block.lines[0]):
        return None
    found = [match for line in block.lines if (match := re.match(_NUMBERED, line))]
    numbers = [str(int(match[1])) for match in found]
    if len(found) < len(block.lines) or not is_numbering(numbers, SURE_COUNT):
        return None
    # If the numbers are not padded, the rows from 10 on stand one column further right.
    is_ragged = len({len(line.rstrip()) for line in block.lines}) > 1
    if is_ragged and len({len(m.string.rstrip()) - m.end() for m in found}) == 1:
        return Block([" " * found[0].end() + m.string[m.end() :] for m in found], block.numbers)
    return Block([" " * m.end() + m.string[m.end() :] for m in found], block.numbers)


def _without_bars(block: Block, legend: Legend) -> Block | None:
    """Return a table that is split by `|`, as in Markdown, with commas in place of the bars.

    Return None if the lines are not such a table.
    """
    if "|" in legend or (bars := block.lines[0].count("|")) < FEWEST_ALIKE:
        return None
    if re.fullmatch(_MARKDOWN_RULE, block.lines[1]):
        has_heading = not block.lines[0].strip("| ") or re.search(r"\w\w", block.lines[0])
        block = block.without([0, 1] if has_heading else [1])
    elif re.fullmatch(_MARKDOWN_RULE, block.lines[0]):
        block = block.without([0])
    if not block.lines or any(line.count("|") != bars or "_" in line for line in block.lines):
        return None
    inside = (re.sub(r"^(\s*+)\|(.*)\|\s*+$", r"\1 \2", line) for line in block.lines)
    return Block([line.replace("|", ",") for line in inside], block.numbers)
