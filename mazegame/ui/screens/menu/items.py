"""What the menu is made of: sections on the left, each one's items, and a card for the item."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazegame.core.level import Level
from mazegame.gameplay.session import Session
from mazegame.ui.screens.base import BaseScreen
from mazegame.ui.screens.dialogs import Action
from mazegame.ui.screens.play.screen import PlayScreen
from mazegame.ui.screens.waiting import when_ready
from mazegame.ui.text import Line, Span


class Card(NamedTuple):
    paragraphs: Sequence[Span]
    level: Level | None = None
    """Shown as it is before the first move."""


class Item(NamedTuple):
    label: str
    action: Action
    detail: Line = []
    about: Span = ("", "text")
    card: Card | None = None


class Section:
    name = ""
    about = ""
    opens_at_once = False
    """Whether choosing the section also chooses its item."""

    def __init__(self, screen: BaseScreen) -> None:
        self.screen, self.app = screen, screen.app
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
        await when_ready(self.app.screen, title, prepare, self.begin)

    def begin(self, session: Session) -> None:
        self.played = PlayScreen(session)
        self.app.push_screen(self.played)


class Group(Section):
    """Sections behind one entry. Once it is opened, they take the place of the menu's own."""

    def __init__(self, screen: BaseScreen, name: str, about: str, parts: Sequence[Section]) -> None:
        super().__init__(screen)
        self.name, self.about, self.parts = name, about, parts

    def items(self) -> list[Item]:
        return [Item(part.name, lambda: None, part.detail) for part in self.parts]
