"""The gauges that every rule has: where do I go, what have I left, how did I do."""

from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES, Direction
from mazegame.storage.records import Result
from mazegame.ui.panels.parts import INSIDE, PANEL_WIDTH, boxed
from mazegame.ui.text import Line, spread, stars, width_of

_MOST_PIPS = 6
_BAR = 11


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


def compass(game: Game) -> list[Line]:
    needle = game.arrow_tiles.get(game.tile)

    def letter(way: Direction) -> tuple[str, str]:
        return way, "arrow" if way == needle else "faint"

    def arm(way: Direction, glyph: str) -> tuple[str, str]:
        return (glyph, "arrow") if way == needle else (" " * len(glyph), "text")

    pad = (" " * 9, "text")
    hub = ("●", "arrow" if needle else "faint")
    across = [letter("W"), arm("W", " ◀━━"), hub, arm("E", "━━▶ "), letter("E")]
    word = (DIRECTION_NAMES[needle], "arrow") if needle else ("Presses", "faint")
    rose = [
        [pad, letter("N")],
        [pad, arm("N", "▲")],
        [(" " * 4, "text"), *across],
        [pad, arm("S", "▼")],
        [pad, letter("S")],
        spread(word, presses_left(game), INSIDE),
    ]
    return boxed("Compass", "text", rose)


def budget(game: Game, best: Result | None) -> list[Line]:
    limit, left, par = game.verdict.steps, game.steps_left, game.verdict.par
    if limit is None or left is None:
        steps = spread(
            (" Steps taken", "faint"), [(f"{game.steps_taken:,}", "text")], PANEL_WIDTH - 1
        )
    else:
        size = max(_BAR + 4 - max(len(f"{limit:,}"), 3), 0)
        full = -(-size * left // max(limit, 1))
        ink = "bad" if 5 * left <= limit else "accent"
        bar = [(" Steps ", "faint"), ("━" * full, ink), ("─" * (size - full), "rule")]
        steps = [*bar, (f"{left:,}".rjust(PANEL_WIDTH - 1 - width_of(bar)), ink)]
    record = [("Best ", "faint"), *stars(best.stars if best else 0)]
    return [
        steps,
        spread((f" Par {par:,}" if par is not None else "", "faint"), record, PANEL_WIDTH - 1),
    ]


def ending(game: Game, best: Result | None) -> list[Line]:
    par, needed = game.verdict.par, game.verdict.needed

    def row(label: str, mine: int, aim: str, figure: int | None) -> Line:
        return spread((f"{label} {mine:,}", "text"), [(f"{aim} {figure}", "faint")], INSIDE)

    earned = [(" " * 7, "text"), ("★ " * game.stars, "accent"), ("☆ " * (3 - game.stars), "faint")]
    lines = [earned, row("Steps", game.steps_taken, "par", par)] if par is not None else [earned]
    if needed is not None:
        lines.append(row("Presses", game.presses_used, "needs", needed))
    if best:
        lines.append(spread((f"Best {best.steps:,}", "faint"), stars(best.stars), INSIDE))
    title, ink = ("Escaped", "good") if game.won else ("Out of steps", "bad")
    return boxed(title, ink, lines)
