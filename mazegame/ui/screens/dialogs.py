"""Small screens that ask or tell one thing."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.events import Key
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList, Static

from mazegame.core.text import harmless
from mazegame.ui.keyboard import is_assignable
from mazegame.ui.keys import LIST_KEYS, MOVES, Hint, bind
from mazegame.ui.screens.base import BaseScreen
from mazegame.ui.widgets.footer import KeyHints
from mazegame.ui.widgets.listing import Listing

Action = Callable[[], object]

_ROWS_AROUND_COPY = 7


async def perform(action: Action) -> None:
    result = action()
    if inspect.iscoroutine(result):
        await result


def paragraph(text: str, classes: str = "") -> Static:
    return Static(Content("\n".join(map(harmless, text.split("\n")))), classes=classes)


class Dialog(BaseScreen, ModalScreen[None]):
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HINTS: Sequence[Hint] = [("back", "Cancel")]

    def __init__(self, title: str, text: str = "") -> None:
        super().__init__()
        self._title, self._text = title, paragraph(text)
        self._text.display = bool(text)

    def parts(self) -> Iterator[Widget]:
        box = Vertical(self._text, *self.controls(), KeyHints(), id="box")
        box.border_title = Content(harmless(self._title))
        yield box

    def controls(self) -> Iterator[Widget]:
        yield from ()

    def redraw(self) -> None:
        self.show_hints(self.HINTS)


class Choice(Dialog):
    BINDINGS = [*bind(*MOVES, "confirm"), *LIST_KEYS]
    HINTS = [("confirm", "Choose"), ("back", "Cancel")]

    def __init__(self, title: str, text: str, choices: Mapping[str, Action | None]) -> None:
        super().__init__(title, text)
        self._choices, self._cursor = choices, 0
        self._list = Listing("choices")
        self._list.styles.height = len(choices)

    def controls(self) -> Iterator[Widget]:
        yield self._list

    def redraw(self) -> None:
        super().redraw()
        self._list.show([(label, []) for label in self._choices], self._cursor)

    def action_move(self, direction: str) -> None:
        self._cursor = (self._cursor + (-1 if direction in "NW" else 1)) % len(self._choices)

    def action_jump(self, where: str) -> None:
        self._cursor = self._list.jump(where)

    async def action_confirm(self) -> None:
        self.leave()
        if action := list(self._choices.values())[self._cursor]:
            await perform(action)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._cursor = event.option_index
        self.app.call_later(self.app.run_action, "confirm", self)


def notice(title: str, text: str) -> Choice:
    return Choice(title, text, {"OK": None})


class Copied(Dialog):
    """Many terminals ignore a request to copy, so the text is also shown, to be selected."""

    BINDINGS = bind("confirm")
    HINTS = [("back", "Close")]

    def __init__(self, text: str) -> None:
        super().__init__("Copied, if your terminal allows it")
        self._copied = harmless(text)

    def on_mount(self) -> None:
        self.app.report_mouse(False)

    def on_unmount(self) -> None:
        self.app.report_mouse(True)

    def redraw(self) -> None:
        super().redraw()
        width, height = self.app.size
        text = f"If not, select it here. It is also printed when you quit.\n\n{self._copied}"
        if len(self._copied) > width * (height - _ROWS_AROUND_COPY):
            text = "It is too long to show here, and is printed when you quit."
        self._text.update(Content(text))
        self._text.display = True

    action_confirm = Dialog.leave


class KeyPrompt(Dialog, inherit_bindings=False):
    BINDINGS = [
        Binding("enter", "confirm", show=False, priority=True),
        Binding("escape", "back", show=False, priority=True),
    ]
    HINTS = [("confirm", "Restore the usual keys"), ("back", "Cancel")]

    def __init__(self, label: str, assign: Callable[[str | None], None]) -> None:
        super().__init__(label, "Press the key to use for this.")
        self._assign = assign

    def action_confirm(self) -> None:
        self._assign(None)
        self.leave()

    def on_key(self, event: Key) -> None:
        event.stop()
        if self.is_active and is_assignable(event.key) and not self.too_small:
            self._assign(event.key)
            self.leave()


class Help(Dialog):
    BINDINGS = [*bind(*MOVES, "help", "confirm"), *LIST_KEYS]
    HINTS = [("north", "Up"), ("south", "Down"), ("back", "Close")]

    def __init__(self, paragraphs: Sequence[str], keys: Sequence[tuple[str, str]]) -> None:
        super().__init__("Help")
        cells = [
            Content.assemble((f"{names:>11} ", "bold $accent"), label) for names, label in keys
        ]
        grid = Vertical(*map(Static, cells), id="keys")
        self._scroll = VerticalScroll(*(paragraph(text, "prose") for text in paragraphs), grid)

    def controls(self) -> Iterator[Widget]:
        yield self._scroll

    def action_move(self, direction: str) -> None:
        self._scroll.scroll_relative(y=-3 if direction in "NW" else 3, animate=False)

    async def action_jump(self, where: str) -> None:
        await self._scroll.run_action(
            {"first": "scroll_home", "last": "scroll_end"}.get(where, where)
        )

    action_help = action_confirm = Dialog.leave
