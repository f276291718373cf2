"""What every screen can count on from the app: progress, the look and the keys."""

import os
from collections.abc import Sequence

from rich.console import Console
from textual.app import App
from textual.filter import LineFilter
from textual.theme import Theme

from mazegame.render.ascii import terminal_is_ascii
from mazegame.render.looks import looks_for
from mazegame.storage.progress import Progress
from mazegame.ui.keys import Keymap
from mazegame.ui.theme import AsciiFilter, theme_for


class Shell(App[None]):
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.parting_words = ""
        """Printed after the app ends, where it can be copied like any other text."""
        self.keymap = Keymap(progress.settings.get("keys"))
        self.ascii_only = bool(progress.settings.get("ascii", terminal_is_ascii()))
        color_system = Console(force_terminal=True).color_system
        self.looks = looks_for(color_system, "NO_COLOR" in os.environ)
        best = next(iter(self.looks.values()))
        # A look chosen on a better terminal would be unreadable on this one.
        self.look = self.looks.get(str(progress.settings.get("look")), best)
        super().__init__()

    def get_theme(self, theme_name: str) -> Theme:
        """Always the look's own: Textual then starts in it, and does not have to style twice."""
        return theme_for(self.look)

    def choose_look(self, name: str) -> None:
        self.progress.set("look", name)
        self.look = self.looks[name]
        self.register_theme(theme_for(self.look))
        self.theme = name

    def choose_ascii(self, ascii_only: bool) -> None:
        self.ascii_only = ascii_only
        self.progress.set("ascii", ascii_only)
        self.refresh_css(animate=False)

    def choose_key(self, command: str, key: str | None) -> None:
        self.keymap.assign(command, key)
        self.progress.set("keys", self.keymap.custom)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([_ASCII] if self.ascii_only else [])]


_ASCII = AsciiFilter()
