"""Driving the real app through Textual's pilot."""

import asyncio
import os
import time
from contextlib import asynccontextmanager

from support.mazes import write
from support.stores import skip_cards
from textual import events

from mazegame.gameplay.session import from_file
from mazegame.gameplay.storage.database import default_home
from mazegame.gameplay.storage.progress import Progress
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.play.screen import PlayScreen

KEYS = {"N": "up", "E": "right", "S": "down", "W": "left", "C": "space"}
_PAUSE = 0.002
"""Seconds. Without a delay of its own, the pilot waits far longer, for the CPU to go idle."""
_MOST_PAUSES = 50
"""A screen that is playing an animation may never be idle."""


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def text(self):
        strips = self.screen._compositor.render_strips()
        return "\n".join(strip.text for strip in strips)

    async def pause(self):
        """Wait until the app has handled every message, and laid out its screen."""
        for _ in range(_MOST_PAUSES):
            await self.pilot.pause(0)
            if not self.app.is_running or self._is_idle():
                return
            await asyncio.sleep(_PAUSE)

    def _is_idle(self):
        widgets = self.screen.walk_children(with_self=True)
        return not any(node.message_queue_size for node in [self.app, *widgets]) and all(
            widget.is_mounted and not (widget._layout_required or widget._recompose_required)
            for widget in widgets
        )

    async def press(self, *keys):
        """Keys arrive in a burst, as from a terminal. The pilot's own press waits after each."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        done = asyncio.Event()
        self.app.call_later(done.set)
        await self.until(lambda: done.is_set() or not self.app.is_running)
        if self.app.return_code is None:
            await self.pause()
            await self.settled()

    async def settled(self):
        """Wait until a level has its verdict."""
        screen = self.screen
        if isinstance(screen, PlayScreen) and screen.judging:
            await self.until(lambda: not screen.judging)
            await self.pause()

    async def play(self, actions):
        await self.press(*(KEYS[action] for action in actions))

    async def until(self, condition):
        deadline = time.monotonic() + float(os.environ.get("PATIENCE", 30))
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting, on this screen:\n{self.text}"
            await asyncio.sleep(_PAUSE)

    async def see(self, text):
        await self.until(lambda: text in self.text)

    async def click(self, text):
        """Click the lowest place where this text shows."""
        await self.see(text)
        await self.pause()
        rows = list(enumerate(self.text.splitlines()))
        y, row = next((y, row) for y, row in reversed(rows) if text in row)
        await self.pilot.click(offset=(row.index(text), y))
        await self.press()

    def offset_of(self, position):
        """Where a tile is on the screen."""
        view = self.screen.view
        return tuple(view.region.offset + view.offset_of(position))


@asynccontextmanager
async def running(first_screen, size=(80, 24), *, animated=False, cards=False):
    progress = Progress(default_home())
    if not cards:
        skip_cards(progress)
    app = MazeApp(first_screen, progress)
    app.seconds_before_wait_dialog = 30  # On a busy machine, the dialog would swallow keys.
    if not animated:
        app.animation_level = "none"
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            player = Player(pilot)
            await player.pause()
            await player.settled()
            yield player
    finally:
        progress.store.close()


def playing(text, size=(80, 24), *, animated=False, cards=False, **options):
    def screen():
        return PlayScreen(from_file(write(text), options))

    return running(screen, size, animated=animated, cards=cards)


async def in_a_game(player):
    await player.until(lambda: isinstance(player.screen, PlayScreen))
    await player.pause()
    await player.settled()
    return player.screen.game
