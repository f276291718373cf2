"""Builds the scene of a draft, with the best route and the problems found in it."""

from functools import lru_cache
from itertools import cycle

from mazegame.board import scene
from mazegame.board.scene import LODESTONE, Line, Mark, Scene
from mazegame.core.game import Game
from mazegame.core.grid import Grid, Position, Tile, framed
from mazegame.core.kinds import Kind
from mazegame.core.referee import Remark
from mazegame.editor.assessment import Assessment
from mazegame.editor.draft import DOOR, EXIT, FLOOR, START, WALL, Draft
from mazegame.rules.protocol import Difficulty

_WALLS = bytes(code == ord(WALL) for code in range(256))
_MARKS = {
    START: Mark("S", "player", "badge"),
    EXIT: scene.EXIT,
    **{kind.symbol: mark for kind, mark in scene.TERRAIN_MARKS.items()},
}
_PLACE_MARKS = Mark("◇", "reason"), Mark("*", "N"), Mark("●", "E"), Mark("○", "S")


@lru_cache(8192)
def _read_row(row: str, cols: int) -> tuple[bytes, list[tuple[int, str]]]:
    """Return a row's walls, and the columns that hold neither wall nor floor.

    The result is cached, because an edit changes only one row.
    """
    row = row.ljust(cols)
    plain = row.count(WALL) + row.count(FLOOR) == cols
    others = [] if plain else [(n, s) for n, s in enumerate(row) if s not in (WALL, FLOOR)]
    return row.encode("ascii", "replace").translate(_WALLS), others


@lru_cache(1)
def _read(draft: Draft) -> tuple[Grid, dict[Tile, Mark], set[Tile]]:
    """Return a draft's grid, its marks and its lodestone."""
    rows = [_read_row(row, draft.cols) for row in draft.rows]
    grid = Grid(len(rows), draft.cols, bytes(framed((walls for walls, _ in rows), draft.cols)))
    marks, lodestone, doors = {}, set(), 0
    for number, (_, others) in enumerate(rows):
        for col, symbol in others:
            tile = grid.tile((number, col))
            if symbol == DOOR:
                marks[tile], doors = scene.door_mark(doors), doors + 1
            elif symbol == Kind.LODESTONE.symbol:
                lodestone.add(tile)
            else:
                shown = symbol if symbol.isascii() and symbol.isprintable() else "?"
                marks[tile] = _MARKS.get(symbol) or scene.SPOT._replace(label=shown)
    return grid, marks, lodestone


def place_marks(difficulty: Difficulty) -> dict[str, tuple[str, str]]:
    """Return a sign and its ink for each kind of tile that makes this level hard."""
    marks = zip(difficulty.places.items(), cycle(_PLACE_MARKS))
    return {label: (mark.label, mark.ink) for (label, positions), mark in marks if positions}


def draft_scene(
    draft: Draft, assessment: Assessment, cursor: Position, reason: Remark | None
) -> Scene:
    grid, marks, lodestone = _read(draft)
    board = Scene(grid, grid.tile(cursor))
    board.trims_outer_wall = False
    board.marks, board.regions[LODESTONE] = dict(marks), lodestone

    def add_sign(tile: Tile, sign: Mark) -> None:
        """Put a sign on a tile. A mark that is there stays, with the sign after its label."""
        under = board.marks.get(tile, Mark("", ""))
        shown = under if under.picture else sign
        board.marks[tile] = shown._replace(label=under.label[:1] + sign.label)

    if assessment.best:
        board.lines.append(_route_line(assessment.best))
        for tile, way in assessment.best.arrow_tiles.items():
            add_sign(tile, scene.ARROWS[way])
        difficulty = assessment.difficulty or Difficulty()
        for label, sign in place_marks(difficulty).items():
            for position in difficulty.places[label]:
                add_sign(grid.tile(position), Mark(*sign))
    spots = {grid.tile(at) for it in assessment.problems if (at := it.position) and at in grid}
    suggested = set(map(grid.tile, assessment.suggestion.tiles if assessment.suggestion else ()))
    board.highlight(reason.highlights if reason else {"spot": spots, "shaded": suggested})
    board.point_at(board.focus)
    if grid.walls[board.focus]:
        board.marks[board.focus] = board.marks[board.focus]._replace(label="##")
    return board


@lru_cache(1)
def _route_line(best: Game) -> Line:
    """Return the line of the best route. It is cached, as joining up a long line takes time."""
    return Line("route", best.tiles)
