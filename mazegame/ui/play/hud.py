"""What surrounds the maze at each stage of a game."""

from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES
from mazegame.core.plural import counted
from mazegame.storage.progress import Result
from mazegame.ui.lines import Line, Span
from mazegame.ui.page import Hint
from mazegame.ui.panel import prose
from mazegame.ui.play import panel, words
from mazegame.ui.play.attempt import SLIP, Attempt, Ending
from mazegame.ui.play.outing import DAILY, ENDLESS, Outing

Hud = tuple[list[Line], Span, list[Hint]]
"""The panel, the message and the key bar."""


def playing(attempt: Attempt, best: Result | None, rows: int) -> Hud:
    game, plan = attempt.game, attempt.plan
    lines = [*panel.compass(game), *panel.budget(game, best), []]
    if attempt.pointing_by_keys and plan is None:
        lines += prose("No known way there.", "plan")
    elif game.solver:
        tile = attempt.pointer if attempt.pointer and plan else game.tile
        lines += panel.split_preview(game, game.solver, tile, len(plan or ""))
        luck = [[], *prose(words.LUCK, "faint")]
        fits = len(lines) + len(luck) <= rows
        lines += luck if fits else prose("Luck never helps.", "faint")
    elif plan:
        lines += prose(f"{counted(len(plan), 'step')} away", "plan")
    hints = [("move", "Move"), ("compass", "Compass")]
    if attempt.pointing_by_keys:
        hints = [("move", "Point"), ("confirm", "Walk there"), ("point", "Stop pointing")]
    elif game.solver:
        hints += [("point", "Point"), ("undo", "Undo"), ("restart", "Restart"), ("run", "Run")]
    else:
        hints += [("run", "Run"), ("map", "Map"), ("restart", "Restart")]
    return lines, attempt.message, [*hints, ("help", "Help"), ("back", "Back")]


def ending(outing: Outing, game: Game, end: Ending, best: Result | None, has_panel: bool) -> Hud:
    story = words.slip_story(end.slip) if end.slip else words.advice(game)
    lines = [*panel.ending(game, best), *prose(story), [], *panel.ENDING_KEY]
    message = words.result(game) + ("" if has_panel else f" {story}")
    hints = [("restart", "Retry"), ("show", "Show me")]
    if outing.next:
        hints.insert(0, ("confirm" if game.won else "next", "Next"))
    if end.slip:
        lines += panel.key_to((SLIP, "where it slipped"))
        hints.insert(0, ("rewind", "Go back there"))
    if outing.origin in (DAILY, ENDLESS) and game.won:
        message = words.share_line(game)
        hints.append(("copy", "Copy"))
    hints += [("map", "Map"), ("help", "Help"), ("back", "Back")]
    return lines, (message, "good" if game.won else "bad"), hints


def brief_status(game: Game) -> Line:
    """Stands in for the panel in a narrow window."""
    needle = DIRECTION_NAMES.get(game.arrows.get(game.tile, ""), "")
    steps = "" if game.steps_left is None else f" · {counted(game.steps_left, 'step')}"
    return [(f"{needle} ", "arrow"), (f"● {game.presses_left:,}", "accent"), (steps, "text")]
