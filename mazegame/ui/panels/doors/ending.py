"""A finished game: the actions that cost something, and after a win the tree of answers."""

from mazegame.core.game import Game
from mazegame.core.grid import Tile
from mazegame.core.kinds import Kind
from mazegame.core.level import DOOR_LETTERS
from mazegame.render.scene import ROUTE, START, TRAIL, WALK, Mark, Path, Scene
from mazegame.rules.doors.history import History
from mazegame.rules.doors.phrases import letters
from mazegame.rules.doors.plan import Branch
from mazegame.rules.doors.referee import DoorsReferee
from mazegame.rules.doors.solver import members
from mazegame.ui.panels.base import legend
from mazegame.ui.panels.doors.marks import answer_door, arrow, board_with_doors
from mazegame.ui.panels.parts import PANEL_WIDTH, prose
from mazegame.ui.text import Line, clipped, width_of

_OWN_WAY = ROUTE._replace(ink="text")


def scene(game: Game) -> Scene:
    history = DoorsReferee.of(game).history
    others = [it for press in history.answers for it in history.unplayed(press)] if game.won else []
    marks = {
        door: answer_door(door, branch.answers[-1])
        for branch in others
        for door in members(sum(branch.doors))
    }
    board = board_with_doors(game, marks)
    board.paths[-1:] = [
        Path({game.level.start_tile}, START),
        Path(game.trail_tiles, _OWN_WAY if game.won else TRAIL),
        *(Path(set(it.route), Mark("· ", f"route-{it.answers[-1]}")) for it in others),
    ]
    board.paths.insert(1, Path(_costly_tiles(history), WALK))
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


def _tree(history: History) -> list[Line]:
    tree, played = history.tree(), history.played()
    depth = max(len(branch.answers) for branch in tree)
    heading = prose("Whichever door it was:", "faint")
    return heading + [_branch(branch, depth, branch == played) for branch in tree]


def _branch(branch: Branch, depth: int, is_played: bool) -> Line:
    """Its answers, the doors that it then tries, and its steps."""
    left: Line = [(" ", "text"), *((arrow(way), f"answer-{way}") for way in branch.answers)]
    right = [("you " * is_played, "faint"), (f"{branch.steps:,}", "good" if is_played else "text")]
    room = PANEL_WIDTH - 4 - depth - width_of(right)
    doors = clipped(" ".join(map(letters, branch.doors)), room)
    gap = " " * (depth - len(branch.answers) + 1)
    return [*left, (f"{gap}{doors:<{room}} ", f"answer-{branch.answers[-1]}"), *right]
