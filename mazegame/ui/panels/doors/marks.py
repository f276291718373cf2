"""The board of a doors level. Each answer has an arrow and a colour, as beside the board."""

from collections.abc import Collection, Sequence

from mazegame.board.game_scene import GameScene, arrow_path
from mazegame.board.scene import ARROWS, TRAIL, Mark, Path, Scene, door_mark, mark_of
from mazegame.core.game import Game
from mazegame.core.grid import Direction, Tile
from mazegame.core.kinds import Kind
from mazegame.core.level import DOOR_LETTERS
from mazegame.rules.doors.referee import DoorsReferee


def arrow(way: Direction) -> str:
    return ARROWS[way].glyph[0]


def answer_door(door: int, way: Direction) -> Mark:
    return Mark(DOOR_LETTERS[door] + arrow(way), f"door-{way}")


def _lodestone_over(paths: list[Path], tiles: Collection[Tile]) -> Path:
    """It shares each tile with whatever else is drawn there, so that no route can hide it."""
    bare = mark_of(Kind.LODESTONE)

    def mark_at(tile: Tile) -> Mark:
        for path in paths:
            if tile in path.tiles:
                glyph, ink = path.mark_at(tile)
                on_waves = ink if ink == "problem" else f"{ink} on-lodestone"
                return Mark(glyph[0] + Kind.LODESTONE.symbol, on_waves)
        return bare

    return Path(tiles, bare, mark_at)


def board_with_doors(game: Game, marks: dict[int, Mark], routes: Sequence[Path]) -> Scene:
    """`marks` are by a door's number. Other doors are plain, or struck out."""
    referee = DoorsReferee.of(game)
    board, chart, shut = GameScene(game), referee.chart, {}
    for door, tile in enumerate(chart.tiles):
        if door in marks or tile in referee.goals:
            board.marks.setdefault(tile, marks.get(door) or door_mark(door))
        else:
            shut[tile] = door_mark(door, possible=False)
    for kind, tiles in ((Kind.SPARE, referee.now.spares), (Kind.MILESTONE, chart.milestones)):
        for tile in tiles:
            board.marks.setdefault(tile, mark_of(kind))
    if game.tile in chart.lodestone:
        player = board.marks[game.tile]
        board.marks[game.tile] = player._replace(glyph=player.glyph[0] + Kind.LODESTONE.symbol)
    # Shut doors are a path, so that a remark's highlights may cover them.
    board.paths = [Path(shut, TRAIL, shut.__getitem__), arrow_path(game), *routes]
    board.top = _lodestone_over(board.paths, chart.lodestone)
    return board
