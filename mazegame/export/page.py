"""The one drawing of a level that every picture is made from: a title, the maze and a caption."""

import re
import textwrap
from collections.abc import Iterator
from unicodedata import east_asian_width

from mazegame.core.kinds import TERRAIN
from mazegame.core.level import Level
from mazegame.core.text import counted, harmless
from mazegame.export.board import PAPER, WALL, Board, terrain_sample
from mazegame.export.cells import is_bitmap, moves_in
from mazegame.export.shapes import Drawing, Rectangle, Shape, Shifted, Text
from mazegame.export.walk import Walk
from mazegame.rules import judge
from mazegame.rules.request import SeedTitle

_FAINT = "#5d6678"
# For a maze of the usual size; around a larger one, these and the type grow in step.
_USUAL_SIDE, _MARGIN, _GAP, _NARROWEST = 760, 36, 26, 440
_MOST_LINES, _MOST_CHARACTERS = 4, 1000
_HOW_DOORS_WORK = (
    "Step on a door to try it. A press points along a shortest way to the real door: "
    "in a tie, the first of up, right, down and left."
)


def draw(level: Level, walk: Walk | None = None, *, for_pencil: bool = False) -> Drawing:
    """Its numbers count the squares that it shows. For a pencil it leaves out the game's terms."""
    if walk and is_bitmap(level):
        walk = walk._replace(arrows={})  # Its tiles are too small to show a press.
    title = "" if for_pencil and isinstance(level.title, SeedTitle) else level.title
    board = Board(level, walk)
    unit = max(board.width, board.height, _USUAL_SIDE) / _USUAL_SIDE
    margin, room = round(_MARGIN * unit), max(board.width, round(_NARROWEST * unit))
    shapes: list[Shape] = []
    left, y = margin + board.inset, float(margin)

    def write(text: str, size: float, colour: str, indent: float = 0, bold: bool = False) -> None:
        nonlocal y
        size *= unit
        ems = (room - 2 * board.inset - indent) / size / (1.1 if bold else 1)
        for line in _wrapped(text, ems):
            shapes.append(Text(left + indent, y + size, line, size, colour, bold))
            y += size * 1.4

    write(title, 30, WALL, bold=True)
    write(level.author and f"by {level.author}", 15, _FAINT)
    top = round(y + _GAP * unit) if shapes else margin
    shapes.append(Shifted(margin + (room - board.width) // 2, top, list(board.shapes())))
    y = top + board.height + _GAP * unit
    write(_result(level, walk, board) if walk else _task(level, board), 16, WALL)
    y += 4 * unit
    write(level.note, 14, _FAINT)
    for line in _small_print(level, walk, board, for_pencil):
        write(line, 14, _FAINT)
    for kind in TERRAIN:
        if level.tiles_of(kind):
            y += 6 * unit
            shapes += terrain_sample(kind, (left + 11 * unit, y + 9 * unit), 22 * unit)
            write(f"{kind.word.capitalize()}: {kind.about}", 14, _FAINT, indent=30 * unit)
    width, height = room + 2 * margin, round(y + 0.8 * margin)
    paper = Rectangle(0, 0, width, height, PAPER)
    return Drawing(width, height, _printable(title or "A maze"), [paper, *shapes])


def _length(level: Level, steps: int, board: Board) -> str:
    return counted(moves_in(level, steps), "move") if board.in_cells else counted(steps, "step")


def _task(level: Level, board: Board) -> str:
    if level.doors:
        budget = judge(level) if None in (level.compass, level.steps) else level
        return (
            f"One of the {len(level.doors)} doors is the way out, and luck never helps. "
            f"Be sure to get out from S in {counted(budget.steps or 0, 'step')}, "
            f"with {counted(budget.compass or 0, 'press')} of a compass."
        )
    limit = "" if level.steps is None else f" in at most {_length(level, level.steps, board)}"
    return f"Find the way from S to {'any E' if len(level.exits) > 1 else 'E'}{limit}."


def _result(level: Level, walk: Walk, board: Board) -> str:
    presses = f" and {counted(len(walk.arrows), 'press')}" if walk.arrows else ""
    return f"{walk.label}: {_length(level, len(walk.route), board)}{presses}."


def _small_print(level: Level, walk: Walk | None, board: Board, for_pencil: bool) -> Iterator[str]:
    if walk or level.doors or level.steps is not None:
        yield f"A {'move' if board.in_cells else 'step'} goes from one square to the next."
    if walk:
        if walk.arrows:
            yield "A circle is a press of the compass, with the way that it points."
    elif level.doors:
        yield _HOW_DOORS_WORK
    elif level.compass is not None and not for_pencil:
        yield f"In the game: {level.rule} rule, {counted(level.compass, 'compass press')}."


def _printable(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "\ufffd", harmless(text[:_MOST_CHARACTERS]))  # XML bars these.


def _wrapped(text: str, ems: float) -> list[str]:
    """Whoever shows the text picks the font, so the widths are generous guesses."""
    text = _printable(text)
    if not text:
        return []
    most = int(ems * len(text) / sum(map(_width, text)))
    while True:
        lines = textwrap.wrap(text, most, max_lines=_MOST_LINES, placeholder="…")
        if all(sum(map(_width, line)) <= ems for line in lines):
            return lines
        most -= 1


def _width(character: str) -> float:
    if east_asian_width(character) in "WF" or character in "MWmw@%—…ЖШЩЮжшщю":
        return 1.05
    return 0.36 if character in " .,:;'!ijlftI" else 0.78 if character.isupper() else 0.64
