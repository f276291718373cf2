"""Driving the real app through Textual's pilot."""

import asyncio
from contextlib import asynccontextmanager

from support.mazes import write
from textual import events

from mazegame.play.session import from_file
from mazegame.storage.database import default_home
from mazegame.storage.progress import Progress
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.play.screen import PlayScreen

KEYS = {"N": "up", "E": "right", "S": "down", "W": "left", "C": "space"}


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

    async def press(self, *keys):
        """Keys arrive in a burst, as from a terminal. The pilot's own press waits after each."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        done = asyncio.Event()
        self.app.call_later(done.set)
        await self.until(lambda: done.is_set() or not self.app.is_running)
        if self.app.is_running:
            await self.pilot.pause()

    async def play(self, actions):
        await self.press(*(KEYS[action] for action in actions))

    async def until(self, condition):
        for _ in range(1500):
            if condition():
                return
            await asyncio.sleep(0.01)
        raise AssertionError(f"gave up waiting, with this on the screen:\n{self.text}")

    async def see(self, text):
        await self.until(lambda: text in self.text)

    def offset_of(self, position):
        """Where a tile is on the screen."""
        view = self.screen.view
        return view.region.x + 2 * (position[1] - view._origin[1]), view.region.y + (
            position[0] - view._origin[0]
        )


@asynccontextmanager
async def running(first_screen, size=(80, 24)):
    progress = Progress(default_home())
    try:
        async with MazeApp(first_screen, progress).run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            yield Player(pilot)
    finally:
        progress.store.close()


def playing(text, size=(80, 24), **options):
    return running(lambda: PlayScreen(from_file(write(text), options)), size)
