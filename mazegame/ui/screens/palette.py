"""The command palette."""

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette


class Palette(CommandPalette):
    def dismiss(self, result: None = None) -> AwaitComplete:
        # As it comes, a second quick click closes the screen beneath as well.
        return super().dismiss() if self.is_active else AwaitComplete()
