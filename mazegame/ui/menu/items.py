"""What the menu is made of: sections on the left, and each one's items on the right."""

from collections.abc import Callable
from typing import NamedTuple

from mazegame.play.session import Session
from mazegame.ui.dialogs import Action
from mazegame.ui.lines import Line, Span
from mazegame.ui.page import Keyed
from mazegame.ui.waiting import when_ready


class Item(NamedTuple):
    label: str
    action: Action
    detail: Line = []
    about: Span = ("", "text")


class Section:
    name = ""
    about = ""

    def __init__(self, screen: Keyed) -> None:
        self.screen, self.shell = screen, screen.shell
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
        from mazegame.ui.play.screen import PlayScreen  # The menu's first frame need not wait.

        def begin(session: Session) -> None:
            self.shell.push_screen(PlayScreen(session))

        await when_ready(self.screen, title, prepare, begin)
