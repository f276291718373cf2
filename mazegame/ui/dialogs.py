"""Small screens that ask one thing, or keep the player company while work goes on."""

import asyncio
import inspect
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.events import Key
from textual.widget import Widget
from textual.widgets import Input, Static

from mazegame.core.words import harmless
from mazegame.formats.problems import LevelError
from mazegame.generate import NoLevelFound
from mazegame.ui.background import off_thread
from mazegame.ui.keys import MOVES
from mazegame.ui.listing import Listing
from mazegame.ui.page import Keyed

T = TypeVar("T")
Action = Callable[[], object]

_MOMENT = 0.15


async def perform(action: Action) -> None:
    result = action()
    if inspect.iscoroutine(result):
        await result


def _paragraph(text: str, classes: str = "") -> Static:
    return Static(Content("\n".join(map(harmless, text.split("\n")))), classes=classes)


class Dialog(Keyed):
    CSS_PATH = "dialogs.tcss"
    SCOPED_CSS = False

    def __init__(self, title: str, text: str = "") -> None:
        super().__init__()
        self._title, self._text = title, _paragraph(text)
        self._text.display = bool(text)

    def parts(self) -> Iterator[Widget]:
        box = Vertical(self._text, *self.controls(), id="box")
        box.border_title = Content(harmless(self._title))
        yield box

    def controls(self) -> Iterator[Widget]:
        yield _paragraph("Esc cancels", "hint")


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


class Form(Dialog):
    """`accept` turns the answers into what to do next, or raises ValueError to have them mended."""

    def __init__(
        self,
        title: str,
        text: str,
        fields: Mapping[str, str],
        accept: Callable[[dict[str, str]], Action],
        examples: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(title, text)
        self._accept = accept
        self._inputs = {
            name: Input(
                harmless(value), (examples or {}).get(name, ""), compact=True, select_on_focus=False
            )
            for name, value in fields.items()
        }
        self._complaint = _paragraph("", "complaint")

    def controls(self) -> Iterator[Widget]:
        for name, field in self._inputs.items():
            yield Horizontal(_paragraph(name.capitalize(), "label"), field, classes="field")
        yield self._complaint
        more = "Tab next field · " * (len(self._inputs) > 1)
        yield _paragraph(f"{more}Enter accepts · Esc cancels", "hint")

    def on_mount(self) -> None:
        self._go_to_field(0)

    async def take_key(self, event: Key) -> bool:
        # Left to itself, an Input takes letters at once and Backspace only after a round trip, so
        # quick typing comes out in the wrong order.
        key, field = event.key, self.focused
        if key == "escape":
            self.leave()
        elif key == "enter":
            await self._submit()
        elif key in ("tab", "down", "shift+tab", "up"):
            self._go_to_field(1 if key in ("tab", "down") else -1)
        elif isinstance(field, Input) and event.is_printable and event.character:
            field.replace(event.character, *field.selection)
        elif bound := self.active_bindings.get(key):
            await self.app.run_action(bound.binding.action, bound.node)
        return True

    def _go_to_field(self, by: int) -> None:
        fields = list(self._inputs.values())
        index = next((n + by for n, field in enumerate(fields) if field is self.focused), 0)
        self.set_focus(field := fields[index % len(fields)])
        field.select_all()

    async def _submit(self) -> None:
        try:
            action = self._accept({name: box.value.strip() for name, box in self._inputs.items()})
        except ValueError as error:
            text = harmless(error)
            self._complaint.update(Content(text[:1].upper() + text[1:]))
            return
        self.leave()
        await perform(action)


def typed_path(text: str, folder: Path) -> Path:
    """A path from a form. One dropped on the terminal arrives in quotes."""
    if not text.strip("'\"") or "\0" in text:
        raise ValueError("Type the name of a file.")
    return folder / os.path.expanduser(text.strip("'\""))  # noqa: PTH111 (never raises)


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
        self._scroll = VerticalScroll(*(_paragraph(text, "prose") for text in paragraphs), grid)

    def controls(self) -> Iterator[Widget]:
        yield self._scroll
        yield _paragraph("↑↓ scroll · Esc closes", "hint")

    def do_move(self, direction: str) -> None:
        self._scroll.scroll_relative(y=-3 if direction in "NW" else 3, animate=False)

    do_help = do_confirm = Dialog.leave


class _Wait(Dialog):
    def __init__(self, title: str, task: "asyncio.Task[T]", finish: Action) -> None:
        super().__init__(title, "Thinking…")
        self._job, self._finish, self._began = task, finish, time.monotonic()

    def on_mount(self) -> None:
        self.set_interval(0.1, self._tick)
        self._job.add_done_callback(lambda _: self.app.call_later(self._done))

    def wrap_up(self) -> None:
        self._job.cancel()

    def _tick(self) -> None:
        self._text.update(
            Content(f"Thinking… {time.monotonic() - self._began:.1f} s"), layout=False
        )

    async def _done(self) -> None:
        if self.is_active:
            self.leave()
            await perform(self._finish)


async def when_ready(
    screen: Keyed, title: str, work: Callable[[], T], then: Callable[[T], object]
) -> None:
    """Do work off the UI thread and pass on its result, with a dialog if that takes a while."""
    app, task = screen.app, asyncio.create_task(off_thread(work))

    async def finish() -> None:
        try:
            result = task.result()
        except (LevelError, NoLevelFound) as error:
            app.push_screen(notice(title, "\n".join(str(error).split("\n")[:4])))
        else:
            await perform(lambda: then(result))

    await asyncio.wait([task], timeout=_MOMENT)
    if task.done():
        await finish()
    else:
        app.push_screen(_Wait(title, task, finish))
