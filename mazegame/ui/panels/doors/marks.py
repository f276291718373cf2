"""The board of a doors level. Each answer has an arrow and a colour, as beside the board."""

from collections.abc import Collection, Sequence

from mazegame.core.game import Game
from mazegame.core.grid import Direction, Tile
from mazegame.core.kinds import Kind
from mazegame.core.level import DOOR_LETTERS
from mazegame.render.game_scene import Arrows, GameScene
from mazegame.render.scene import ARROWS, TRAIL, Mark, Path, Scene, door_mark, mark_of
from mazegame.rules.doors.referee import DoorsReferee


def arrow(way: Direction) -> str:
    return ARROWS[way].glyph[0]


def answer_door(door: int, way: Direction) -> Mark:
    return Mark(DOOR_LETTERS[door] + arrow(way), f"door-{way}")


class _Signs(Path):
    """Marks that a remark's highlights may cover."""

    def __init__(self, marks: dict[Tile, Mark]) -> None:
        super().__init__(marks, TRAIL)
        self._marks = marks

    def mark_at(self, tile: Tile) -> Mark:
        return self._marks[tile]


class _Lodestone(Path):
    """It shares each tile with whatever else is drawn there, so that no route can hide it."""

    def __init__(self, tiles: Collection[Tile], board: Scene) -> None:
        super().__init__(tiles, mark_of(Kind.LODESTONE))
        self._board = board

    def mark_at(self, tile: Tile) -> Mark:
        for path in self._board.paths:
            if path is not self and tile in path.tiles:
                glyph, ink = path.mark_at(tile)
                is_badge = ink == "problem"
                return Mark(
                    glyph[0] + Kind.LODESTONE.symbol, ink if is_badge else f"{ink} on-lodestone"
                )
        return self.mark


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
    board.paths = [_Lodestone(chart.lodestone, board), _Signs(shut), Arrows(game), *routes]
    return board
