"""The app itself: start-up, the order of input, and leaving the terminal as it was found."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable

from textual import events

from mazegame.core.sanitize import harmless
from mazegame.storage.database import default_home
from mazegame.storage.progress import Progress
from mazegame.ui.page import Keyed
from mazegame.ui.shell import Shell


class MazeApp(Shell):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, first_screen: Callable[[], Keyed], progress: Progress) -> None:
        super().__init__(progress)
        self._first_screen = first_screen

    def get_default_screen(self) -> Keyed:
        return self._first_screen()

    def on_mount(self) -> None:
        store = self.progress.store
        store.on_notice = self._warn
        for notice in list(store.notices):
            self._warn(notice)
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(number, self._stop, 128 + number)

    def on_ready(self) -> None:
        # From here on, frequent small collections are kinder to a frame than rare large ones.
        gc.freeze()
        gc.set_threshold(5_000)

    async def on_event(self, event: events.Event) -> None:
        # Commands run here, and not in a screen's own queue, so that a key which changes the screen
        # has done so before the next key is looked at.
        if isinstance(event, events.InputEvent) and not event.is_forwarded:
            screen = self.screen
            assert isinstance(screen, Keyed)
            await screen.ready.wait()
            if isinstance(event, events.Key):
                if event.key in ("ctrl+c", "ctrl+q"):
                    self._quit()
                    return
                if await screen.take_key(event):
                    return
        await super().on_event(event)

    def _quit(self) -> None:
        if all(screen.may_quit() for screen in self._screens()):
            self._stop(0)

    def _stop(self, status: int) -> None:
        for screen in self._screens():
            screen.wrap_up()
        self.exit(return_code=status)

    def _screens(self) -> list[Keyed]:
        return [screen for screen in self.screen_stack if isinstance(screen, Keyed)]

    def _warn(self, notice: str) -> None:
        self.notify(harmless(notice), severity="warning", timeout=8, markup=False)


def run(first_screen: Callable[[], Keyed]) -> int:
    """Run the app to its end, and return its exit status."""
    # A thinking thread then makes a key wait for half a millisecond at a time, and not for five.
    sys.setswitchinterval(0.0005)
    progress = Progress(default_home())
    app = MazeApp(first_screen, progress)
    try:
        app.run()
    finally:
        progress.store.on_notice = lambda notice: None
        progress.store.close()
    for notice in progress.store.notices:
        print(harmless(notice), file=sys.stderr)
    if app.parting_words:
        print(harmless(app.parting_words))
    return app.return_code or 0
