"""The app itself: settings, dialogs, the order of input, and leaving the terminal as it was."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, TypeVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.command import SimpleProvider
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.markup import escape
from textual.screen import Screen
from textual.widget import AwaitMount

from mazegame.board.ascii import terminal_is_ascii
from mazegame.board.looks import Look, looks_for
from mazegame.core.text import harmless
from mazegame.gameplay.storage.database import default_home
from mazegame.gameplay.storage.progress import Progress
from mazegame.rules.generation.trials import NoLevelFound
from mazegame.ui.background import off_thread
from mazegame.ui.keyboard import CYRILLIC_LAYOUTS, is_cyrillic, mend_input, on_qwerty
from mazegame.ui.keys import COMMANDS, MOVES, CustomKeys, key_name
from mazegame.ui.screens.base import Action, BaseScreen, perform
from mazegame.ui.theme import ASCII_FILTER, theme_for

T = TypeVar("T")

_MOMENT = 0.15
"""Seconds for which work may go on before a dialog says so."""
_FOCUS_CLICK_SECONDS = 0.2
"""A click this soon after the window gains the focus is taken for the click that gave it."""
_LEFT_BUTTON = 1


class MazeApp(App[None]):
    CSS_PATH = "app.tcss"
    BINDINGS = [Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True)]
    ENABLE_COMMAND_PALETTE = False
    """Screens bind the palette, so that it gives way to dialogs and to a player's own key."""

    def __init__(self, first_screen: Callable[[], BaseScreen], progress: Progress) -> None:
        no_color = "NO_COLOR" in os.environ
        super().__init__(ansi_color=no_color or None)
        self._first_screen, self.progress = first_screen, progress
        self.copies: list[str] = []
        """Printed after the app ends, where they can be copied like any other text."""
        self.looks = looks_for(self.console.color_system, no_color)
        for look in self.looks.values():
            self.register_theme(theme_for(look))
        self._focused_at = -inf
        self._is_ignoring_click = False
        self._read_settings()

    def get_default_screen(self) -> BaseScreen:
        return self._first_screen()

    def on_mount(self) -> None:
        self.set_keymap(self.keys.keymap)
        store = self.progress.store
        store.on_notice, store.on_load = self._warn, partial(self.call_later, self._progress_loaded)
        for notice in list(store.notices):
            self._warn(notice)
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                stop = partial(self.call_later, self._stop, 128 + number)
                asyncio.get_running_loop().add_signal_handler(number, stop)

    def on_ready(self) -> None:
        # Start-up ran without collections (see `main`). Catching up would stall a key for 0.1 s.
        gc.freeze()
        gc.set_threshold(5_000)

    def _warn(self, notice: str) -> None:
        self.notify(harmless(notice), severity="warning", timeout=8, markup=False)

    # Settings

    @property
    def look(self) -> Look:
        return self.looks[self.theme]

    def _read_settings(self) -> None:
        self._settings_read = settings = self.progress.settings
        self.layout_name = str(settings.get("layout", ""))
        self.keys = CustomKeys(settings.get("keys"))
        self.ascii_only = bool(settings.get("ascii", terminal_is_ascii()))
        if "animations" in settings:
            self.animation_level = "full" if settings["animations"] else "none"
        # A look chosen on a better terminal would be unreadable on this one.
        chosen = str(settings.get("look"))
        name = chosen if chosen in self.looks else next(iter(self.looks))
        if not self.is_running and self.looks[name].solid:
            # Assigning the theme would have all the CSS parsed twice before the first frame.
            self.set_reactive(App.theme, name)
            self.stylesheet.set_variables(self.get_css_variables())
        self.theme = name

    def _follow_settings(self) -> None:
        if self._settings_read != self.progress.settings:
            self._read_settings()
            self.set_keymap(self.keys.keymap)
            self.refresh_css(animate=False)

    def _progress_loaded(self) -> None:
        """The store was locked at the start, or another window has written to it."""
        self._follow_settings()
        self.screen.post_message(events.ScreenResume())

    def choose(self, setting: str, value: object) -> None:
        self.progress.set(setting, value)
        self._follow_settings()
        self._redraw()

    def choose_key(self, command: str, key: str | None) -> None:
        self.keys.assign(command, key)
        self.choose("keys", self.keys.custom)

    def ask_for_layout(self) -> None:
        names = {"Something else: I'll use arrows": "other"}
        names |= {" ".join(name): name for name in CYRILLIC_LAYOUTS}
        choices = {label: partial(self.choose, "layout", name) for label, name in names.items()}
        question = "What do the keys in the places of W, A, S and D type?"
        self.ask("Keyboard layout", question, choices)

    # Dialogs. Each is imported as it opens, since a first frame needs none.

    def ask(self, title: str, text: str, choices: Mapping[str, Action | None]) -> BaseScreen:
        from mazegame.ui.screens.dialogs import ChoiceDialog

        self.push_screen(dialog := ChoiceDialog(title, text, choices))
        return dialog

    async def when_ready(
        self, title: str, work: Callable[[], T], then: Callable[[T], object]
    ) -> None:
        """Do work off the UI thread and pass on its result, with a dialog if that takes a while."""
        from mazegame.ui.screens.dialogs import WaitDialog

        async def finish() -> None:
            try:
                result = job.result()
            except (ValueError, NoLevelFound) as error:
                self.ask(title, "\n".join(str(error).split("\n")[:4]), {"OK": None})
            else:
                await perform(lambda: then(result))

        job = asyncio.create_task(off_thread(work))
        await asyncio.wait([job], timeout=_MOMENT)
        if job.done():
            await finish()
        else:
            self.push_screen(WaitDialog(title, job, finish))

    def open_palette(self, *arguments: Any, **options: Any) -> None:
        from mazegame.ui.screens.dialogs import Palette

        self.push_screen(Palette(*arguments, **options))

    def share(self, text: str) -> None:
        from mazegame.ui.screens.dialogs import CopiedDialog

        self.copies.append(text)
        self.copy_to_clipboard(text)
        self.push_screen(CopiedDialog(text))

    def report_mouse(self, on: bool) -> None:
        """While it reports the mouse, a terminal selects no text. Textual has no public switch."""
        name = "_enable_mouse_support" if on else "_disable_mouse_support"
        if self.return_code is None and (switch := getattr(self._driver, name, None)):
            switch()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([ASCII_FILTER] if self.ascii_only else [])]

    # Input

    async def on_event(self, event: events.Event) -> None:
        """Each key is dealt with before the next is looked at, however fast they come."""
        if self._is_stray_click(event):
            return
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if typed:
            await self._screen_mounted()
        if isinstance(event, events.Key) and event.key not in self.keys.custom.values():
            takes_text = self.screen.is_modal
            if is_cyrillic(event.key) and not (self.layout_name or takes_text):
                self.ask_for_layout()
                return
            event.key = on_qwerty(event.key, self.layout_name)
        await super().on_event(event)
        # Priority bindings have run by now. Anything else is still in a widget's queue.
        if typed and event.is_forwarded and self.return_code is None:
            done = asyncio.Event()
            if (self.focused or self.screen).call_later(done.set):
                with suppress(TimeoutError):  # The widget was removed meanwhile.
                    await asyncio.wait_for(done.wait(), 1)

    def _is_stray_click(self, event: events.Event) -> bool:
        """Return whether this is half of a click that no screen should act on.

        Those are clicks of any button but the left, and the click that gives the window focus.
        A terminal may report the focus just before that click, or just after it.
        """
        if isinstance(event, events.AppFocus) and not self.app_focus:
            self._focused_at = event.time
        if not isinstance(event, events.MouseDown | events.MouseUp) or event.is_forwarded:
            return False
        if isinstance(event, events.MouseDown):
            gave_focus = not self.app_focus or event.time < self._focused_at + _FOCUS_CLICK_SECONDS
            self._is_ignoring_click = gave_focus or event.button != _LEFT_BUTTON
            self.app_focus, self._focused_at = True, -inf
        return self._is_ignoring_click

    async def _screen_mounted(self) -> None:
        if not self.screen.is_mounted:
            await AwaitMount(self.screen, [self.screen])

    async def run_action(
        self, action: Any, default_namespace: DOMNode | None = None, namespaces: Any = None
    ) -> bool:
        # A click or a choice in the palette may arrive after its screen, or the app, has closed.
        closed = isinstance(default_namespace, Screen) and not default_namespace.is_active
        if closed or self.return_code is not None:
            return False
        if isinstance(self.screen, BaseScreen):
            self.screen.before_action()
        handled = await super().run_action(action, default_namespace, namespaces)
        self._redraw()
        return handled

    def _redraw(self) -> None:
        if isinstance(self.screen, BaseScreen) and self.screen.is_mounted:
            self.screen.after_action()

    def get_system_commands(self, screen: Screen[Any]) -> Iterator[SystemCommand]:
        if isinstance(screen, BaseScreen):
            for name in filter(screen.offers, screen.command_names):
                if name not in ("palette", "confirm"):
                    label, _, action = COMMANDS[name]
                    keys = escape("".join(f"{key_name(key)} " for key in screen.keys_for(name)))
                    do = partial(self.run_action, action, screen)
                    yield SystemCommand(f"{label:<30}{keys}", "", do, name not in MOVES)
        yield SystemCommand("Look", "", partial(self.run_action, "change_theme"))
        if self.layout_name:
            yield SystemCommand("Keyboard layout", "", self.ask_for_layout)
        yield SystemCommand(f"{'Quit':<30}^C", "", self.action_quit)

    def search_themes(self) -> None:
        looks: list[Any] = [(name, partial(self.choose, "look", name)) for name in self.looks]
        self.open_palette([SimpleProvider(self.screen, looks)], placeholder="Which look?")

    # Leaving

    async def action_quit(self) -> None:
        if all(screen.may_quit() for screen in self._screens()):
            await self._stop(0)

    async def _stop(self, status: int) -> None:
        await self._screen_mounted()
        for screen in self._screens():
            screen.save_state()
        self.exit(return_code=status)

    def _screens(self) -> list[BaseScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]


def run(first_screen: Callable[[], BaseScreen]) -> int:
    """Run the app to its end, and return its exit status."""
    # A thinking thread then makes a key wait for half a millisecond at a time, and not for five.
    sys.setswitchinterval(0.0005)
    mend_input()
    progress = Progress(default_home())
    app = MazeApp(first_screen, progress)
    try:
        app.run()
    finally:
        progress.store.close()
    for notice in progress.store.notices:
        print(harmless(notice), file=sys.stderr)
    for text in dict.fromkeys(app.copies):
        print(harmless(text))
    return 1 if app.return_code is None else app.return_code  # A panic sets none.
