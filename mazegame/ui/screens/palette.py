"""The list of all commands, which the player narrows by typing.

Textual's own command palette searches in the background, and crashes if it closes just as results
arrive. This list is short enough to filter as each key is typed.
"""

from functools import partial

from textual.events import Key

from mazegame.ui.keys import COMMANDS, LIST_KEYS, MOVES, key_binding, key_name
from mazegame.ui.screens.base import Action, BaseScreen
from mazegame.ui.screens.dialogs import ChoiceDialog
from mazegame.ui.text import Line


class Palette(ChoiceDialog, inherit_bindings=False):
    BINDINGS = [
        key_binding("enter", "confirm"),
        key_binding("escape", "back"),
        key_binding("up", "move('N')"),
        key_binding("down", "move('S')"),
        *LIST_KEYS,
    ]

    def __init__(self, screen: BaseScreen) -> None:
        app = screen.app
        choices: dict[str, Action] = {}
        self._details = {"Quit": "Ctrl+C"}
        for name in sorted(screen.command_names, key=lambda it: (it in MOVES, COMMANDS[it].label)):
            if screen.offers(name) and name not in ("palette", "confirm"):
                label, _, action = COMMANDS[name]
                choices[label] = partial(app.run_action, action, screen)
                self._details[label] = ", ".join(map(key_name, screen.keys_for(name)))
        for look in app.looks:
            choices[f"Look: {look} theme"] = partial(app.choose, "look", look)
        self._details[f"Look: {app.theme} theme"] = "in use"
        if app.layout_name:
            choices["Keyboard layout"] = app.ask_for_layout
        self._typed = ""
        super().__init__("Commands", "", {**choices, "Quit": app.action_quit})
        self._list.styles.height = "1fr"

    def rows(self) -> list[tuple[str, Line]]:
        words = self._typed.lower().split()
        labels = [it for it in self._choices if all(word in it.lower() for word in words)]
        return [(label, [(self._details.get(label, ""), "faint")]) for label in labels]

    def on_key(self, event: Key) -> None:
        if event.key == "backspace":
            self._typed = self._typed[:-1]
        elif event.is_printable:
            self._typed += event.character or ""
        else:
            return
        self._cursor = 0
        self.redraw()

    def redraw(self) -> None:
        super().redraw()
        search = "Search for" if self.rows() else "No command matches"
        self.show_text(
            f"{search}: {self._typed}" if self._typed else "Type a word to find a command."
        )
