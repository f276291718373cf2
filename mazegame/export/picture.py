"""Laying out a level for a screen: its title, then the maze, then a caption."""

from mazegame.core.level import Level
from mazegame.export.board import WHITE, Board
from mazegame.export.captions import GREY, Column, printable
from mazegame.export.shapes import Drawing, Group, Rectangle
from mazegame.export.walk import Walk

_USUAL_SIDE = 760
"""Around a maze with a longer side than this, in pixels, the text and spaces grow in proportion."""
_MARGIN = 36
_SPACE_AROUND_MAZE = 22
_NARROWEST_TEXT = 440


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
