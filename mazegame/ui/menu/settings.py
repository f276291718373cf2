"""The menu's settings: the look and the keys."""

from functools import partial

from mazegame.ui.dialogs import KeyPrompt
from mazegame.ui.keys import COMMANDS, FIXED, key_name
from mazegame.ui.menu.items import Item, Section


class Settings(Section):
    name = "Settings"
    about = "The look, and the keys."

    def items(self) -> list[Item]:
        shell = self.shell
        looks = f"This terminal can show: {', '.join(shell.looks)}.", "text"
        toggle_ascii = partial(shell.choose_ascii, not shell.ascii_only)
        return [
            Item("Look", self._next_look, [(shell.look.name, "accent")], looks),
            Item("ASCII only", toggle_ascii, [("on" if shell.ascii_only else "off", "accent")]),
            *(self._key_item(name) for name in COMMANDS if name not in FIXED),
        ]

    def _next_look(self) -> None:
        looks = list(self.shell.looks)
        self.shell.choose_look(looks[(looks.index(self.shell.look.name) + 1) % len(looks)])

    def _key_item(self, name: str) -> Item:
        shell, label = self.shell, COMMANDS[name].label
        keys = " ".join(map(key_name, shell.keymap.keys_for(name, shell.keymap.custom)))

        def ask() -> None:
            shell.push_screen(KeyPrompt(label, partial(shell.choose_key, name)))

        return Item(label, ask, [(keys, "faint")], ("Choose this to give it another key.", "text"))
