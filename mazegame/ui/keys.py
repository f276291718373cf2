"""Every command with its keys, and the player's changes to them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from textual.keys import key_to_character


class Command(NamedTuple):
    label: str
    keys: tuple[str, ...]


def _command(label: str, keys: str) -> Command:
    return Command(label, tuple(keys.split()))


MOVES = {"north": "N", "east": "E", "south": "S", "west": "W"}
FIXED = ("confirm", "back")
"""These keep their keys, so that no change can lock the player out of the settings."""

COMMANDS = {
    "north": _command("Move north", "up w k"),
    "east": _command("Move east", "right d l"),
    "south": _command("Move south", "down s j"),
    "west": _command("Move west", "left a h"),
    "compass": _command("Press the compass", "space"),
    "point": _command("Point at a tile", "tab"),
    "undo": _command("Undo", "u ctrl+z"),
    "map": _command("Overview map", "m"),
    "restart": _command("Restart", "r"),
    "show": _command("Show me the proof", "v"),
    "next": _command("Next level", "n"),
    "rewind": _command("Go back to the slip", "b"),
    "copy": _command("Copy the result", "c"),
    "help": _command("Help", "question_mark f1"),
    "pause": _command("Pause or play", "space"),
    "method": _command("Switch method", "tab"),
    "toggle": _command("Wall or floor", "space"),
    "wall": _command("Draw a wall", "1 number_sign"),
    "floor": _command("Erase to floor", "0 full_stop delete"),
    "start": _command("Place the start", "2 at"),
    "exit": _command("Place an exit", "3 e"),
    "door": _command("Place a door", "4 o"),
    "fill": _command("Fill with wall, or clear", "x"),
    "redo": _command("Redo", "y ctrl+y"),
    "fit": _command("Set the tightest budget", "f"),
    "playtest": _command("Playtest", "p"),
    "details": _command("Title, rule and budget", "t"),
    "resize": _command("Resize", "r"),
    "generate": _command("Generate a level", "g"),
    "problem": _command("Go to the next problem", "n"),
    "save": _command("Save", "ctrl+s"),
    "save_as": _command("Save under a new name", "ctrl+o"),
    "confirm": _command("Choose", "enter"),
    "back": _command("Back", "escape q"),
}

_NAMES = {"up": "↑", "right": "→", "down": "↓", "left": "←", "escape": "Esc", "space": "Space"}


def key_name(key: str) -> str:
    if key.startswith("ctrl+"):
        return "^" + key.removeprefix("ctrl+").upper()
    character = key_to_character(key)
    return _NAMES.get(key) or (character if character and character.isprintable() else key.title())


def unshifted(key: str) -> str | None:
    """Terminals send a capital as `W` or as `shift+w`."""
    if key.startswith("shift+"):
        return key.removeprefix("shift+").lower()
    return key.lower() if len(key) == 1 and key.isupper() else None


class Keymap:
    """A key that the player gave to a command wins over any default use of it."""

    def __init__(self, stored: object = None) -> None:
        pairs = stored.items() if isinstance(stored, dict) else ()
        self.custom: dict[str, str] = {name: str(key) for name, key in pairs if name in COMMANDS}

    def assign(self, command: str, key: str | None) -> None:
        """None restores the command's defaults."""
        self.custom = {n: its for n, its in self.custom.items() if n != command and its != key}
        if key:
            self.custom[command] = key

    def command_for(self, key: str, among: Sequence[str]) -> str | None:
        chosen = (name for name in among if self.custom.get(name) == key)
        default = (name for name in among if key in COMMANDS[name].keys)
        return next(chosen, None) or next(default, None)

    def keys_for(self, command: str, among: Iterable[str]) -> list[str]:
        """The keys that really give this command among those others."""
        rivals = [command, *among]
        keys = dict.fromkeys([self.custom.get(command, ""), *COMMANDS[command].keys])
        return [key for key in keys if key and self.command_for(key, rivals) == command]
