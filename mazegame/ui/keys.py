"""Every command with its keys, and the player's changes to them."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import format_key

from mazegame.core.kinds import TERRAIN, Kind
from mazegame.ui.keyboard import is_assignable

KeyLabel = tuple[str, str]
"""A command and its label in the footer. `move` and `run` stand for all four directions."""


class Command(NamedTuple):
    label: str
    keys: list[str]
    action: str


MOVES = {"north": "N", "east": "E", "south": "S", "west": "W"}
FIXED = ("confirm", "back")
"""The commands whose keys cannot be changed, so that the settings can always be reached."""

_TABLE = {
    "north": ("Move north", "up w k"),
    "east": ("Move east", "right d l"),
    "south": ("Move south", "down s j"),
    "west": ("Move west", "left a h"),
    "compass": ("Press the compass", "space"),
    "point": ("Look ahead", "tab"),
    "undo": ("Undo", "u ctrl+z"),
    "map": ("Zoom out to the map", "m"),
    "restart": ("Restart", "r"),
    "show": ("Watch the solution", "v"),
    "next": ("Next level", "n"),
    "rewind": ("Rewind to your mistake", "b"),
    "copy": ("Copy the result", "c"),
    "hint": ("Hint", "i"),
    "review": ("Review the game", "e"),
    "share": ("Copy level for a friend", "ctrl+l"),
    "palette": ("List all commands", "ctrl+p colon"),
    "help": ("Help", "question_mark f1"),
    "pause": ("Pause or play", "space"),
    "method": ("Try the next search", "tab"),
    "toggle": ("Switch wall and floor", "space"),
    "wall": ("Draw a wall", "1 number_sign"),
    "floor": ("Erase to floor", "0 full_stop delete"),
    "start": ("Place the start", "2 at"),
    "exit": ("Place an exit", "3 e"),
    "door": ("Place a door", "4 o"),
    **{kind.word: (f"Place {kind.word}", str(kind.value)) for kind in TERRAIN},
    "fill": ("Fill with wall, or clear", "x"),
    "redo": ("Redo", "y ctrl+y"),
    "fit": ("Fit presses and steps", "f"),
    "playtest": ("Play this level", "p"),
    "details": ("Title, rule and limits", "t"),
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


def key_binding(keys: str, action: str, id: str | None = None) -> BindingType:
    """Return a binding with priority, which makes Textual run it before reading the next key.

    Otherwise keys typed quickly across a change of screen would go to the wrong screen.
    """
    return Binding(keys, action, show=False, priority=True, id=id)


NUMPAD = [key_binding(key, f"move('{way}')") for key, way in zip("8624", "NESW", strict=True)]
"""The digits that move the player. They are not in the table, as the editor uses them too."""
LIST_KEYS = [
    key_binding("home", "jump('first')"),
    key_binding("end", "jump('last')"),
    key_binding("pageup", "jump('page_up')"),
    key_binding("pagedown", "jump('page_down')"),
]


def key_name(key: str) -> str:
    """Return a key's name as the player reads it, such as "Ctrl+P" for `ctrl+p`."""
    *modifiers, last = key.split("+")
    name = last if last in ("enter", "backspace") else format_key(last)
    held = "".join(f"{each.title()}+" for each in modifiers)
    return held + (name.title() if held or len(name) > 1 else name)


def _shifted(*keys: str) -> list[str]:
    """Return these keys with Shift held. Terminals send a capital as `W` or as `shift+w`."""
    capitals = [key.upper() for key in keys if len(key) == len(key.upper()) == 1 and key.islower()]
    return [*capitals, *(f"shift+{key}" for key in keys if "+" not in key)]


def bind(*names: str) -> list[BindingType]:
    """Return a screen's bindings for these commands.

    With Shift, a direction runs, and any other command does the same as without it.

    Textual's keymap replaces all the keys of a binding, but a player's own key should be added to
    the usual ones. So each command gets one more binding, on a made-up key, for the keymap to set.
    """
    bindings: list[BindingType] = []
    for name in names:
        _, keys, action = COMMANDS[name]
        with_shift = f"run('{MOVES[name]}')" if name in MOVES else action
        for id, its_keys, does in (
            (name, keys, action),
            (f"{name}.shift", _shifted(*keys), with_shift),
        ):
            bindings += [key_binding(key, does) for key in its_keys]
            bindings.append(key_binding(f"custom-{id}", does, id))
    return bindings


class CustomKeys:
    """The keys that the player has chosen. Such a key no longer does what it usually does."""

    def __init__(self, stored: object = None) -> None:
        self.custom: dict[str, str] = {}
        for name, key in stored.items() if isinstance(stored, dict) else ():
            if name in COMMANDS and name not in FIXED and isinstance(key, str):
                self.assign(name, key)

    def assign(self, command: str, key: str | None) -> None:
        """Give a command an extra key. None leaves it with only its usual keys."""
        self.custom = {n: its for n, its in self.custom.items() if n != command and its != key}
        if key and is_assignable(key):
            self.custom[command] = key

    @property
    def keymap(self) -> dict[str, str]:
        """The chosen keys, with and without Shift, in the form that `App.set_keymap` takes."""
        return self.custom | {
            f"{name}.shift": ",".join(k for k in _shifted(key) if k not in self.custom.values())
            for name, key in self.custom.items()
        }

    def keys_for(self, command: str, among: Iterable[str]) -> list[str]:
        """Return a command's keys, but for any that the player gave to a command in `among`."""
        own, taken = self.custom.get(command), {self.custom.get(name) for name in among}
        usual = (key for key in COMMANDS[command].keys if key != own and key not in taken)
        return [own, *usual] if own else list(usual)
