"""Each answer of the compass has an arrow and a colour, the same on the board and beside it."""

from mazegame.core.game import Game
from mazegame.core.grid import Direction, Tile
from mazegame.core.kinds import Kind
from mazegame.core.level import DOOR_LETTERS
from mazegame.render.game_scene import GameScene
from mazegame.render.scene import ARROWS, TRAIL, Mark, Path, Scene, door_mark

NEW_SPLIT = Mark("◇ ", "text")


def arrow(way: Direction) -> str:
    return ARROWS[way].glyph[0]


def answer_door(door: int, way: Direction) -> Mark:
    return Mark(DOOR_LETTERS[door] + arrow(way), f"door-{way}")


class Signs(Path):
    """Marks that a remark's highlights may cover."""

    def __init__(self, marks: dict[Tile, Mark]) -> None:
        super().__init__(marks, TRAIL)
        self._marks = marks

    def mark_at(self, tile: Tile) -> Mark:
        return self._marks[tile]


def board_with_doors(game: Game, marks: dict[int, Mark]) -> Scene:
    """`marks` are by a door's number. Other doors are plain, or struck out."""
    board, shut = GameScene(game), {}
    for door, tile in enumerate(game.level.tiles_of(Kind.DOOR)):
        if door in marks or tile in game.referee.goals:
            board.marks.setdefault(tile, marks.get(door) or door_mark(door))
        else:
            shut[tile] = door_mark(door, possible=False)
    board.paths.insert(1, Signs(shut))
    return board
