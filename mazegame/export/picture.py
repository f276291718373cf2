"""Laying out a level for a screen, and the captions that pictures and printed pages share."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from unicodedata import east_asian_width

from mazegame.core.grid import Position
from mazegame.core.kinds import Kind
from mazegame.core.level import DOOR_LETTERS, Level
from mazegame.core.text import counted, sanitize
from mazegame.export.board import WALL, WHITE, Board, terrain_sample
from mazegame.export.cells import WAYS_ON_A_PAGE, steps_in_cells
from mazegame.export.shapes import Drawing, Group, Rectangle, Shape, Text
from mazegame.export.walk import Stop, Walk
from mazegame.rules import judge

_USUAL_SIDE = 760
"""Around a maze with a longer side than this, in pixels, the text and spaces grow in proportion."""
_MARGIN = 36
_SPACE_AROUND_MAZE = 22
_NARROWEST_TEXT = 440
GREY = "#5d6678"
_WHAT_A_STEP_IS = "A step goes from one square to the next."
_HOW_TO_RULE_OUT = (
    "Step on a door to rule it out. Or press the compass, which points one way. That rules out "
    "every door whose shortest route from your square starts in another direction."
)
_TIES = (
    "If two routes to a door are equally short, use the one whose first step comes first in this "
    "order: up, right, down, left."
)
_HOW_TO_DRAW_A_PLAN = (
    "The compass always points the way that is hardest for you, so plan for every way. Draw your "
    "route and circle each square where you press. From there, draw a route for each way that the "
    "compass could point."
)
_TERRAIN_RULES = {
    Kind.LODESTONE: "Lodestone: the compass does not work on these squares.",
    Kind.SPARE: "Spare press: step on this square to get one more press of the compass.",
    Kind.MILESTONE: "Milestone: step on this square, and it names a number of steps. That rules "
    "out every door that is not exactly that far from it. Plan for every number it could name.",
}
_MOST_LINES = 4
"""A paragraph is cut short after this many lines, so that no title pushes the maze off a page."""
_MOST_CHARACTERS = 1000


def draw(level: Level, walk: Walk | None = None) -> Drawing:
    """Return a picture of the level, with a route drawn on it if `walk` is given."""
    board = Board(level, walk)
    zoom = max(board.width, board.height, _USUAL_SIDE) / _USUAL_SIDE
    margin, space = round(_MARGIN * zoom), _SPACE_AROUND_MAZE * zoom
    inside = max(board.width, round(_NARROWEST_TEXT * zoom))
    text = Column(margin + board.inset, margin, inside - 2 * board.inset)
    text.write(level.title, 30 * zoom, bold=True)
    text.write(level.author and f"by {level.author}", 15 * zoom, GREY)
    top = round(text.y + space) if text.shapes else margin
    maze = Group(margin + (inside - board.width) // 2, top, list(board.shapes()))
    text.y = top + board.height + space
    text.write_caption(board, 16 * zoom, level.note)
    width, height = inside + 2 * margin, round(text.y + 0.8 * margin)
    shapes = [Rectangle(0, 0, width, height, WHITE), maze, *text.shapes]
    return Drawing(width, height, printable(level.title or "A maze"), shapes)


@dataclass
class Column:
    """A column of text that grows downward as paragraphs are added to it."""

    left: float
    y: float
    """The height on the page at which the next paragraph will begin."""
    width: float
    shapes: list[Shape] = field(default_factory=list)

    def write(
        self, text: str, size: float, colour: str = WALL, *, bold: bool = False, indent: float = 0
    ) -> None:
        """Add a paragraph. Empty text adds nothing and takes no room."""
        lines = _wrapped(printable(text), (self.width - indent) / size / (1.1 if bold else 1))
        for line in lines:
            self.shapes.append(Text(self.left + indent, self.y + size, line, size, colour, bold))
            self.y += size * 1.3
        self.y += size * 0.35 if lines else 0

    def write_caption(self, board: Board, size: float, note: str = "") -> None:
        """Add what the reader has to do, or the length of the route drawn, and then any rules."""
        small = size * 0.85
        self.write(_result(board, board.walk) if board.walk else _task(board), size)
        for paragraph in (note, *_details(board)):
            self.write(paragraph, small, GREY)
        for kind, rule in _TERRAIN_RULES.items():
            if board.level.tiles_of(kind) and not (board.walk and board.walk.stops):
                middle = self.left + 0.7 * small, self.y + 0.65 * small
                self.shapes += terrain_sample(kind, middle, 1.4 * small)
                self.write(rule, small, GREY, indent=2 * small)


def _length(board: Board, steps: int) -> str:
    """Return a text like "12 steps", counted in the squares drawn, which may be two tiles each."""
    return counted(steps_in_cells(board.level, steps) if board.in_cells else steps, "step")


def _task(board: Board) -> str:
    level = board.level
    if level.doors:
        budget = judge(level) if None in (level.compass, level.steps) else level
        return (
            "Start at S, and rule out doors until one is left. That door opens: reach it in at "
            f"most {_length(board, budget.steps or 0)}. "
            f"You have {counted(budget.compass or 0, 'press')} of the compass."
        )
    limit = ""
    if level.steps is not None:
        limit = f" in at most {_length(board, level.steps)} from square to square"
    return f"Find the way from S to {'any E' if len(level.exits) > 1 else 'E'}{limit}."


def _result(board: Board, walk: Walk) -> str:
    presses = f" and {counted(len(walk.arrows), 'press')}" if walk.arrows else ""
    return f"{walk.label}: {_length(board, len(walk.route))}{presses}."


def _details(board: Board) -> Iterator[str]:
    level, walk = board.level, board.walk
    if walk and walk.stops:
        for number, stop in enumerate(walk.stops, 1):
            what = _what_happens(level, stop, is_last=number == len(walk.stops))
            yield f"{number}. After {counted(stop.steps, 'step')}, {what}"
        yield "The route shown is the worst case: whichever door opens, no more steps are needed."
        return
    if walk and board.on_paper:
        return  # An answer key need not repeat what the worksheet says.
    if walk or level.doors:
        yield _WHAT_A_STEP_IS
    if walk:
        if walk.arrows:
            yield "Each circle shows where the compass is pressed, and which way it points."
    elif level.doors:
        yield from (_HOW_TO_RULE_OUT, _TIES, _HOW_TO_DRAW_A_PLAN)
    elif level.compass is not None and not board.on_paper:
        presses = counted(level.compass, "compass press")
        yield f'In the game, this level gives {presses} and is played by the "{level.rule}" rule.'


def _what_happens(level: Level, stop: Stop, *, is_last: bool) -> str:
    def letter(door: Position) -> str:
        return DOOR_LETTERS[level.doors.index(door)]

    if is_last:
        return f"door {letter(stop.position)} opens."
    *others, last = map(letter, stop.doors_left)
    left = f"{', '.join(others)} and {last} remain." if others else f"{last} remains."
    if stop.arrow:
        return f"press. It points {WAYS_ON_A_PAGE[stop.arrow]}. {left}"
    kind = dict(level.specials)[stop.position]
    if kind == Kind.DOOR:
        return f"rule out {letter(stop.position)}. {left}"
    return "take the spare press." if kind == Kind.SPARE else f"read the milestone. {left}"


def printable(text: str) -> str:
    """Return the text without the characters that a terminal would obey or that XML forbids."""
    return re.sub("[\ufffe\uffff]", "\ufffd", sanitize(text[:_MOST_CHARACTERS]))


def _wrapped(text: str, ems: float) -> list[str]:
    """Break text into lines that are at most `ems` wide, where one em is the font's size."""
    if not text:
        return []
    most = int(ems * len(text) / sum(map(_width, text)))
    while True:
        lines = textwrap.wrap(text, most, max_lines=_MOST_LINES, placeholder="…")
        if all(sum(map(_width, line)) <= ems for line in lines):
            return lines
        most -= 1


def _width(character: str) -> float:
    """Return a generous guess at a character's width in ems, since the viewer picks the font."""
    if east_asian_width(character) in "WF" or character in "MWmw@%—…ЖШЩЮжшщю":
        return 1.05
    return 0.36 if character in " .,:;'!ijlftI" else 0.78 if character.isupper() else 0.64
