"""The key hints at the foot of a screen or a dialog."""

from textual.binding import Binding
from textual.widgets import Footer


class KeyHints(Footer):
    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._shown: list[Binding] = []

    async def recompose(self) -> None:
        """A rebuild takes as long as several moves, and Textual asks for five as a screen opens."""
        if not self.is_attached:
            return
        shown = [each.binding for each in self.screen.active_bindings.values() if each.binding.show]
        if shown != self._shown:
            self._shown = shown
            await super().recompose()
