"""The panel beside the maze: where do I go, what have I left, how did I do."""

from mazegame.core.doors import DoorSolver, members
from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES, Direction, Tile
from mazegame.core.plural import counted
from mazegame.render import scene
from mazegame.render.scene import DOOR_LETTERS, Mark
from mazegame.storage.progress import Result
from mazegame.ui.lines import Line, spread, stars, width_of
from mazegame.ui.panel import INSIDE, PANEL_WIDTH, boxed, prose

_MOST_PIPS = 6
_BAR = 11
_DOORS_A_LINE = 3


def key_to(*entries: tuple[Mark, str]) -> list[Line]:
    return [
        [(" ", "text"), (mark.glyph, mark.ink), (f" {text}", "faint")] for mark, text in entries
    ]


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
    needle = game.arrows.get(game.tile)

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


def split_preview(game: Game, solver: DoorSolver, tile: Tile, away: int) -> list[Line]:
    """How a press on a tile would split the doors, with each door's distance from that tile."""

    def door_cell(door: int) -> Line:
        distance = solver.distance(door, tile)
        in_reach = game.steps_left is None or away + distance <= game.steps_left
        text, ink = (f" {distance}", "faint") if in_reach else (f" {distance}!", "bad")
        return [(DOOR_LETTERS[door], "info"), (f"{text:<5}", ink)]

    groups = solver.groups(game.doors, tile)
    can_split = game.doors.bit_count() > 1 and game.presses_left
    heading = ("If you press " if can_split else "From ") + ("there" if away else "here")
    lines = prose(heading, "plan" if away else "text")
    lines += prose(f"({counted(away, 'step')} away)" if away else "(steps to each door)", "faint")
    for direction, group in groups.items():
        cells = [door_cell(door) for door in members(group)]
        for first in range(0, len(cells), _DOORS_A_LINE):
            label = "" if first else DIRECTION_NAMES[direction]
            doors = (span for cell in cells[first : first + _DOORS_A_LINE] for span in cell)
            lines.append([(f" {label:<6}", "text"), *doors])
    if can_split and len(groups) == 1:
        lines += prose("No split: all one way.", "faint")
    return lines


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


ENDING_KEY = key_to(
    (scene.ROUTE, "best route, walked"),
    (scene.WALK, "your detours"),
    (scene.MISSED, "best route, missed"),
)
