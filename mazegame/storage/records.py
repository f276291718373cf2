"""What is kept. Each record is a row of a table, and its fields are the columns."""

from datetime import date
from typing import Any, NamedTuple, NewType

LongText = NewType("LongText", str)
"""Compressed in the file."""


class Result(NamedTuple):
    stars: int
    steps: int
    presses: int


class Setting(NamedTuple):
    value: object


class SavedGame(NamedTuple):
    key: str
    title: str
    origin: str
    actions: str
    helped: bool
    """Whether undo or a hint was used."""


class SavedDraft(NamedTuple):
    key: str
    """Names this one version, so that two editors never write over each other."""
    path: str
    text: LongText
    original: str
    """A digest of the file that the draft began from."""
    ancestors: list[str]
    """The keys of the other editors' drafts that this one carries on."""


class Daily(NamedTuple):
    """The first attempt at a day's puzzle."""

    day: date
    rule: str
    stars: int
    """0 for a game lost or given up."""
    steps: int
    par: int
    presses: int
    trace: str
    """How it went, for the line to share."""
    played: date
    """Only play on the day itself makes a streak."""


class Descent(NamedTuple):
    """One run, named by its seed and the time at which it started."""

    seed: str
    started: float
    floor: int
    presses: int
    """In hand on arriving at this floor."""
    actions: str
    """On this floor."""
    log: list[Any]
    """The finished floors, as anything that JSON can hold."""
    over: bool
