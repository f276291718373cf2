"""The one drawing of a level that every picture is made from: a title, the maze and a caption."""

import re
import textwrap
from unicodedata import east_asian_width

from mazegame.core.level import Level
from mazegame.core.text import counted, harmless
from mazegame.core.verdict import Verdict
from mazegame.export.board import PAPER, WALL, Board
from mazegame.export.shapes import Box, Drawing, Group, Shape, Text

_FAINT = "#5d6678"
# For a maze of the usual size; around a larger one, these and the type grow in step.
_USUAL_SIDE, _MARGIN, _GAP, _NARROWEST = 760, 36, 26, 440
_MOST_LINES, _MOST_CHARACTERS = 4, 1000


def draw(level: Level, solution: Verdict | None = None) -> Drawing:
    board = Board(level, solution)
    unit = max(board.width, board.height, _USUAL_SIDE) / _USUAL_SIDE
    margin, room = round(_MARGIN * unit), max(board.width, round(_NARROWEST * unit))
    shapes: list[Shape] = []
    left, y = margin + board.inset, float(margin)

    def write(text: str, size: float, colour: str, *, bold: bool = False) -> None:
        nonlocal y
        size *= unit
        for line in _wrapped(text, (room - 2 * board.inset) / size / (1.1 if bold else 1)):
            shapes.append(Text(left, y + size, line, size, colour, bold))
            y += size * 1.4

    write(level.title, 30, WALL, bold=True)
    write(level.author and f"by {level.author}", 15, _FAINT)
    top = round(y + _GAP * unit * bool(shapes))
    shapes.append(Group(margin + (room - board.width) // 2, top, list(board.shapes())))
    y = top + board.height + _GAP * unit
    write(_task(level) if solution is None else _result(solution), 16, WALL)
    y += 4 * unit
    write(level.note, 14, _FAINT)
    write(_budget(level), 14, _FAINT)
    width, height = room + 2 * margin, round(y + 0.8 * margin)
    return Drawing(
        width, height, _printable(level.title), [Box(0, 0, width, height, PAPER), *shapes]
    )


def _task(level: Level) -> str:
    if level.doors:
        return f"Start at S. One of the {len(level.doors)} doors is the way out."
    return f"Find the way from S to {'any E' if len(level.exits) > 1 else 'E'}."


def _result(verdict: Verdict) -> str:
    presses = len(verdict.best_play or "") - (verdict.par or 0)
    label = "Solution" if verdict.winnable else "The best play, over budget"
    return f"{label}: {counted(verdict.par or 0, 'step')} and {counted(presses, 'press')}."


def _budget(level: Level) -> str:
    limits = ((level.compass, "compass press"), (level.steps, "step"))
    parts = [counted(count, noun) for count, noun in limits if count is not None]
    return " · ".join([f"{level.rule.capitalize()} rule", *parts]) if parts else ""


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
