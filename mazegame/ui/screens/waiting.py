"""Keeping the player company while work goes on."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, TypeVar

from textual.content import Content
from textual.screen import Screen

from mazegame.generation.trials import NoLevelFound
from mazegame.ui.background import off_thread
from mazegame.ui.screens.dialogs import Action, Dialog, notice, perform

T = TypeVar("T")

_MOMENT = 0.15


class _Wait(Dialog):
    def __init__(self, title: str, task: "asyncio.Task[T]", finish: Action) -> None:
        super().__init__(title, "Thinking…")
        self._job, self._finish, self._began = task, finish, time.monotonic()

    def on_mount(self) -> None:
        self.set_interval(0.1, self._tick)
        self._job.add_done_callback(lambda _: self.app.call_later(self._done))

    def on_screen_resume(self) -> None:
        # The job may have finished behind another dialog.
        self.app.call_later(self._done)

    def save_state(self) -> None:
        self._job.cancel()

    def _tick(self) -> None:
        self._text.update(
            Content(f"Thinking… {time.monotonic() - self._began:.1f} s"), layout=False
        )

    async def _done(self) -> None:
        if self.is_active and self._job.done():
            self.leave()
            await perform(self._finish)


async def when_ready(
    screen: Screen[Any], title: str, work: Callable[[], T], then: Callable[[T], object]
) -> None:
    """Do work off the UI thread and pass on its result, with a dialog if that takes a while."""
    app, task = screen.app, asyncio.create_task(off_thread(work))

    async def finish() -> None:
        try:
            result = task.result()
        except (ValueError, NoLevelFound) as error:
            app.push_screen(notice(title, "\n".join(str(error).split("\n")[:4])))
        else:
            await perform(lambda: then(result))

    await asyncio.wait([task], timeout=_MOMENT)
    if task.done():
        await finish()
    else:
        app.push_screen(_Wait(title, task, finish))
