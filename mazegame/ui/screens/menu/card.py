"""The card beside the menu's items: a level as it first looks, and a few words."""

from textual.containers import Vertical

from mazegame.core.level import Level
from mazegame.ui.panels import preview
from mazegame.ui.screens.menu.items import Card
from mazegame.ui.text import Line, wrapped
from mazegame.ui.widgets.canvas import Lines
from mazegame.ui.widgets.maze_view import MazeView, zoom_to_fit

_WIDEST_TEXT = 60


class CardView(Vertical):
    def __init__(self) -> None:
        self._board, self._words = MazeView(has_cursor=False), Lines()
        self._level: Level | None = None
        super().__init__(self._words, self._board, id="card")

    def show(self, card: Card | None, width: int, height: int) -> None:
        self.display = bool(card)
        if not card:
            return
        lines: list[Line] = []
        for text, ink in card.paragraphs:
            paragraph = wrapped(text, ink, min(width, _WIDEST_TEXT))
            lines += paragraph
            if len(paragraph) > 1 and not card.level:
                lines.append([])
        self._words.styles.height = len(lines) + 1
        self._words.show(lines)
        self._board.display = bool(card.level)
        if card.level:
            self._show_board(card.level, width, height - len(lines) - 1)

    def _show_board(self, level: Level, width: int, height: int) -> None:
        scene, board = self._board.scene, self._board
        if level is not self._level or not scene:
            self._level, scene = level, preview(level)
            board.reset()
        box, grid = scene.bounds, level.grid
        board.zoomed_out = 2 * box.cols > width or box.rows > height
        zoom = zoom_to_fit(grid, width, height)
        rows, cols = (box.rows + 1) // 2, box.cols
        if not board.zoomed_out:
            rows, cols = zoom * grid.rows, 2 * zoom * grid.cols
        board.styles.width, board.styles.height = min(cols, width), max(min(rows, height), 0)
        board.show(scene)
