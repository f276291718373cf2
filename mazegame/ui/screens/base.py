"""What screens share: their hooks, the footer, and the notice that the window is too small."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import starmap
from typing import TYPE_CHECKING, Any, cast

from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer

from mazegame.ui.keys import COMMANDS, KeyLabel, bind, key_name
from mazegame.ui.text import Line, wrapped
from mazegame.ui.widgets.canvas import Lines

if TYPE_CHECKING:
    from mazegame.ui.app import MazeApp

MIN_WIDTH, MIN_HEIGHT = 30, 10
_SAVE_DELAY_SECONDS = 0.3
_ARROWS = ("west", "north", "south", "east")
_LABELS_KEPT_LONGEST = 3
"""A narrow footer drops its last few labels (Help, Back and More) only after all the others."""


Action = Callable[[], object]
"""A function to call when the player chooses something. It may be a coroutine function."""


async def perform(action: Action) -> None:
    """Call an action, and await it if it is a coroutine function."""
    result = action()
    if inspect.iscoroutine(result):
        await result


class SteadyFooter(Footer):
    """A footer that is rebuilt only when its labels change.

    A rebuild takes as long as several steps of play, and Textual asks for five as a screen opens.
    """

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._shown: list[Binding] = []

    async def recompose(self) -> None:
        if not self.is_attached:
            return
        shown = [each.binding for each in self.screen.active_bindings.values() if each.binding.show]
        if shown != self._shown:
            self._shown = shown
            await super().recompose()


class BaseScreen(Screen[None]):
    """Actions only change the screen's state: the app calls `after_action`, which draws it."""

    app: "MazeApp"
    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    BINDINGS = bind("back")

    def __init__(self, *parts: Widget) -> None:
        super().__init__()
        self._parts, self._notice = parts, Lines("too-small")
        self._save_pending = False
        self._footer: list[KeyLabel] = []

    @property
    def too_small(self) -> bool:
        return self.app.size.width < MIN_WIDTH or self.app.size.height < MIN_HEIGHT

    @property
    def body_rows(self) -> int:
        """The rows left by a title bar, a message of two rows and a footer."""
        return self.app.size.height - 4

    def compose(self) -> ComposeResult:
        yield from self._parts
        yield self._notice

    def before_action(self) -> None:
        """Finish any animation, so that the next action starts from where that would end."""

    def after_action(self) -> None:
        """React to what has changed, and draw it. Also called on a resize and on coming back."""
        self.redraw()

    def redraw(self) -> None:
        """Draw the screen's state, and change nothing else."""

    def save_state(self) -> None:
        """Save whatever would be lost if the screen closed now."""

    def may_quit(self) -> bool:
        """Return whether the app may quit now. If not, ask the player what to do."""
        return True

    def save_soon(self) -> None:
        """Call `save_state` in a moment, only once however often this is called until then."""

        def save() -> None:
            self._save_pending = False
            self.save_state()

        if not self._save_pending:
            self._save_pending = True
            self.set_timer(_SAVE_DELAY_SECONDS, save)

    def start_work(self, work: Callable[[], Awaitable[None]]) -> None:
        """Run a coroutine function in the background, and cancel any earlier one."""
        self.run_worker(cast(Any, work), exclusive=True)

    def confirm_by_click(self) -> None:
        """Act as if Enter were pressed, after any keys that came before the click."""
        self.app.call_later(self.app.run_action, "confirm", self)

    def leave(self) -> None:
        """Save and close this screen. Closing the last screen ends the app."""
        if not self.is_active:
            return
        self.save_state()
        if len(self.app.screen_stack) > 1:
            self.dismiss()
        else:
            self.app.exit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action == "back" or not self.too_small

    def action_move(self, direction: str) -> object:
        raise NotImplementedError

    def action_run(self, direction: str) -> object:
        return self.action_move(direction)

    def action_back(self) -> None:
        self.leave()

    def action_palette(self) -> None:
        from mazegame.ui.screens.palette import Palette

        self.app.push_screen(Palette(self))

    def on_unmount(self) -> None:
        self.save_state()  # Textual unmounts screens even after a crash.

    def on_screen_resume(self) -> None:
        self._fit_to_window()

    def on_resize(self) -> None:
        self._fit_to_window()

    def _fit_to_window(self) -> None:
        self._notice.display = self.too_small
        if self.too_small:
            self._notice.show(_too_small_notice(*self.app.size))
        self._footer = []
        self.after_action()

    # Naming the keys

    @cached_property
    def command_names(self) -> list[str]:
        """The commands that this screen binds, its own before those that it inherits."""
        bindings = (each for kind in type(self).__mro__ for each in vars(kind).get("BINDINGS", ()))
        return list(dict.fromkeys(each.id for each in bindings if each.id in COMMANDS))

    def keys_for(self, command: str) -> list[str]:
        return self.app.keys.keys_for(command, self.command_names)

    def key_for(self, command: str) -> str:
        """Return the name of a command's first key, for use in a message."""
        return next(map(key_name, self.keys_for(command)), "-")

    def offers(self, command: str) -> bool:
        """Return whether a command can be used now."""
        return command not in COMMANDS or bool(self.check_action(COMMANDS[command].action, ()))

    def show_footer(self, footer: Sequence[KeyLabel]) -> None:
        """Show these commands in the footer, leaving out any that cannot be used now."""
        footer = [(command, label) for command, label in footer if self.offers(command)]
        if footer != self._footer:
            self._footer = footer
            self.refresh_bindings()

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The bindings, labelled for Textual's footer with as much of `show_footer` as fits."""
        labels = [(label, self._footer_keys(command)) for command, label in self._footer]
        while len(labels) > 1 and sum(starmap(_width, labels)) > self.app.size.width:
            del labels[max(len(labels) - _LABELS_KEPT_LONGEST - 1, 0)]
        active, shown = super().active_bindings, {}
        for label, keys in labels:
            group = Binding.Group(label, compact=True)
            for key in filter(active.__contains__, keys):
                binding = replace(active[key].binding, show=True, description=label, group=group)
                shown[key] = active[key]._replace(binding=replace(binding, key_display=keys[key]))
        return shown | {key: each for key, each in active.items() if key not in shown}

    def _footer_keys(self, command: str) -> dict[str, str]:
        """Return the keys that the footer shows for a command, each with its name."""
        commands = _ARROWS if command in ("move", "run") else (command,)
        keys = [key for name in commands for key in self.keys_for(name)[:1]]
        if command == "run":
            first = {f"shift+{key}": f"Shift+{key_name(key)}" for key in keys[:1]}
            return first | {f"shift+{key}": key_name(key) for key in keys[1:]}
        return {key: key_name(key) for key in keys}


def _width(label: str, keys: dict[str, str]) -> int:
    """Return the columns that a label takes in the footer, with its keys and spacing."""
    return len(label) + sum(map(len, keys.values())) + 3


def _too_small_notice(width: int, height: int) -> list[Line]:
    """Return the longest request for a larger window that fits in this one."""
    for text in (f"Please make the window at least {MIN_WIDTH}x{MIN_HEIGHT}.", "Too small", "+"):
        lines = wrapped(text, "text", width)
        if len(lines) <= height and max(map(len, text.split())) <= width:
            break
    return lines
