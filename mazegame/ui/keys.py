"""Every command with its keys, and the player's changes to them."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import format_key

from mazegame.core.kinds import TERRAIN, Kind
from mazegame.ui.keyboard import is_assignable

KeyLabel = tuple[str, str]
"""A command (or `move`, or `run`) and what the footer calls it."""


class Command(NamedTuple):
    label: str
    keys: list[str]
    action: str


MOVES = {"north": "N", "east": "E", "south": "S", "west": "W"}
FIXED = ("confirm", "back")
"""These keep their keys, so that no change can lock the player out of the settings."""

_TABLE = {
    "north": ("Move north", "up w k"),
    "east": ("Move east", "right d l"),
    "south": ("Move south", "down s j"),
    "west": ("Move west", "left a h"),
    "compass": ("Press the compass", "space"),
    "point": ("Point at a tile", "tab"),
    "undo": ("Undo", "u ctrl+z"),
    "map": ("Overview map", "m"),
    "restart": ("Restart", "r"),
    "show": ("Show me the proof", "v"),
    "next": ("Next level", "n"),
    "rewind": ("Go back to the slip", "b"),
    "copy": ("Copy the result", "c"),
    "hint": ("Hint", "i"),
    "review": ("Review the game", "e"),
    "share": ("Copy the level's code", "ctrl+l"),
    "palette": ("All commands", "ctrl+p colon"),
    "help": ("Help", "question_mark f1"),
    "pause": ("Pause or play", "space"),
    "method": ("Switch method", "tab"),
    "toggle": ("Wall or floor", "space"),
    "wall": ("Draw a wall", "1 number_sign"),
    "floor": ("Erase to floor", "0 full_stop delete"),
    "start": ("Place the start", "2 at"),
    "exit": ("Place an exit", "3 e"),
    "door": ("Place a door", "4 o"),
    **{kind.word: (f"Place {kind.word}", str(kind.value)) for kind in TERRAIN},
    "fill": ("Fill with wall, or clear", "x"),
    "redo": ("Redo", "y ctrl+y"),
    "fit": ("Set the tightest budget", "f"),
    "playtest": ("Playtest", "p"),
    "details": ("Title, rule and budget", "t"),
    "resize": ("Resize", "r"),
    "generate": ("Generate a level", "g"),
    "problem": ("Go to the next problem", "n"),
    "improve": ("Make the suggested change", "i"),
    "save": ("Save", "ctrl+s"),
    "save_as": ("Save under a new name", "ctrl+o"),
    "confirm": ("Choose", "enter"),
    "back": ("Back", "escape q"),
}
PLACED = {"floor" if kind == Kind.OPEN else kind.word: kind for kind in Kind}
"""The editor's command for each kind of tile."""
_ACTIONS = {
    **{name: f"move('{way}')" for name, way in MOVES.items()},
    **{name: f"place('{kind.symbol}')" for name, kind in PLACED.items()},
    "toggle": "flip",  # Every Textual widget already has an `action_toggle`.
}
COMMANDS = {
    name: Command(label, keys.split(), _ACTIONS.get(name, name))
    for name, (label, keys) in _TABLE.items()
}


def _binding(keys: str, action: str, id: str | None = None) -> BindingType:
    # Only priority bindings run before the next key is read, which a change of screen needs.
    return Binding(keys, action, show=False, priority=True, id=id)


NUMPAD = [_binding(key, f"move('{way}')") for key, way in zip("8624", "NESW", strict=True)]
"""Apart from the table, since the editor has other uses for the digits."""
LIST_KEYS = [
    _binding("home", "jump('first')"),
    _binding("end", "jump('last')"),
    _binding("pageup", "jump('page_up')"),
    _binding("pagedown", "jump('page_down')"),
]


def key_name(key: str) -> str:
    *modifiers, last = key.split("+")
    name = last if last in ("enter", "backspace") else format_key(last)
    held = "".join("^" if each == "ctrl" else f"{each.title()}+" for each in modifiers)
    return held + (name.title() if held or len(name) > 1 else name)


def _shifted(*keys: str) -> list[str]:
    """Terminals send a capital as `W` or as `shift+w`."""
    capitals = [key.upper() for key in keys if len(key) == len(key.upper()) == 1 and key.islower()]
    return [*capitals, *(f"shift+{key}" for key in keys if "+" not in key)]


def bind(*names: str) -> list[BindingType]:
    """A screen's bindings for these commands. With Shift, a move runs and the rest are the same.

    A keymap replaces all the keys of an id, but a player's key comes on top of the usual ones.
    So the ids are on bindings of their own, to which no real key leads until the keymap says so.
    """
    bindings: list[BindingType] = []
    for name in names:
        _, keys, action = COMMANDS[name]
        with_shift = f"run('{MOVES[name]}')" if name in MOVES else action
        for id, its_keys, does in (
            (name, keys, action),
            (f"{name}.shift", _shifted(*keys), with_shift),
        ):
            bindings += [_binding(key, does) for key in its_keys]
            bindings.append(_binding(f"custom-{id}", does, id))
    return bindings


class CustomKeys:
    """A key that the player gave to a command wins over any usual job of it."""

    def __init__(self, stored: object = None) -> None:
        self.custom: dict[str, str] = {}
        for name, key in stored.items() if isinstance(stored, dict) else ():
            if name in COMMANDS and name not in FIXED and isinstance(key, str):
                self.assign(name, key)

    def assign(self, command: str, key: str | None) -> None:
        """None restores the command's usual keys."""
        self.custom = {n: its for n, its in self.custom.items() if n != command and its != key}
        if key and is_assignable(key):
            self.custom[command] = key

    @property
    def keymap(self) -> dict[str, str]:
        return self.custom | {
            f"{name}.shift": ",".join(k for k in _shifted(key) if k not in self.custom.values())
            for name, key in self.custom.items()
        }

    def keys_for(self, command: str, among: Iterable[str]) -> list[str]:
        """The keys that really give this command among those others."""
        own, taken = self.custom.get(command), {self.custom.get(name) for name in among}
        usual = (key for key in COMMANDS[command].keys if key != own and key not in taken)
        return [own, *usual] if own else list(usual)
