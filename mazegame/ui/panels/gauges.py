"""The gauges that every rule has: where do I go, what have I left, how did I do."""

from math import ceil

from mazegame.board.scene import HIGHLIGHT_KEY, HIGHLIGHTS
from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES, DIRECTIONS
from mazegame.core.referee import Remark
from mazegame.core.text import counted
from mazegame.core.verdict import Verdict
from mazegame.gameplay.storage.records import Result
from mazegame.ui.text import (
    INSIDE,
    PANEL_WIDTH,
    Line,
    boxed,
    figure,
    legend,
    prose,
    spread,
    stars,
    width_of,
)

_MOST_PIPS = 6
_LONG_NUMBER = 999
_ROSE = ("N", "", "W    ●    E", "", "S")
# By eighths of a turn from north: the needle's row, first column and glyphs.
_NEEDLES = (
    (1, 9, "▲"),
    (1, 11, "╱"),
    (2, 10, "━━▶"),
    (3, 11, "╲"),
    (3, 9, "▼"),
    (3, 7, "╱"),
    (2, 6, "◀━━"),
    (1, 7, "╲"),
)
_BLUR = [1, 3, 5, 7]
"""A spinning needle, drawn still."""


def presses_left(game: Game) -> Line:
    left, total = game.presses_left, game.presses_left + game.presses_used
    if not total:
        return [("none", "faint")]
    if total > _MOST_PIPS:
        of_total = f" of {total}" if total < _LONG_NUMBER else ""
        return [(f"● {left:,}", "accent"), (of_total, "faint")]
    pips = " ".join("●" * left + "○" * game.presses_used)
    return [(pips[: 2 * left], "accent"), (pips[2 * left :], "faint")]


def compass(
    game: Game, swing: int = 0, spin: int | None = None, *, with_rose: bool = True
) -> list[Line]:
    """`swing` is how many eighths of a turn the needle is from its rest, and `spin` how far round
    it is where it has no rest.
    """
    way = game.arrow_tiles.get(game.tile)
    lit = (way, "●") if way else ()
    rose = [[(c, "arrow" if c in lit else "faint") for c in row.center(19)] for row in _ROSE]
    word, ink, needles = "Presses", "faint", list[int]()
    if way:
        word, ink, needles = DIRECTION_NAMES[way], "arrow", [2 * DIRECTIONS.index(way) + swing]
    elif game.referee.refusal():
        word, ink, needles = "Spinning", "plan", _BLUR if spin is None else [spin]
    for eighths in needles:
        row, col, glyphs = _NEEDLES[eighths % 8]
        rose[row][col : col + len(glyphs)] = [(glyph, ink) for glyph in glyphs]
    budget = spread((word, ink), presses_left(game), INSIDE)
    return boxed("Compass", "text", [*rose, budget] if with_rose else [budget])


def steps(game: Game) -> Line:
    limit, left = game.verdict.steps, game.steps_left
    if limit is None or left is None:
        return figure("Steps taken", (f"{game.steps_taken:,}", "text"))
    size = max(10 - len(f"{limit:,}"), 0)
    full = ceil(size * left / max(limit, 1))
    par = _known_par(game)
    ink = "bad" if par is not None and game.steps_taken > par and 5 * left <= limit else "accent"
    bar = [(" Steps left ", "faint"), ("━" * full, ink), ("─" * (size - full), "rule")]
    return [*bar, (f"{left:,}".rjust(PANEL_WIDTH - 1 - width_of(bar)), ink)]


def _known_par(game: Game) -> int | None:
    return None if game.verdict.PAR_IS_A_CLUE and not game.over else game.verdict.par


def record(game: Game, best: Result | None) -> Line:
    par = _known_par(game)
    right = [("Best ", "faint"), *stars(best.stars)] if best else []
    if game.steps_taken and game.steps_left is not None and par is not None:  # To compare with par.
        right = [(f"Taken {game.steps_taken:,}", "faint")]
    return figure("" if par is None else f"Par {par:,}", *right)


def remark(said: Remark, heading: str = "") -> list[Line]:
    """A hint or a moment of a review, with a key to what it draws on the board."""
    drawn = filter(said.highlights.get, HIGHLIGHT_KEY)
    key = legend(*((HIGHLIGHTS[kind], HIGHLIGHT_KEY[kind]) for kind in drawn))
    return prose(heading, said.tone) + prose(said.text) + key


def ending(game: Game, best: Result | None, most_stars: int = 3) -> list[Line]:
    par, needed, shown = game.verdict.par, game.verdict.needed, min(game.stars, most_stars)

    def row(mine: str, aim: str) -> Line:
        return spread((mine, "text"), [(aim, "faint")], INSIDE)

    lines = [[(" " * 7, "text"), ("★ " * shown, "accent"), ("☆ " * (3 - shown), "faint")]]
    if par is not None:
        lines.append(row(counted(game.steps_taken, "step"), f"par {par:,}"))
    if needed is not None:
        given = game.referee.presses_given
        aim = f"needs {needed:,}+{given}" if given else f"needs {needed:,}"
        lines.append(row(counted(game.presses_used, "press"), aim))
    if best:
        lines.append(spread((f"Best {best.steps:,}", "faint"), stars(best.stars), INSIDE))
    title = "Escaped" if game.won else "Given up" if game.resigned else "Out of steps"
    return boxed(title, "good" if game.won else "bad", lines)


def verdict_line(verdict: Verdict) -> Line:
    """In three parts, of which a narrow title bar drops the last first."""
    headline, reason, more = verdict.wording
    line = [(headline, "good" if verdict.winnable else "bad"), (f": {reason}", "faint")]
    is_secret = verdict.winnable and verdict.PAR_IS_A_CLUE
    return [*line, (f"; {more}", "faint")] if more and not is_secret else line
