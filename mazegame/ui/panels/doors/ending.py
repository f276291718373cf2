"""A finished game: the actions that cost something, and after a win the tree of answers."""

from mazegame.board.scene import ROUTE, START, TRAIL, WALK, Mark, Path, Scene, door_mark
from mazegame.core.game import Game
from mazegame.core.grid import Tile
from mazegame.core.kinds import Kind
from mazegame.core.level import DOOR_LETTERS
from mazegame.rules.doors.chart import members
from mazegame.rules.doors.history import History
from mazegame.rules.doors.phrases import letters
from mazegame.rules.doors.plan import Branch
from mazegame.rules.doors.referee import DoorsReferee
from mazegame.rules.doors.solver import Answer
from mazegame.ui.panels.doors.marks import answer_door, arrow, board_with_doors
from mazegame.ui.text import PANEL_WIDTH, Line, clipped, legend, prose, width_of

_OWN_WAY = ROUTE._replace(ink="text")


def scene(game: Game) -> Scene:
    history = DoorsReferee.of(game).history
    others = [it for asked in history.answers for it in history.unplayed(asked)] if game.won else []
    marks = {door: _door_mark(door, it) for it in others for door in members(sum(it.doors))}
    routes = [
        Path({game.level.start_tile}, START),
        Path(game.trail_tiles, _OWN_WAY if game.won else TRAIL),
        *(Path(set(it.route), Mark("· ", _ink("route", it.answers[-1]))) for it in others),
    ]
    board = board_with_doors(game, marks, routes)
    board.overlay(Path(_costly_tiles(history), WALK))
    if game.won:
        door = game.level.tiles_of(Kind.DOOR).index(game.tile)
        board.marks[game.tile] = Mark(f"@{DOOR_LETTERS[door]}", "exit")
    return board


def lines(game: Game) -> list[Line]:
    history = DoorsReferee.of(game).history
    key = legend((WALK, "this cost steps")) if _costly_tiles(history) else []
    return key + _tree(history) if game.won and history.answers else key


def _costly_tiles(history: History) -> set[Tile]:
    """The slip has a mark of its own."""
    return {history.situations[n + 1].tile for n in history.costs().keys() - {history.slip()}}


def _ink(use: str, answer: Answer) -> str:
    """Only the needle's answers have colours."""
    return "text" if isinstance(answer, int) else f"{use}-{answer}"


def _door_mark(door: int, branch: Branch) -> Mark:
    answer = branch.answers[-1]
    return door_mark(door) if isinstance(answer, int) else answer_door(door, answer)


def _tree(history: History) -> list[Line]:
    tree, played = history.tree(), history.played()
    depth = max(width_of(_answers(branch)) for branch in tree)
    lines = prose("Whichever door it was:", "faint")
    lines += [_branch(branch, depth, branch == played) for branch in tree]
    if readings := [it for branch in tree for it in branch.answers if isinstance(it, int)]:
        lines += prose(f"({readings[0]}): milestone said {readings[0]}", "faint")
    return lines


def _answers(branch: Branch) -> Line:
    return [
        (f"({answer})" if isinstance(answer, int) else arrow(answer), _ink("answer", answer))
        for answer in branch.answers
    ]


def _branch(branch: Branch, depth: int, is_played: bool) -> Line:
    """Its answers, the doors that it then tries, and its steps."""
    left = _answers(branch)
    steps = f"{branch.steps:,}"
    right = [("you ", "faint"), (steps, "good")] if is_played else [(steps, "text")]
    room = max(PANEL_WIDTH - 4 - depth - width_of(right), 1)
    doors = clipped(" ".join(map(letters, branch.doors)), room)
    gap = " " * (depth - width_of(left) + 1)
    return [
        (" ", "text"),
        *left,
        (f"{gap}{doors:<{room}} ", _ink("answer", branch.answers[-1])),
        *right,
    ]
