"""Small screens that ask or tell one thing."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence

from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.events import Key
from textual.widget import Widget
from textual.widgets import Static

from mazegame.core.sanitize import harmless
from mazegame.ui.keys import MOVES
from mazegame.ui.listing import Listing
from mazegame.ui.page import Keyed

Action = Callable[[], object]


async def perform(action: Action) -> None:
    result = action()
    if inspect.iscoroutine(result):
        await result


def paragraph(text: str, classes: str = "") -> Static:
    return Static(Content("\n".join(map(harmless, text.split("\n")))), classes=classes)


class Dialog(Keyed):
    CSS_PATH = "dialogs.tcss"
    SCOPED_CSS = False

    def __init__(self, title: str, text: str = "") -> None:
        super().__init__()
        self._title, self._text = title, paragraph(text)
        self._text.display = bool(text)

    def parts(self) -> Iterator[Widget]:
        box = Vertical(self._text, *self.controls(), id="box")
        box.border_title = Content(harmless(self._title))
        yield box

    def controls(self) -> Iterator[Widget]:
        yield paragraph("Esc cancels", "hint")


class Choice(Dialog):
    KEYS = (*MOVES, "confirm", "back")

    def __init__(self, title: str, text: str, choices: Mapping[str, Action | None]) -> None:
        super().__init__(title, text)
        self._choices, self._cursor = choices, 0
        self._list = Listing("choices", self._point)
        self._list.styles.height = len(choices)

    def controls(self) -> Iterator[Widget]:
        yield self._list

    def redraw(self) -> None:
        self._list.show([(label, []) for label in self._choices], self._cursor)

    def do_move(self, direction: str) -> None:
        self._cursor = (self._cursor + (-1 if direction in "NW" else 1)) % len(self._choices)

    async def do_confirm(self) -> None:
        self.leave()
        if action := list(self._choices.values())[self._cursor]:
            await perform(action)

    async def _point(self, row: int, clicked: bool) -> None:
        if self.is_active:
            self._cursor = row % len(self._choices)
            self.redraw()
            if clicked:
                await self.do_confirm()


def notice(title: str, text: str) -> Choice:
    return Choice(title, text, {"OK": None})


class KeyPrompt(Dialog):
    def __init__(self, label: str, assign: Callable[[str | None], None]) -> None:
        super().__init__(label, "Press the key to use for this. Enter restores the usual keys.")
        self._assign = assign

    async def take_key(self, event: Key) -> bool:
        if event.key != "escape":
            self._assign(None if event.key == "enter" else event.key)
        self.leave()
        return True


class Help(Dialog):
    KEYS = (*MOVES, "help", "confirm", "back")

    def __init__(self, paragraphs: Sequence[str], keys: Sequence[tuple[str, str]]) -> None:
        super().__init__("Help")
        cells = [
            Content.assemble((f"{names:>11} ", "bold $accent"), label) for names, label in keys
        ]
        grid = Vertical(*map(Static, cells), id="keys")
        self._scroll = VerticalScroll(*(paragraph(text, "prose") for text in paragraphs), grid)

    def controls(self) -> Iterator[Widget]:
        yield self._scroll
        yield paragraph("↑↓ scroll · Esc closes", "hint")

    def do_move(self, direction: str) -> None:
        self._scroll.scroll_relative(y=-3 if direction in "NW" else 3, animate=False)

    do_help = do_confirm = Dialog.leave
