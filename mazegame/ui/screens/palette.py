"""The command palette."""

from textual.await_complete import AwaitComplete
from textual.command import CommandList, CommandPalette


class Palette(CommandPalette):
    CSS_PATH = "dialogs.tcss"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # An OptionList fails on a page key while it has no room.
        lists = self.query(CommandList)
        return action != "command_list" or any(each.scrollable_content_region for each in lists)

    def dismiss(self, result: None = None) -> AwaitComplete:
        # As it comes, a second quick click closes the screen beneath as well.
        return super().dismiss() if self.is_active else AwaitComplete()
