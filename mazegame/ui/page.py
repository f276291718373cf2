"""What all screens share: commands by key, the bars, and a word when the window is too small."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any, cast

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.events import Key
from textual.screen import Screen
from textual.widget import Widget

from mazegame.render.scene import Scene
from mazegame.ui.keys import COMMANDS, MOVES, key_name, unshifted
from mazegame.ui.lines import Line, Lines, Span, spread, width_of, wrapped
from mazegame.ui.maze_view import MazeView
from mazegame.ui.shell import Shell

MIN_WIDTH, MIN_HEIGHT = 30, 10
_ROOM_FOR_PANEL = 60
_SAVE_DELAY = 0.3

Hint = tuple[str, str]
"""A command (or `move`, or `run`) and what to call it in the key bar."""


class Keyed(Screen[None]):
    """A screen whose commands are methods: `undo` calls `do_undo`, a move `do_move` or `do_run`."""

    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    KEYS: tuple[str, ...] = ("back",)

    def __init__(self) -> None:
        super().__init__()
        self.ready = asyncio.Event()
        self._notice = Lines("too-small")
        self._save_pending = False

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    @property
    def too_small(self) -> bool:
        return self.app.size.width < MIN_WIDTH or self.app.size.height < MIN_HEIGHT

    def compose(self) -> ComposeResult:
        yield from self.parts()
        yield self._notice

    def parts(self) -> Iterator[Widget]:
        raise NotImplementedError

    def redraw(self) -> None:
        """Bring everything shown up to date."""

    def wrap_up(self) -> None:
        """Save what must outlive the screen."""

    def may_quit(self) -> bool:
        """A screen that says no asks the player what to do instead."""
        return True

    def save_soon(self) -> None:
        """Call `wrap_up` shortly, once for any number of changes until then."""

        def save() -> None:
            self._save_pending = False
            self.wrap_up()

        if not self._save_pending:
            self._save_pending = True
            self.set_timer(_SAVE_DELAY, save)

    def start_work(self, work: Callable[[], Awaitable[None]]) -> None:
        """Run a coroutine function in the background, in place of any that this started before."""
        self.run_worker(cast(Any, work), exclusive=True)

    async def take_key(self, event: Key) -> bool:
        """Carry out the key's command, and return whether it has one here."""
        keymap, key, plain = self.shell.keymap, event.key, unshifted(event.key)
        command = keymap.command_for(key, self.KEYS)
        shifted = not command and plain is not None
        command = command or (keymap.command_for(plain, self.KEYS) if plain else None)
        if not command or (self.too_small and command != "back"):
            return bool(command)
        if command in MOVES:
            result = (self.do_run if shifted else self.do_move)(MOVES[command])
        else:
            result = getattr(self, f"do_{command}")()
        if inspect.isawaitable(result):
            await result
        if self.is_active:
            self.redraw()
        return True

    def do_move(self, direction: str) -> object:
        raise NotImplementedError

    def do_run(self, direction: str) -> object:
        return self.do_move(direction)

    def do_back(self) -> None:
        self.leave()

    def leave(self) -> None:
        if not self.is_active:
            return
        self.wrap_up()
        if len(self.app.screen_stack) > 1:
            self.app.pop_screen()
        else:
            self.app.exit()

    def key_for(self, command: str) -> str:
        if command in ("move", "run"):
            arrows = (self.key_for(name) for name in ("west", "north", "south", "east"))
            return "Shift" if command == "run" else "".join(arrows)
        keys = self.shell.keymap.keys_for(command, self.KEYS)
        return key_name(keys[0]) if keys else "-"

    def key_line(self, hints: Sequence[Hint], width: int) -> Line:
        """As many hints as fit; the last two, help and the way out, go last of all."""
        shown = [[(f" {self.key_for(c)} ", "accent"), (f"{label} ", "faint")] for c, label in hints]
        while len(shown) > 2 and sum(map(width_of, shown)) > width + 1:
            del shown[-3]
        return [span for hint in shown for span in hint]

    def on_mount(self) -> None:
        self.ready.set()

    def on_screen_resume(self) -> None:
        self._refit()

    def on_resize(self) -> None:
        self._refit()

    def _refit(self) -> None:
        self._notice.display = self.too_small
        if self.too_small:
            self._notice.show(_plea(*self.app.size))
        self.redraw()


def _plea(width: int, height: int) -> list[Line]:
    """The longest way to ask for room that fits whole."""
    for text in (f"Please make the window at least {MIN_WIDTH}x{MIN_HEIGHT}.", "Too small", "+"):
        lines = wrapped(text, "text", width)
        if len(lines) <= height and max(map(len, text.split())) <= width:
            break
    return lines


class Page(Keyed):
    """A title bar, a body, a message and a key bar."""

    def __init__(self) -> None:
        super().__init__()
        self._top, self._foot = Lines("top"), Lines("foot")

    def parts(self) -> Iterator[Widget]:
        yield self._top
        yield from self.body()
        yield self._foot

    def body(self) -> Iterator[Widget]:
        raise NotImplementedError

    def frame(
        self, title: str, status: Line, message: Span, hints: Sequence[Hint], message_rows: int = 2
    ) -> None:
        width = self.app.size.width
        self._top.show([[(" ", "text"), *spread((title, "title"), status, width - 2)]])
        lines = [[(" ", "text"), *line] for line in wrapped(*message, width - 2, message_rows)]
        self._foot.styles.height = message_rows + 1
        self._foot.show([*[[]] * (message_rows - len(lines)), *lines, self.key_line(hints, width)])


class MazePage(Page):
    """A page whose body is a maze and, given room, a panel."""

    def __init__(self) -> None:
        super().__init__()
        self.view, self._panel = MazeView(), Lines("panel")

    @property
    def has_panel(self) -> bool:
        return self.app.size.width >= _ROOM_FOR_PANEL

    @property
    def body_rows(self) -> int:
        """The rows that the panel can count on."""
        return self.app.size.height - 4

    def body(self) -> Iterator[Widget]:
        yield Horizontal(self.view, self._panel, id="body")

    def present(
        self,
        scene: Scene,
        panel: Sequence[Line],
        title: str,
        status: Line,
        message: Span,
        hints: Sequence[Hint],
    ) -> None:
        # The message gives up its second row when that lets the whole maze show.
        tall = scene.grid.rows
        rows = 1 if self.app.size.height - 3 in (tall, (tall + 1) // 2) else 2
        self.frame(title, status, message, hints, rows)
        self._panel.display = self.has_panel
        self._panel.show(panel)
        self.view.show(scene)

    def do_map(self) -> None:
        self.view.zoomed_out = not self.view.zoomed_out

    def key_table(self, *unused: str) -> list[tuple[str, str]]:
        """Each command of this screen with its keys, for the help."""
        keymap = self.shell.keymap
        return [
            (" ".join(map(key_name, keymap.keys_for(name, self.KEYS))), COMMANDS[name].label)
            for name in self.KEYS
            if name not in ("confirm", "help", *unused)
        ]
