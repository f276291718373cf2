"""Small screens that ask or tell one thing."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.events import Key
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList, Static

from mazegame.core.text import sanitize
from mazegame.ui.keyboard import is_assignable
from mazegame.ui.keys import LIST_KEYS, MOVES, KeyLabel, bind, key_binding
from mazegame.ui.screens.base import Action, BaseScreen, SteadyFooter, perform
from mazegame.ui.text import Line
from mazegame.ui.widgets.listing import Listing

_ROWS_AROUND_COPY = 7
"""The rows that `CopiedDialog` needs for all but the copied text."""


def _plain(text: str) -> Content:
    return Content("\n".join(map(sanitize, text.split("\n"))))


def paragraph(text: str, classes: str = "") -> Static:
    """Return a widget that shows text as it is, never as markup or escape codes."""
    return Static(_plain(text), classes=classes)


class Dialog(BaseScreen, ModalScreen[None]):
    """A box over the current screen, with a title, some text and any controls."""

    CSS_PATH = Path(__file__).with_suffix(".tcss")
    FOOTER: Sequence[KeyLabel] = [("back", "Cancel")]

    def __init__(self, title: str, text: str, *controls: Widget) -> None:
        self._text = Static()
        self.show_text(text)
        box = Vertical(self._text, *controls, SteadyFooter(), id="box")
        box.border_title = Content(sanitize(title))
        super().__init__(box)

    def show_text(self, text: str) -> None:
        self._text.update(_plain(text))
        self._text.display = bool(text)

    def redraw(self) -> None:
        self.show_footer(self.FOOTER)


class ChoiceDialog(Dialog):
    """Offers a list of choices. Taking one closes the dialog and then calls its action."""

    BINDINGS = [*bind(*MOVES, "confirm"), *LIST_KEYS]
    FOOTER = [("confirm", "Choose"), ("back", "Cancel")]

    def __init__(self, title: str, text: str, choices: Mapping[str, Action | None]) -> None:
        self._choices, self._cursor = choices, 0
        self._list = Listing("choices")
        self._list.styles.height = len(choices)
        super().__init__(title, text, self._list)

    def rows(self) -> list[tuple[str, Line]]:
        """Return the label of each choice to show, with the details to show at its right."""
        return [(label, []) for label in self._choices]

    def redraw(self) -> None:
        super().redraw()
        self._list.show(self.rows(), self._cursor)

    def action_move(self, direction: str) -> None:
        self._cursor = (self._cursor + (-1 if direction in "NW" else 1)) % (len(self.rows()) or 1)

    def action_jump(self, where: str) -> None:
        self._cursor = self._list.jump(where)

    async def action_confirm(self) -> None:
        if self._cursor < len(rows := self.rows()):
            self.leave()
            if action := self._choices[rows[self._cursor][0]]:
                await perform(action)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._cursor = event.option_index
        self.confirm_by_click()


class WaitDialog(Dialog):
    """Counts the seconds until a job is done, then calls `finish`. Leaving cancels the job."""

    def __init__(self, title: str, job: "asyncio.Task[Any]", finish: Action) -> None:
        super().__init__(title, "Thinking…")
        self._job, self._finish, self._began = job, finish, time.monotonic()

    def on_mount(self) -> None:
        self.set_interval(0.1, self._tick)
        self._job.add_done_callback(lambda _: self.app.call_later(self._done))

    def on_screen_resume(self) -> None:
        self.app.call_later(self._done)  # The job may have finished behind another dialog.

    def save_state(self) -> None:
        self._job.cancel()

    def _tick(self) -> None:
        seconds = time.monotonic() - self._began
        self._text.update(Content(f"Thinking… {seconds:.1f} s"), layout=False)

    async def _done(self) -> None:
        if self.is_active and self._job.done():
            self.leave()
            await perform(self._finish)


class CopiedDialog(Dialog):
    """Shows copied text to be selected by hand, as many terminals ignore a request to copy."""

    BINDINGS = bind("confirm")
    FOOTER = [("back", "Close")]

    def __init__(self, text: str) -> None:
        super().__init__("Copied, if your terminal allows it", "")
        self._copied = sanitize(text)

    def on_mount(self) -> None:
        self.app.report_mouse(False)

    def on_unmount(self) -> None:
        self.app.report_mouse(True)

    def redraw(self) -> None:
        super().redraw()
        width, height = self.app.size
        advice = "If pasting fails, select the text below. It is also printed when you quit."
        text = f"{advice}\n\n{self._copied}"
        if len(self._copied) > width * (height - _ROWS_AROUND_COPY):
            text = "The copied text is too long to show here, and is printed when you quit."
        self.show_text(text)

    action_confirm = Dialog.leave


class KeyPrompt(Dialog, inherit_bindings=False):
    """Waits for a key, and passes it to `assign`. Enter passes None."""

    BINDINGS = [key_binding("enter", "confirm"), key_binding("escape", "back")]
    FOOTER = [("confirm", "Restore the usual keys"), ("back", "Cancel")]

    def __init__(self, label: str, assign: Callable[[str | None], None]) -> None:
        super().__init__(label, "Press the key that you want to use for this command.")
        self._assign = assign

    def action_confirm(self) -> None:
        self._assign(None)
        self.leave()

    def on_key(self, event: Key) -> None:
        event.stop()
        if self.is_active and is_assignable(event.key) and not self.too_small:
            self._assign(event.key)
            self.leave()


class HelpDialog(Dialog):
    """Shows some paragraphs or widgets, and under them a table of keys with what each does."""

    BINDINGS = [*bind(*MOVES, "help", "confirm"), *LIST_KEYS]
    FOOTER = [("north", "Up"), ("south", "Down"), ("back", "Close")]

    def __init__(
        self, parts: Sequence[str | Widget], keys: Sequence[tuple[str, str]], title: str = "Help"
    ) -> None:
        cells = [
            Content.assemble((f"{names:>12} ", "bold $footer-key-foreground"), label)
            for names, label in keys
        ]
        grid = Vertical(*map(Static, cells), id="keys")
        widgets = (paragraph(it, "prose") if isinstance(it, str) else it for it in parts)
        self._scroll = VerticalScroll(*widgets, grid)
        super().__init__(title, "", self._scroll)

    def action_move(self, direction: str) -> None:
        self._scroll.scroll_relative(y=-3 if direction in "NW" else 3, animate=False)

    async def action_jump(self, where: str) -> None:
        await self._scroll.run_action(
            {"first": "scroll_home", "last": "scroll_end"}.get(where, where)
        )

    action_help = action_confirm = Dialog.leave
