"""A draft as a scene, with whatever the latest assessment adds to it."""

from functools import lru_cache
from itertools import cycle

from mazegame.board import scene
from mazegame.board.game_scene import arrow_path
from mazegame.board.scene import Mark, Path, Scene
from mazegame.core.grid import Grid, Position, framed
from mazegame.core.kinds import TERRAIN
from mazegame.editor.assessment import Assessment
from mazegame.editor.draft import DOOR, EXIT, FLOOR, START, WALL, Draft
from mazegame.rules.protocol import Difficulty

_WALLS = bytes(code == ord(WALL) for code in range(256))
_MARKS = {
    START: scene.START,
    EXIT: scene.EXIT,
    **{kind.symbol: scene.mark_of(kind) for kind in TERRAIN},
}
_MISSING = " "
_PLACE_MARKS = Mark("◇ ", "area"), Mark("* ", "rival"), Mark("● ", "arrow"), Mark("○ ", "plan")


@lru_cache(8192)
def _read_row(row: str, cols: int) -> tuple[bytes, list[tuple[int, str]]]:
    """A row's walls, and the columns that hold anything else. An edit changes one row."""
    row = row.ljust(cols, _MISSING)
    plain = row.count(WALL) + row.count(FLOOR) == cols
    others = [] if plain else [(n, s) for n, s in enumerate(row) if s not in (WALL, FLOOR)]
    return row.encode("ascii", "replace").translate(_WALLS), others


@lru_cache(1)
def _read(draft: Draft) -> tuple[Grid, dict[Position, Mark]]:
    rows = [_read_row(row, draft.cols) for row in draft.rows]
    marks, doors = {}, 0
    for number, (_, others) in enumerate(rows):
        for col, symbol in others:
            shown = symbol if symbol.isascii() and symbol.isprintable() else "?"
            marks[number, col] = _MARKS.get(symbol, Mark(f"{shown} ", "problem"))
            if symbol == DOOR:
                marks[number, col], doors = scene.door_mark(doors), doors + 1
    walls = framed((walls for walls, _ in rows), draft.cols)
    return Grid(len(rows), draft.cols, bytes(walls)), marks


def place_marks(difficulty: Difficulty) -> dict[str, Mark]:
    """A mark for each kind of tile that makes this level hard."""
    marks = zip(difficulty.places.items(), cycle(_PLACE_MARKS))
    return {label: mark for (label, positions), mark in marks if positions}


def _mark_places(result: Scene, difficulty: Difficulty, arrows: Path) -> None:
    """The start and the arrows stay in sight, with the mark in their second column."""
    for label, mark in place_marks(difficulty).items():
        tiles = set(map(result.grid.tile, difficulty.places[label]))
        result.overlay(Path(tiles, mark))
        for tile in tiles:
            if under := result.marks.get(tile) or (tile in arrows.tiles and arrows.mark_at(tile)):
                result.marks[tile] = Mark(under.glyph[0] + mark.glyph[0], under.ink)


def draft_scene(draft: Draft, assessment: Assessment | None, cursor: Position) -> Scene:
    grid, marks = _read(draft)
    result = Scene(grid, grid.tile(cursor))
    result.marks = {grid.tile(position): mark for position, mark in marks.items()}
    if assessment and assessment.best:
        arrows = arrow_path(assessment.best)
        result.paths = [arrows, Path(assessment.best.trail_tiles, scene.ROUTE)]
        for tile in assessment.best.trail_tiles & result.marks.keys():
            glyph, ink = result.marks[tile]
            if glyph[0] == glyph[1]:  # A field of terrain would hide the route.
                result.marks[tile] = Mark(scene.ROUTE.glyph[0] + glyph[1], ink)
        _mark_places(result, assessment.difficulty or Difficulty(), arrows)
    for problem in assessment.problems if assessment else ():
        if problem.position and problem.position in grid:
            under = marks.get(problem.position)
            glyph = under.glyph[0] if under else " "
            result.marks[grid.tile(problem.position)] = Mark(f"{glyph}!", "problem")
    result.mark_pointer(result.focus, "##" if grid.walls[result.focus] else "+ ")
    return result
