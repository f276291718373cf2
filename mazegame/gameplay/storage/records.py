"""What is kept. Each record is a row of a table, and its fields are the columns."""

from datetime import date
from typing import Any, NamedTuple, NewType

LongText = NewType("LongText", str)
"""Compressed in the file."""


class Result(NamedTuple):
    stars: int
    steps: int
    presses: int


class Win(NamedTuple):
    """Where a level was won, which tells when its file has changed since."""

    origin: str
    rule: str


class Preference(NamedTuple):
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
    """When it was begun. Only a start on the day itself makes a streak."""
    over: bool = True
    actions: str = ""
    helped: bool = False
    history: str = ""
    """All that was done, undoing included. It only grows: see `tables.merged`."""


class Descent(NamedTuple):
    """One run."""

    seed: str
    started: float
    """Tells the runs of a seed apart: a later one has a higher number."""
    floor: int
    presses: int
    """In hand on arriving at this floor."""
    actions: str
    """On this floor."""
    log: list[Any]
    """The finished floors, as anything that JSON can hold."""
    over: bool
    stairs: str = ""
    """A letter for each stair taken."""
    history: str = ""
    """All that was done, on every floor. It only grows: see `tables.merged`."""

    def after(self, events: str, **changes: Any) -> "Descent":
        return self._replace(history=self.history + events, **changes)


TABLES: dict[str, Any] = {
    "results": Result,
    "wins": Win,
    "settings": Preference,
    "games": SavedGame,
    "drafts": SavedDraft,
    "dailies": Daily,
    "descents": Descent,
}
"""The kind of record in each table."""
