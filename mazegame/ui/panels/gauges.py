"""The gauges that every rule has: where do I go, what have I left, how did I do."""

from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES, DIRECTIONS
from mazegame.core.referee import Remark
from mazegame.render.scene import HIGHLIGHT_KEY, HIGHLIGHTS
from mazegame.storage.records import Result
from mazegame.ui.panels.parts import INSIDE, PANEL_WIDTH, boxed, prose
from mazegame.ui.text import Line, spread, stars, width_of

_MOST_PIPS = 6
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


def presses_left(game: Game) -> Line:
    total = game.verdict.compass or 0
    if not total:
        return [("none", "faint")]
    if total > _MOST_PIPS:
        return [
            (f"● {game.presses_left:,}", "accent"),
            (f" of {total:,}"[: 9 * (total < 999)], "faint"),
        ]
    pips = " ".join("●" * game.presses_left + "○" * game.presses_used)
    return [(pips[: 2 * game.presses_left], "accent"), (pips[2 * game.presses_left :], "faint")]


def compass(game: Game, swing: int = 0, *, with_rose: bool = True) -> list[Line]:
    """`swing` is how many eighths of a turn the needle is from its rest."""
    way = game.arrow_tiles.get(game.tile)
    lit = (way, "●") if way else ()
    rose = [[(c, "arrow" if c in lit else "faint") for c in row.center(19)] for row in _ROSE]
    if way:
        row, col, glyphs = _NEEDLES[(2 * DIRECTIONS.index(way) + swing) % 8]
        rose[row][col : col + len(glyphs)] = [(glyphs, "arrow")]
    word = (DIRECTION_NAMES[way], "arrow") if way else ("Presses", "faint")
    return boxed("Compass", "text", [*rose * with_rose, spread(word, presses_left(game), INSIDE)])


def steps(game: Game) -> Line:
    limit, left = game.verdict.steps, game.steps_left
    if limit is None or left is None:
        taken = [(f"{game.steps_taken:,}", "text")]
        return spread((" Steps taken", "faint"), taken, PANEL_WIDTH - 1)
    size = max(10 - len(f"{limit:,}"), 0)
    full = -(-size * left // max(limit, 1))
    ink = "bad" if game.steps_taken > (game.verdict.par or 0) and 5 * left <= limit else "accent"
    bar = [(" Steps left ", "faint"), ("━" * full, ink), ("─" * (size - full), "rule")]
    return [*bar, (f"{left:,}".rjust(PANEL_WIDTH - 1 - width_of(bar)), ink)]


def record(game: Game, best: Result | None) -> Line:
    par = game.verdict.par
    right = [("Best ", "faint"), *stars(best.stars)] if best else []
    if game.steps_taken and game.steps_left is not None:  # To compare with par.
        right = [(f"Taken {game.steps_taken:,}", "faint")]
    return spread(("" if par is None else f" Par {par:,}", "faint"), right, PANEL_WIDTH - 1)


def remark(said: Remark, heading: str = "") -> list[Line]:
    """A hint or a moment of a review, with a key to what it draws on the board."""
    lines = prose(heading, said.tone) + prose(said.text)
    for kind, meaning in HIGHLIGHT_KEY.items():
        if said.highlights.get(kind):
            lines.append([(" ", "text"), HIGHLIGHTS[kind], (f" {meaning}", "faint")])
    return lines


def ending(game: Game, best: Result | None, most_stars: int = 3) -> list[Line]:
    par, needed, shown = game.verdict.par, game.verdict.needed, min(game.stars, most_stars)

    def row(label: str, mine: int, aim: str, figure: int) -> Line:
        return spread((f"{mine:,} {label}", "text"), [(f"{aim} {figure:,}", "faint")], INSIDE)

    lines = [[(" " * 7, "text"), ("★ " * shown, "accent"), ("☆ " * (3 - shown), "faint")]]
    if par is not None:
        lines.append(row("step" + "s" * (game.steps_taken != 1), game.steps_taken, "par", par))
    if needed is not None:
        used = game.presses_used
        lines.append(row("press" + "es" * (used != 1), used, "needs", needed))
    if best:
        lines.append(spread((f"Best {best.steps:,}", "faint"), stars(best.stars), INSIDE))
    title = "Escaped" if game.won else "Given up" if game.resigned else "Out of steps"
    return boxed(title, "good" if game.won else "bad", lines)
