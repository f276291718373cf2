"""A dialog with fields to type in."""

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from textual.containers import Horizontal
from textual.content import Content
from textual.events import Key
from textual.widget import Widget
from textual.widgets import Input

from mazegame.core.sanitize import harmless
from mazegame.ui.dialogs import Action, Dialog, paragraph, perform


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
        self._complaint = paragraph("", "complaint")

    def controls(self) -> Iterator[Widget]:
        for name, field in self._inputs.items():
            yield Horizontal(paragraph(name.capitalize(), "label"), field, classes="field")
        yield self._complaint
        more = "Tab next field · " * (len(self._inputs) > 1)
        yield paragraph(f"{more}Enter accepts · Esc cancels", "hint")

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
