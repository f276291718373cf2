"""Works out everything that the play screen shows, both during a game and after it."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from mazegame.board import scene
from mazegame.board.game_scene import Flood
from mazegame.board.scene import Scene
from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES
from mazegame.core.referee import Remark
from mazegame.core.text import counted
from mazegame.core.verdict import Verdict
from mazegame.gameplay.attempt import Attempt
from mazegame.gameplay.storage.records import Result
from mazegame.rules.stars import Star, stars_of
from mazegame.ui.keys import KeyLabel
from mazegame.ui.panels import gauges, panel_for
from mazegame.ui.panels.gauges import Room
from mazegame.ui.screens.play.effects import Effects
from mazegame.ui.text import Line, Span, stars

_SET_OFF_HERE = scene.Mark("●", "reason")
_MOVE, _COMPASS = ("move", "Move"), ("compass", "Compass")


class Hud(NamedTuple):
    board: Scene
    panel: list[Line]
    status: Line
    message: Span
    footer: list[KeyLabel]


def playing(attempt: Attempt, best: Result | None, effects: Effects, room: Room | None) -> Hud:
    """Return what to show of a game in play. `room` is None in a window too narrow for a panel."""
    game, said = attempt.game, attempt.hint or attempt.hopeless
    board = panel_for(attempt).scene()
    if attempt.pointing_by_keys:
        said = None
    if said:
        board.highlight(said.highlights)
    if attempt.pointer is not None and (attempt.pointing_by_keys or attempt.plan):
        walk = board.grid.walk(game.tile, attempt.plan or "")
        board.lines.insert(1, scene.Line("plan", walk, stroke="double"))
        board.point_at(attempt.pointer)
        if attempt.pointing_by_keys:
            board.focus = attempt.pointer
    effects.add_to(board)

    if not game.actions or not game.verdict.winnable:
        status = verdict_line(game.verdict)
    elif not room:
        status = _figures(game)
    elif attempt.hopeless:
        status = [("This game is lost", "bad")]
    else:
        taken = "" if game.steps_left is None else f"{counted(game.steps_taken, 'step')} taken"
        status = [*_best(best), (f"  {taken}".rstrip(), "faint")]
    message = said if said and not room else attempt.message
    if attempt.pointing_by_keys and attempt.pointer == game.tile:
        aim = "see what a press would do there" if game.level.doors else "choose where to walk"
        message = Remark(f"Move this marker to another tile with the arrow keys, to {aim}.")
    lines = _panel(attempt, said, effects, room) if room else []
    return Hud(board, lines, status, (message.text, message.tone), _footer_in_play(attempt))


def _panel(attempt: Attempt, said: Remark | None, effects: Effects, room: Room) -> list[Line]:
    panel, top = panel_for(attempt), gauges.compass_and_steps(attempt.game, room, effects.needle)
    if said:
        number, count = attempt.hint_count
        heading = f"Hint {number} of {count}" if count > 1 else said.title or "Hint"
        heading = heading if said is attempt.hint else said.title or "What went wrong"
        return gauges.stacked(room, top, gauges.remark(said, heading, room.width))
    lines = panel.lines(room)
    if attempt.pointing_by_keys and attempt.plan is None:
        lines = room.prose("You know of no way to that tile.", "plan")
    goals = gauges.star_goals(_stars(attempt), room)
    return gauges.stacked(room, top, lines, goals, *panel.notes(room))


def verdict_line(verdict: Verdict) -> Line:
    """Return the verdict for the title bar. A narrow bar drops the second span."""
    headline, reason = verdict.for_players
    return [(headline, "good" if verdict.winnable else "bad"), (reason, "faint")]


def _stars(attempt: Attempt) -> Sequence[Star]:
    return stars_of(attempt.game, undo_costs_a_star=attempt.has_undo and not attempt.undo_is_free)


def _advice(game: Game, stars: Sequence[Star]) -> str:
    """Return why any stars were missed, or why the game was lost."""
    if game.won:
        return " ".join(star.why_missed for star in stars).strip()
    if not game.verdict.winnable:
        return "It is not your fault. This level cannot be won without luck."
    return "" if game.resigned else "You ran out of steps before you reached the exit."


def _best(best: Result | None) -> Line:
    return [("Your best ", "faint"), *stars(best.stars)] if best else []


def _figures(game: Game) -> Line:
    """Return the panel's figures in a few words, for a window too narrow to have a panel."""
    arrow = DIRECTION_NAMES.get(game.arrow_tiles.get(game.tile, ""), "")
    steps = "" if game.steps_left is None else f" · {counted(game.steps_left, 'step')} left"
    return [(f"{arrow} ● {game.presses_left:,}{steps}", "accent")]


def _footer_in_play(attempt: Attempt) -> list[KeyLabel]:
    if attempt.pointing_by_keys:
        return [("move", "Look"), ("confirm", "Walk there"), ("point", "Stop looking")]
    if attempt.hopeless and not attempt.hint:
        way_out = ("rewind", "Rewind") if attempt.has_undo else ("review", "End and review")
        return [way_out, ("restart", "Restart"), _MOVE]
    if attempt.hint:
        number, count = attempt.hint_count
        again = [("hint", "Next hint" if number < count else "First hint")] if count > 1 else []
        return [("rewind", "Rewind"), *again, _COMPASS, _MOVE]
    compass = [_COMPASS] if gauges.has_compass(attempt.game) else []
    return [_MOVE, *compass, *panel_for(attempt).commands, ("restart", "Restart")]


class Ending:
    """What is shown of a finished game. The costly parts are worked out once."""

    def __init__(self, attempt: Attempt) -> None:
        game = self._game = attempt.game
        self._stars = _stars(attempt)
        self._pages, self._page = panel_for(attempt).ending_pages(), 0
        self._flood = Flood(game.level.grid, game.tiles) if game.won else None
        mistake = game.referee.slip() if game.lost else None
        self._advice = mistake.text if mistake else _advice(game, self._stars)
        if panel_for(attempt).has_review and (game.stars == 1 or (game.won and game.guesses)):
            self._advice += " The review shows where."
        if mistake:
            self.board.highlight(mistake.highlights)

    @property
    def board(self) -> Scene:
        return self._pages[self._page][0]

    def turn_page(self) -> None:
        """Show the plan for the next of the other answers, and after the last the game itself."""
        self._page = (self._page + 1) % len(self._pages)

    def hud(self, outcome: str, best: Result | None, effects: Effects, room: Room | None) -> Hud:
        game, board, caption = self._game, copy(self.board), self._pages[self._page][1]
        if self._flood and not self._page:
            done = effects.done("flood")
            board.brightness = self._flood.brightness(done)
            board.lines = [board.lines[0], self._flood.line(done), *board.lines[1:]]
            board.marks = {game.level.start_tile: _SET_OFF_HERE, **board.marks}
        message = f"{outcome} {caption}", "good" if game.won else "bad"
        if self._page:
            message = f"{caption} ({self._page} of {len(self._pages) - 1})", "text"
        lines: list[Line] = []
        if not room:
            message = f"{message[0].strip()} {self._advice}", message[1]
        elif game.won:
            card = gauges.win_card(self._stars, effects.star_sizes, room)
            lines = gauges.stacked(room, card, room.prose(self._advice))
        else:
            heading = "What went wrong" if self._advice else ""
            advice = gauges.remark(Remark(self._advice, "bad"), heading, room.width)
            lines = gauges.stacked(room, gauges.compass_and_steps(game, room), advice)
        other_plans = [("point", "What if")] if len(self._pages) > 1 else []
        footer = [("rewind", "Rewind"), ("restart", "Retry"), *other_plans, ("review", "Review")]
        footer += [("show", "Solution"), ("copy", "Copy result")]
        status = _best(best) if game.verdict.winnable else verdict_line(game.verdict)
        return Hud(board, lines, status, message, footer)
