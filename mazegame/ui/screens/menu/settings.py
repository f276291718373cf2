"""The menu's settings: the look and the keys."""

from functools import partial

from mazegame.ui.keys import COMMANDS, FIXED, key_name
from mazegame.ui.screens.dialogs import KeyPrompt
from mazegame.ui.screens.menu.items import Item, Section


class Settings(Section):
    name = "Settings"
    about = "The look, and the keys."

    def items(self) -> list[Item]:
        app = self.app
        looks = f"This terminal can show: {', '.join(app.looks)}.", "text"
        return [
            Item("Look", self._next_look, [(app.look.name, "accent")], looks),
            self._switch("ASCII only", "ascii", app.ascii_only),
            self._switch("Animations", "animations", app.animation_level != "none"),
            *(self._key_item(name) for name in COMMANDS if name not in FIXED),
        ]

    def _switch(self, label: str, setting: str, is_on: bool) -> Item:
        flip = partial(self.app.choose, setting, not is_on)
        return Item(label, flip, [("on" if is_on else "off", "accent")])

    def _next_look(self) -> None:
        looks = list(self.app.looks)
        self.app.choose("look", looks[(looks.index(self.app.look.name) + 1) % len(looks)])

    def _key_item(self, name: str) -> Item:
        app, label = self.app, COMMANDS[name].label
        keys = " ".join(map(key_name, app.keys.keys_for(name, app.keys.custom)))

        def ask() -> None:
            app.push_screen(KeyPrompt(label, partial(app.choose_key, name)))

        return Item(label, ask, [(keys, "faint")], ("Choose this to give it another key.", "text"))
