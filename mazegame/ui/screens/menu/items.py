"""What the menu is made of: sections on the left, each one's items, and a card for the item."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.containers import Vertical

from mazegame.core.level import Level
from mazegame.gameplay.names import meaning_of
from mazegame.gameplay.session import Session
from mazegame.ui.app import MazeApp
from mazegame.ui.panels import preview
from mazegame.ui.screens.base import Action
from mazegame.ui.screens.play.screen import PlayScreen, screen_for
from mazegame.ui.text import Line, Span, wrapped
from mazegame.ui.widgets.canvas import Lines
from mazegame.ui.widgets.maze_view import MazeView, zoom_to_fit

_WIDEST_TEXT = 60


class Card(NamedTuple):
    paragraphs: Sequence[Span]
    level: Level | None = None
    """Shown as it is before the first move."""


class Item(NamedTuple):
    label: str
    action: Action
    detail: Line = []
    about: Span | None = None
    card: Card | None = None


class Section:
    name = ""
    about = ""
    opens_at_once = False
    """Whether choosing the section also chooses its item."""

    def __init__(self, app: MazeApp) -> None:
        self.app = app
        self.cursor: int | None = None
        """The item last highlighted; None until the section is first shown."""
        self.played: PlayScreen | None = None
        """The game last opened from here, until the menu has caught up with it."""

    @property
    def detail(self) -> Line:
        return []

    def items(self) -> list[Item]:
        raise NotImplementedError

    def first_choice(self) -> int:
        return 0

    async def play(self, title: str, prepare: Callable[[], Session]) -> None:
        await self.app.when_ready(title, prepare, self.begin)

    def begin(self, session: Session) -> None:
        self.played = PlayScreen(session)
        self.app.push_screen(self.played)


class Group(Section):
    """Sections behind one entry. Once it is opened, they take the place of the menu's own."""

    def __init__(self, app: MazeApp, name: str, about: str, parts: Sequence[Section]) -> None:
        super().__init__(app)
        self.name, self.about, self.parts = name, about, parts

    def items(self) -> list[Item]:
        return [Item(part.name, lambda: None, part.detail) for part in self.parts]


class CardView(Vertical):
    """A few words, and a level as it first looks."""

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


async def open_named(app: MazeApp, text: str) -> bool:
    """Open a daily, a descent or an endless level. Says whether the text named one."""
    if make := meaning_of(text):
        await app.when_ready(text.strip(), make, lambda game: app.push_screen(screen_for(game)))
    return make is not None
