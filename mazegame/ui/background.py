"""Running slow work on a thread, so that the screen keeps responding."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from mazegame.core.interrupt import stop_signal

T = TypeVar("T")


async def off_thread(work: Callable[[], T]) -> T:
    """Run `work` on a thread and return its result. Cancelling stops it at its next checkpoint.

    The thread is a daemon, unlike those of Textual's workers, so quitting never waits for it.
    """
    stop, result = threading.Event(), Future[T]()

    def run() -> None:
        stop_signal.set(stop)
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        return await asyncio.wrap_future(result)
    finally:
        stop.set()
