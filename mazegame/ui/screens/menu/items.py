"""What the menu is made of: sections on the left, and each one's items on the right."""

from collections.abc import Callable
from typing import NamedTuple

from mazegame.play.session import Session
from mazegame.ui.screens.base import BaseScreen
from mazegame.ui.screens.dialogs import Action
from mazegame.ui.screens.waiting import when_ready
from mazegame.ui.text import Line, Span


class Item(NamedTuple):
    label: str
    action: Action
    detail: Line = []
    about: Span = ("", "text")


class Section:
    name = ""
    about = ""

    def __init__(self, screen: BaseScreen) -> None:
        self.screen, self.app = screen, screen.app
        self.cursor: int | None = None
        """The item last highlighted; None until the section is first shown."""

    @property
    def detail(self) -> Line:
        return []

    def items(self) -> list[Item]:
        raise NotImplementedError

    def first_choice(self) -> int:
        return 0

    async def play(self, title: str, prepare: Callable[[], Session]) -> None:
        from mazegame.ui.screens.play.screen import (
            PlayScreen,  # The menu's first frame need not wait.
        )

        def begin(session: Session) -> None:
            self.app.push_screen(PlayScreen(session))

        await when_ready(self.screen, title, prepare, begin)
