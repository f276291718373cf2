"""What surrounds the maze at each stage of a game."""

from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES
from mazegame.core.plural import counted
from mazegame.core.referee import Remark
from mazegame.core.verdict import Verdict
from mazegame.play import narration
from mazegame.play.attempt import Attempt
from mazegame.play.session import DAILY, ENDLESS, Session
from mazegame.render.scene import PLAN, Path, Scene
from mazegame.storage.records import Result
from mazegame.ui.keys import Hint
from mazegame.ui.panels import gauges, panel_for
from mazegame.ui.panels.parts import prose
from mazegame.ui.text import Line, Span

Hud = tuple[Scene, list[Line], Span, list[Hint]]
"""The board, the panel, the message and the key bar."""


def playing(attempt: Attempt, best: Result | None, rows: int) -> Hud:
    game, panel = attempt.game, panel_for(attempt)
    scene, lines = panel.scene(), [*gauges.compass(game), *gauges.budget(game, best), []]
    if attempt.pointing_by_keys and attempt.plan is None:
        lines += prose("No known way there.", "plan")
    else:
        lines += panel.lines(rows - len(lines))
    if attempt.pointer is not None and (attempt.pointing_by_keys or attempt.plan):
        scene.paths.insert(2, Path(set(scene.grid.walk(game.tile, attempt.plan or "")), PLAN))
        scene.mark_pointer(attempt.pointer)
        if attempt.pointing_by_keys:
            scene.focus = attempt.pointer
    hints = [("move", "Move"), ("compass", "Compass")]
    if attempt.pointing_by_keys:
        hints = [("move", "Point"), ("confirm", "Walk there"), ("point", "Stop pointing")]
    elif attempt.rule.has_undo:
        hints += [("point", "Point"), ("undo", "Undo"), ("restart", "Restart"), ("run", "Run")]
    else:
        hints += [("run", "Run"), ("map", "Map"), ("restart", "Restart")]
    return scene, lines, attempt.message[:2], [*hints, ("help", "Help"), ("back", "Back")]


def ending(
    session: Session, attempt: Attempt, slip: Remark | None, best: Result | None, has_panel: bool
) -> Hud:
    game, panel = attempt.game, panel_for(attempt)
    scene, story = panel.ending_scene(), slip.text if slip else narration.advice(game)
    lines = [*gauges.ending(game, best), *prose(story), [], *panel.ending_lines()]
    message = narration.result(game) + ("" if has_panel else f" {story}")
    hints = [("restart", "Retry"), ("show", "Show me")]
    if session.next:
        hints.insert(0, ("confirm" if game.won else "next", "Next"))
    if slip:
        scene.highlight(slip.highlights)
        hints.insert(0, ("rewind", "Go back there"))
    if session.origin in (DAILY, ENDLESS) and game.won:
        message = narration.share_line(game)
        hints.append(("copy", "Copy"))
    hints += [("map", "Map"), ("help", "Help"), ("back", "Back")]
    return scene, lines, (message, "good" if game.won else "bad"), hints


def verdict_line(verdict: Verdict) -> Line:
    word, colon, figures = str(verdict).partition(":")
    return [(word, "good" if verdict.winnable else "bad"), (colon + figures, "faint")]


def brief_status(game: Game) -> Line:
    """Stands in for the panel in a narrow window."""
    needle = DIRECTION_NAMES.get(game.arrow_tiles.get(game.tile, ""), "")
    steps = "" if game.steps_left is None else f" · {counted(game.steps_left, 'step')}"
    return [(f"{needle} ", "arrow"), (f"● {game.presses_left:,}", "accent"), (steps, "text")]
