"""The command palette."""

from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.command import CommandList, CommandPalette

from mazegame.ui.widgets.guarded_list import GuardedList


class _Commands(CommandList, GuardedList):
    pass


class Palette(CommandPalette):
    CSS_PATH = "dialogs.tcss"

    def compose(self) -> ComposeResult:
        for widget in super().compose():
            yield _Commands() if isinstance(widget, CommandList) else widget

    def dismiss(self, result: None = None) -> AwaitComplete:
        # As it comes, a second quick click closes the screen beneath as well.
        return super().dismiss() if self.is_active else AwaitComplete()
