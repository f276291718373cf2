"""What surrounds the maze at each stage of a game."""

from functools import cached_property
from typing import NamedTuple

from mazegame.board.game_scene import Ripple
from mazegame.board.scene import BUMP, PLAN, Path, Scene, mark_of
from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES
from mazegame.core.kinds import Kind
from mazegame.core.referee import Remark
from mazegame.core.text import counted
from mazegame.core.verdict import Verdict
from mazegame.gameplay import narration
from mazegame.gameplay.attempt import Attempt
from mazegame.gameplay.storage.records import Result
from mazegame.ui.keys import KeyLabel
from mazegame.ui.panels import gauges, panel_for
from mazegame.ui.screens.play.effects import Effects
from mazegame.ui.text import Line, Span, prose

_MOVE = ("move", "Move")


class Hud(NamedTuple):
    board: Scene
    panel: list[Line]
    status: Line
    message: Span
    footer: list[KeyLabel]


def playing(attempt: Attempt, best: Result | None, effects: Effects, rows: int | None) -> Hud:
    """`rows` is the height of the panel, if there is one."""
    game, panel, hopeless = attempt.game, panel_for(attempt), attempt.hopeless
    said, board = attempt.hint or hopeless, panel.scene()
    lines = gauges.compass(game, effects.swing, effects.spin, with_rose=not said)
    lines += [gauges.steps(game), gauges.record(game, best), []]
    if said and not attempt.pointing_by_keys:
        lines += gauges.remark(said, _heading(attempt, said))
        board.highlight(said.highlights)
    elif attempt.pointing_by_keys and attempt.plan is None:
        lines += prose("No known way there.", "plan")
    else:
        lines += panel.lines((rows or 0) - len(lines))
    _mark_pointer_and_bump(board, attempt)
    if (flown := effects.flight) is not None:
        _mark_flight(board, game, flown)

    status = _level_needs(game.verdict) if game.actions else gauges.verdict_line(game.verdict)
    if hopeless:
        status = [("No longer winnable", "bad")]
    if not rows and game.actions:
        status = _brief_status(game)
    message = said if said and not rows else attempt.message
    return Hud(board, lines, status, (message.text, message.tone), _footer_in_play(attempt))


def _heading(attempt: Attempt, said: Remark) -> str:
    if said is not attempt.hint:
        return "No way to win"
    number, count = attempt.hint_count
    return f"Hint {number} of {count}" if count > 1 or not said.title else said.title


def _mark_pointer_and_bump(board: Scene, attempt: Attempt) -> None:
    if attempt.bumped is not None:
        board.marks[attempt.bumped] = BUMP
    if attempt.pointer is not None and (attempt.pointing_by_keys or attempt.plan):
        way = set(board.grid.walk(attempt.game.tile, attempt.plan or ""))
        board.overlay(Path(way - attempt.game.arrow_tiles.keys(), PLAN))
        board.mark_pointer(attempt.pointer)
        if attempt.pointing_by_keys:
            board.focus = attempt.pointer


def _mark_flight(board: Scene, game: Game, flown: float) -> None:
    """A spare on its way to the compass, which is beside the board's top right corner."""
    grid, (row, col) = game.level.grid, game.position
    at = round(row * (1 - flown)), round(col + (grid.cols - col) * flown)
    if at != game.position:
        board.marks[grid.tile(at)] = mark_of(Kind.SPARE)


def _footer_in_play(attempt: Attempt) -> list[KeyLabel]:
    if attempt.pointing_by_keys:
        return [("move", "Point"), ("confirm", "Walk there"), ("point", "Stop pointing")]
    if attempt.hopeless and not attempt.hint:
        way_out = ("rewind", "Go back") if attempt.has_undo else ("review", "End and review")
        return [way_out, ("restart", "Restart"), _MOVE]
    if attempt.hint:
        number, count = attempt.hint_count
        again = [("hint", "Next hint" if number < count else "First hint")] if count > 1 else []
        return [("rewind", "Go back"), *again, ("compass", "Compass"), _MOVE]
    return [_MOVE, ("compass", "Compass"), *panel_for(attempt).commands, ("restart", "Restart")]


class Ending:
    """What is shown of a finished game, worked out once."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._panel = attempt, panel_for(attempt)
        self._slip = attempt.game.referee.slip() if attempt.game.lost else None

    @cached_property
    def board(self) -> Scene:
        board = self._panel.ending_scene()
        board.highlight(self._slip.highlights if self._slip else {})
        return board

    @cached_property
    def _lines(self) -> list[Line]:
        return self._panel.ending_lines()

    def hud(self, outcome: str, best: Result | None, effects: Effects, has_panel: bool) -> Hud:
        game, radius = self._attempt.game, effects.ripple
        story = self._slip.text if self._slip else narration.advice(game)
        lines = [*gauges.ending(game, best, effects.most_stars), *prose(story), [], *self._lines]
        message = outcome + ("" if has_panel else f" {story}")
        footer = [("review", "Review"), ("restart", "Retry"), ("show", "Show me")]
        return Hud(
            self.board if radius is None else Ripple(self.board, radius),
            lines,
            _level_needs(game.verdict),
            (message, "good" if game.won else "bad"),
            [("rewind", "Go back there"), *footer, ("copy", "Copy")],
        )


def _level_needs(verdict: Verdict) -> Line:
    """After the first move, "Winnable" would read as news of this game."""
    if not verdict.winnable:
        return gauges.verdict_line(verdict)
    return [(f"The level {verdict.needs}", "faint")]


def _brief_status(game: Game) -> Line:
    """Stands in for the panel in a narrow window."""
    needle = DIRECTION_NAMES.get(game.arrow_tiles.get(game.tile, ""), "")
    steps = "" if game.steps_left is None else f" · {counted(game.steps_left, 'step')} left"
    return [(f"{needle} ● {game.presses_left:,}{steps}", "accent")]
