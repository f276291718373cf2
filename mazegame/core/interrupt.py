"""Lets one thread stop the long work of another.

The worker thread puts an event in `stop_signal`, and its long loops call `checkpoint` now and then.
Any other thread can then stop it by setting the event.
"""

from contextvars import ContextVar
from threading import Event

stop_signal: ContextVar[Event | None] = ContextVar("stop_signal", default=None)


class Abandoned(Exception):
    """Raised in work whose result is no longer wanted."""


def checkpoint() -> None:
    """Raise `Abandoned` if this thread has been asked to stop."""
    signal = stop_signal.get()
    if signal and signal.is_set():
        raise Abandoned
