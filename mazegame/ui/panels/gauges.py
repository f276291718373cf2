"""The parts of the side panel that every rule has: the compass, the steps and the stars."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from mazegame.board.dial import dial, star
from mazegame.board.draw import segments_of
from mazegame.board.looks import Look
from mazegame.core.game import Game
from mazegame.core.grid import DIRECTIONS
from mazegame.core.kinds import Kind
from mazegame.core.referee import Remark
from mazegame.rules.stars import Star
from mazegame.ui.text import (
    PANEL_WIDTH,
    Line,
    beside,
    boxed,
    centred,
    lines_of,
    prose,
    spread,
    width_of,
    wrapped,
)

ROWS_FOR_LARGE_DIAL = 25
"""A panel this tall has the dial above the figures. A shorter one has them side by side."""
_ROWS_FOR_DIAL = 18
_SMALL_DIAL_ROWS = 7
_ROWS_UNDER_LARGE_DIAL = 17


class Room(NamedTuple):
    """The space for a panel, and the look to draw it in."""

    look: Look
    width: int
    rows: int

    def prose(self, text: str, ink: str = "text") -> list[Line]:
        return prose(text, ink, self.width)


def has_compass(game: Game) -> bool:
    """Return whether a level gives any press, at its start or on the way."""
    return bool(game.verdict.compass or game.level.tiles_of(Kind.SPARE))


def compass_and_steps(game: Game, room: Room, turns: float | None = None) -> list[Line]:
    """Return the top of the panel. Its height depends only on the level and the window.

    `turns` is the angle of a needle that is still moving.
    """
    presses, steps = [(f"{game.presses_left:,}", "accent")], _steps(game)
    label = "Steps" if game.steps_left is None else "Steps left"
    rows = [
        spread((" Presses left", "faint"), [*_pips(game, room.width - 16), *presses], room.width),
        spread((f" {label}", "faint"), [*_bar(game, room.width - 19), *steps], room.width),
    ]
    if not has_compass(game):
        return [rows[1], []]
    if room.rows < _ROWS_FOR_DIAL:
        return [*rows, []]
    way = game.arrow_tiles.get(game.tile, "")
    lit = way if turns is None else ""
    if way and turns is None:
        turns = DIRECTIONS.index(way) / 4
    if room.rows < ROWS_FOR_LARGE_DIAL:
        picture = _dial(room.look, _SMALL_DIAL_ROWS, turns, lit)
        left = " left", "faint"
        steps += [] if game.steps_left is None else [left]
        figures = [[], [("Presses", "faint")], [*presses, left], [], [("Steps", "faint")], steps]
        return [*beside([[(" ", "text"), *line] for line in picture], figures), []]
    size = min(room.rows - _ROWS_UNDER_LARGE_DIAL, room.width // 2 - 2)
    picture = _dial(room.look, size - 1 + size % 2, turns, lit)
    return [*(centred(line, room.width + 1) for line in picture), [], *rows, []]


def _pips(game: Game, width: int) -> Line:
    """Return a full dot for each press left and a hollow one for each used, if they fit."""
    left, used = game.presses_left, game.presses_used
    return [("● " * left, "accent"), ("○ " * used, "faint")] if 2 * (left + used) <= width else []


def _steps(game: Game) -> Line:
    left = game.steps_left
    return [(f"{game.steps_taken:,}", "text") if left is None else (f"{left:,}", "accent")]


def _bar(game: Game, width: int) -> Line:
    """Return a bar that shows the share of the steps that is left, padded to keep its place."""
    limit, left = game.verdict.steps, game.steps_left
    if not limit or left is None:
        return []
    full, padding = ceil(width * left / limit), " " * (len(f"{limit:,}") - len(f"{left:,}") + 1)
    return [("━" * full, "accent"), ("─" * (width - full) + padding, "rule")]


def star_goals(stars: Sequence[Star], room: Room) -> list[Line]:
    """Return what each star asks, with a cross beside any that can no longer be earned."""
    lines: list[Line] = []
    for goal in stars:
        sign, ink = (" ×", "faint") if goal.is_lost else (" ☆", "accent")
        words = wrapped(goal.asks, "faint" if goal.is_lost else "text", room.width - 3)
        lines += beside([[(sign, ink)]], words)
    return lines


def win_card(stars: Sequence[Star], sizes: Sequence[float], room: Room) -> list[Line]:
    """Return the card of a win. `sizes` says how large each star is, as it lands."""
    inside, lines = room.width - 4, list[Line]()
    star_rows = min((room.rows - 8) // 3, max((inside - 15) // 2, 4), 7)
    for goal, size in zip(stars, sizes, strict=True):
        size = size if goal.is_earned else 0
        picture: list[Line] = [[("★", "accent") if size else ("☆", "faint")]]
        if room.look.has_pixels and star_rows >= 4:
            picture = _star(room.look, star_rows, size)
        words = wrapped(goal.asks, "text" if size else "faint", inside - 1 - width_of(picture[0]))
        lines += [[]] * (bool(lines) and room.rows >= 3 * star_rows + 8)
        lines += beside(picture, [*[[]] * ((len(picture) - len(words) + 1) // 2), *words])
    box = boxed("You escaped!", "good", lines, inside)
    return [[(" ", "text"), *line] for line in box]


def remark(said: Remark, heading: str = "", width: int = PANEL_WIDTH) -> list[Line]:
    """Return a hint, or a moment of a review, under a heading."""
    return prose(heading, said.tone, width) + prose(said.text, "text", width)


def stacked(room: Room, top: list[Line], middle: list[Line], *extras: list[Line]) -> list[Line]:
    """Return a whole panel. Each of the `extras` is put at the bottom if there is still room.

    The top gives way only when the middle, which the player must read, would not fit under it.
    """
    if len(top) + len(middle) > room.rows:
        top = []
    bottom: list[Line] = []
    for extra in filter(None, extras):
        if len(top) + len(middle) + len(extra) + len(bottom) <= room.rows:
            spare = room.rows - len(top) - len(middle) - len(extra) - len(bottom)
            bottom = [*extra, *[[]] * bool(bottom and spare), *bottom]
    return [*top, *middle, *[[]] * (room.rows - len(top) - len(middle) - len(bottom)), *bottom]


@lru_cache(64)
def _dial(look: Look, rows: int, turns: float | None, lit: str) -> list[Line]:
    return lines_of(map(segments_of, dial(look, rows, turns, lit)))


@lru_cache(16)
def _star(look: Look, rows: int, size: float) -> list[Line]:
    return lines_of(map(segments_of, star(look, rows, size)))
