"""Each answer of the compass has an arrow and a colour, the same on the board and beside it."""

from mazegame.core.game import Game
from mazegame.core.grid import Direction
from mazegame.core.level import DOOR_LETTERS
from mazegame.render.game_scene import GameScene
from mazegame.render.scene import ARROWS, Mark, Scene, door_mark

NEW_SPLIT = Mark("◇ ", "text")


def arrow(way: Direction) -> str:
    return ARROWS[way].glyph[0]


def answer_door(door: int, way: Direction) -> Mark:
    return Mark(DOOR_LETTERS[door] + arrow(way), f"door-{way}")


def board_with_doors(game: Game, marks: dict[int, Mark]) -> Scene:
    """`marks` are by a door's number. Other doors are plain, or struck out."""
    board = GameScene(game)
    for door, tile in enumerate(game.level.door_tiles):
        board.marks.setdefault(tile, marks.get(door) or door_mark(door, tile in game.referee.goals))
    return board
