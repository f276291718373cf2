"""The Textual app. It applies the settings, opens dialogs, and passes input to the screens."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, TypeVar

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widget import AwaitMount

from mazegame.board.ascii import terminal_is_ascii
from mazegame.board.looks import Look, looks_for
from mazegame.core.text import sanitize
from mazegame.gameplay.storage.database import default_home
from mazegame.gameplay.storage.progress import Progress
from mazegame.rules.generation.trials import NoLevelFound
from mazegame.ui.background import off_thread
from mazegame.ui.keyboard import CYRILLIC_LAYOUTS, is_cyrillic, on_qwerty, patch_input
from mazegame.ui.keys import CustomKeys
from mazegame.ui.screens.base import Action, BaseScreen, perform
from mazegame.ui.theme import ASCII_FILTER, theme_for

T = TypeVar("T")

_FOCUS_CLICK_SECONDS = 0.2
"""A click this soon after the window gains the focus is taken for the click that gave it."""
_LEFT_BUTTON = 1
_QUIT_KEYS = ("ctrl+c", "ctrl+q")


class MazeApp(App[None]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    """The game has its own list of commands, in `screens/palette.py`."""
    seconds_before_wait_dialog = 0.15
    """Work that is done sooner than this needs no "Thinking…" dialog."""

    def __init__(self, first_screen: Callable[[], BaseScreen], progress: Progress) -> None:
        no_color = "NO_COLOR" in os.environ
        super().__init__(ansi_color=no_color or None)
        self._first_screen, self.progress = first_screen, progress
        self.copies: list[str] = []
        """Each text that the player has copied. They are printed again when the app ends."""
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
        # `main` holds off garbage collection during start-up. Collecting all that was made then
        # would delay some key by 0.1 s, so leave those objects alone for good.
        gc.freeze()
        gc.set_threshold(5_000)

    def _warn(self, notice: str) -> None:
        self.notify(sanitize(notice), severity="warning", timeout=8, markup=False)

    # Settings

    @property
    def look(self) -> Look:
        look = self.looks[self.theme]
        return look.in_ascii if self.ascii_only else look

    def _read_settings(self) -> None:
        self._settings_read = settings = self.progress.settings
        self.layout_name = str(settings.get("layout", ""))
        self.keys = CustomKeys(settings.get("keys"))
        self.ascii_only = bool(settings.get("ascii", terminal_is_ascii()))
        if "animations" in settings:
            self.animation_level = "full" if settings["animations"] else "none"
        # The stored look may need more colours than this terminal has.
        chosen = str(settings.get("look"))
        name = chosen if chosen in self.looks else next(iter(self.looks))
        if not self.is_running and self.looks[name].solid:
            # Assigning the theme would have all the CSS parsed twice before the first frame.
            self.set_reactive(App.theme, name)
            self.stylesheet.set_variables(self.get_css_variables())
        self.theme = name

    def _follow_settings(self) -> None:
        """Apply the stored settings again if they have changed."""
        if self._settings_read != self.progress.settings:
            self._read_settings()
            self.set_keymap(self.keys.keymap)
            self.refresh_css(animate=False)

    def _progress_loaded(self) -> None:
        """Update the screen with progress that has arrived late, or from another window."""
        self._follow_settings()
        self.screen.post_message(events.ScreenResume())

    def choose(self, setting: str, value: object) -> None:
        """Store a setting, and apply it at once."""
        self.progress.set(setting, value)
        self._follow_settings()
        self._update_screen()

    def choose_key(self, command: str, key: str | None) -> None:
        """Give a command a key of the player's own. None takes that key away again."""
        self.keys.assign(command, key)
        self.choose("keys", self.keys.custom)

    def ask_for_layout(self) -> None:
        names = {"Something else: I will use the arrow keys": "other"}
        names |= {" ".join(name): name for name in CYRILLIC_LAYOUTS}
        choices = {label: partial(self.choose, "layout", name) for label, name in names.items()}
        question = "Which letters do you get from the keys where W, A, S and D would be?"
        self.ask("Keyboard layout", question, choices)

    # Dialogs. Each is imported only as it opens, so that the game starts sooner.

    def ask(self, title: str, text: str, choices: Mapping[str, Action | None]) -> BaseScreen:
        """Open a dialog of choices. `choices` maps each label to what it does, if anything."""
        from mazegame.ui.screens.dialogs import ChoiceDialog

        self.push_screen(dialog := ChoiceDialog(title, text, choices))
        return dialog

    async def when_ready(
        self, title: str, work: Callable[[], T], then: Callable[[T], object]
    ) -> None:
        """Do `work` on a thread, and call `then` with its result. Slow work shows a dialog."""
        from mazegame.ui.screens.dialogs import WaitDialog

        async def finish() -> None:
            try:
                result = job.result()
            except (ValueError, NoLevelFound) as error:
                self.ask(title, "\n".join(str(error).split("\n")[:4]), {"OK": None})
            else:
                await perform(lambda: then(result))

        job = asyncio.create_task(off_thread(work))
        await asyncio.wait([job], timeout=self.seconds_before_wait_dialog)
        if job.done():
            await finish()
        else:
            self.push_screen(WaitDialog(title, job, finish))

    def share(self, text: str) -> None:
        """Copy text to the clipboard, and show it in case the terminal ignores that."""
        from mazegame.ui.screens.dialogs import CopiedDialog

        self.copies.append(text)
        self.copy_to_clipboard(text)
        self.push_screen(CopiedDialog(text))

    def report_mouse(self, on: bool) -> None:
        """Turn mouse events on or off. While they are on, the player cannot select text."""
        # Textual has no public way to do this.
        name = "_enable_mouse_support" if on else "_disable_mouse_support"
        if self.return_code is None and (switch := getattr(self._driver, name, None)):
            switch()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([ASCII_FILTER] if self.ascii_only else [])]

    # Input

    async def on_event(self, event: events.Event) -> None:
        """Pass on an event. Each key is dealt with in full before the next, however fast."""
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
        if isinstance(event, events.Key) and event.key in _QUIT_KEYS:
            await self.run_action("quit")  # Not by a binding, which depends on the focused widget.
            return
        await super().on_event(event)
        # A priority binding has run by now. Any other key is in a widget's queue, so wait for it.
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
        """Run an action between its screen's `before_action` and `after_action`."""
        # A click may arrive after its screen, or the whole app, has closed.
        closed = isinstance(default_namespace, Screen) and not default_namespace.is_active
        if closed or self.return_code is not None:
            return False
        if isinstance(self.screen, BaseScreen):
            self.screen.before_action()
        handled = await super().run_action(action, default_namespace, namespaces)
        self._update_screen()
        return handled

    def _update_screen(self) -> None:
        if isinstance(self.screen, BaseScreen) and self.screen.is_mounted:
            self.screen.after_action()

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
    # While a solver's thread is busy, a key then waits 0.5 ms at a time for its turn, not 5 ms.
    sys.setswitchinterval(0.0005)
    patch_input()
    progress = Progress(default_home())
    app = MazeApp(first_screen, progress)
    try:
        app.run()
    finally:
        progress.store.close()
    for notice in progress.store.notices:
        print(sanitize(notice), file=sys.stderr)
    for text in dict.fromkeys(app.copies):
        print(sanitize(text))
    return 1 if app.return_code is None else app.return_code  # After a crash it is None.
