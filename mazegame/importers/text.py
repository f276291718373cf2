"""From a text to its maze, and the lines around that."""

from mazegame.importers.forms import FORMS
from mazegame.importers.forms.form import Context
from mazegame.importers.forms.margins import refuse_one_string, without_wrappers
from mazegame.importers.surroundings import is_meant_as_key
from mazegame.levelfile.block import Block
from mazegame.levelfile.grid import SymbolGrid
from mazegame.levelfile.header import Header, is_remark, sets_a_known_key

_MOST_BESIDE = 200


def import_text(text: Block, header: Header) -> SymbolGrid:
    keys = []
    if ":" in "".join(text.lines):
        keys = [n for n, line in enumerate(text.lines) if sets_a_known_key(line)]
    block = text.without(keys).trimmed()
    if not block.lines:
        header.report.fail_empty()
    context = Context(header)
    refuse_one_string(block, header.report)
    block = without_wrappers(block)
    form, maze = next((form, maze) for form in FORMS if (maze := form.find(block, context)))
    first, last = maze.numbers[0], maze.numbers[-1]
    above, below = text.numbered(stop=first), text.numbered(start=last + 1)
    inside = [(text.numbers[n], text.lines[n]) for n in keys if first < text.numbers[n] < last]
    around = _without_header(above, inside + below, header)
    grid = form.read(maze, context)
    beside = grid.beside or _beside(maze, block)
    return grid._replace(first_line=first, around=around, beside=beside)


def _without_header(
    above: list[tuple[int, str]], below: list[tuple[int, str]], header: Header
) -> list[tuple[int, str]]:
    """The lines that can be passed over. In a level file, all above the maze is its header."""
    is_level_file = header.is_in_file or any(sets_a_known_key(line) for _, line in above)
    around = []
    for number, line in above:
        is_fence = line.lstrip().startswith("```")
        if not is_fence and (is_level_file or is_meant_as_key(line)):
            header.read(line, number)
        else:
            around.append((number, line))
    for number, line in below:
        if sets_a_known_key(line) and (is_level_file or not is_remark(line)):
            header.refuse_below(number)
        else:
            around.append((number, line))
    return around


def _beside(maze: Block, text: Block) -> str:
    """What a form has left out of the maze's own first and last lines."""
    first, last = (text.lines[text.numbers.index(maze.numbers[end])] for end in (0, -1))
    before = first.partition(maze.lines[0].strip() or first)[0]
    after = last.rpartition(maze.lines[-1].strip() or last)[2]
    return f"{before[-_MOST_BESIDE:]} {after[:_MOST_BESIDE]}".strip()
