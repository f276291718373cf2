"""The kinds of record that are stored. Each kind has a table, and its fields are the columns.

So changing a field here makes a new progress format: see `migrations.py`.
"""

from datetime import date
from typing import Any, NamedTuple, NewType

LongText = NewType("LongText", str)
"""Text that is stored compressed."""


class Result(NamedTuple):
    """The best win of one level."""

    stars: int
    steps: int
    presses: int


class Win(NamedTuple):
    """Where a won level came from, so that the game can tell when its file has changed since."""

    origin: str
    rule: str


class Preference(NamedTuple):
    value: object


class SavedGame(NamedTuple):
    """An unfinished game."""

    key: str
    title: str
    origin: str
    actions: str
    helped: bool
    """Whether the player has had help that costs the third star."""


class SavedDraft(NamedTuple):
    """Work in the editor that has not been saved to its file yet."""

    key: str
    """Each version of a draft has its own key, so that two editors never overwrite each other."""
    path: str
    text: LongText
    original: str
    """A hash of the file as it was when the draft began."""
    ancestors: list[str]
    """The keys of the other editors' drafts that this one continues."""


class Daily(NamedTuple):
    """The first attempt at a day's puzzle."""

    day: date
    rule: str
    stars: int
    """The stars won, which is 0 for a game that was lost or given up."""
    steps: int
    par: int
    presses: int
    trace: str
    """A few words on how it was played, such as "no guess", for the result that is shared."""
    played: date
    """The day on which the attempt began. A win adds to a streak only if this equals `day`."""
    over: bool = True
    actions: str = ""
    helped: bool = False
    history: str = ""
    """Everything that the player did, undo included. It only grows: see `changes.merged`."""


class Descent(NamedTuple):
    """One try at the Descent, from its first floor to wherever it has got."""

    seed: str
    started: float
    """Numbers the descents of one seed. A later one has a higher number."""
    floor: int
    presses: int
    """How many presses the player had on arriving at this floor."""
    actions: str
    """The steps and presses played so far on this floor."""
    log: list[Any]
    """The result of each finished floor, as a `descent.FloorResult` that is stored in JSON."""
    over: bool
    stairs: str = ""
    """A letter for each stair taken: D to a dark maze, or V to a vault."""
    history: str = ""
    """Everything that the player did, on every floor. It only grows: see `changes.merged`."""

    def after(self, events: str, **changes: Any) -> "Descent":
        """Return a copy with `events` added to its history, and with some fields changed."""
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
