"""A dialog with fields to type in."""

import os
import shlex
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from textual import events
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input

from mazegame.core.text import sanitize
from mazegame.ui.keys import key_binding
from mazegame.ui.screens.base import Action, perform
from mazegame.ui.screens.dialogs import Dialog, paragraph


class Field(Input):
    """A text field that keeps quick typing in order.

    A plain `Input` takes letters at once, but Backspace only after a round trip through the app.
    """

    BINDINGS = [replace(each, priority=True) for each in Binding.make_bindings(Input.BINDINGS)]

    def on_paste(self, event: events.Paste) -> None:
        """Join the pasted lines, as an Input keeps only the first, and chats wrap long codes."""
        event.text = " ".join(event.text.splitlines())


class FormDialog(Dialog):
    """Asks for some text fields, given as a mapping from each name to its first value.

    On Enter, `accept` is given the answers. It returns what to do once the dialog has closed, or
    raises ValueError with a message, and the dialog stays open.
    """

    BINDINGS = [
        key_binding("enter", "confirm"),
        key_binding("tab,down", "next_field(1)"),
        key_binding("shift+tab,up", "next_field(-1)"),
    ]
    FOOTER = [("confirm", "Accept"), ("back", "Cancel")]

    def __init__(
        self,
        title: str,
        text: str,
        fields: Mapping[str, str],
        accept: Callable[[dict[str, str]], Action],
        examples: Mapping[str, str] | None = None,
    ) -> None:
        self._accept = accept
        self._inputs = {
            name: Field(
                sanitize(value), (examples or {}).get(name, ""), compact=True, select_on_focus=False
            )
            for name, value in fields.items()
        }
        self._complaint = paragraph("", "complaint")
        rows = (
            Horizontal(paragraph(name.capitalize(), "label"), field, classes="field")
            for name, field in self._inputs.items()
        )
        super().__init__(title, text, *rows, self._complaint)

    def on_mount(self) -> None:
        self.action_next_field(0)

    def action_next_field(self, by: int) -> None:
        fields = list(self._inputs.values())
        index = next((n + by for n, field in enumerate(fields) if field is self.focused), 0)
        self.set_focus(field := fields[index % len(fields)])
        field.select_all()

    async def action_confirm(self) -> None:
        try:
            action = self._accept({name: box.value.strip() for name, box in self._inputs.items()})
        except ValueError as error:
            text = sanitize(error)
            self._complaint.update(Content(text[:1].upper() + text[1:]))
            return
        self.leave()
        await perform(action)


def typed_path(text: str, folder: Path) -> Path:
    """Return the path typed in a form, without the quoting that terminals give a dropped file."""
    if not os.path.lexists(folder / text):
        with suppress(ValueError):
            if sys.platform == "win32":
                text = text.strip("'\"")
            elif "\\" in text or text.startswith(("'", '"')):
                (text,) = shlex.split(text)
    if not text or "\0" in text:
        raise ValueError("Type the name of a file.")
    return folder / os.path.expanduser(text)  # noqa: PTH111 (Path's method can raise)
