"""Lets one thread abandon the long work of another."""

from contextvars import ContextVar
from threading import Event

stop_signal: ContextVar[Event | None] = ContextVar("stop_signal", default=None)


class Abandoned(Exception):
    """Nobody is waiting for this work any more."""


def checkpoint() -> None:
    signal = stop_signal.get()
    if signal and signal.is_set():
        raise Abandoned
