"""A game as its player sees it, and as it is revealed at the end."""

from math import hypot

from mazegame.core.game import Game
from mazegame.core.grid import Tile
from mazegame.core.sight import LIT, UNSEEN
from mazegame.render import scene
from mazegame.render.looks import SHADES
from mazegame.render.scene import Box, Path, Scene

_REMEMBERED = ("floor-dim", "wall-dim")
_LIT = [(f"floor-{shade}", f"wall-{shade}") for shade in range(SHADES)]


class Arrows(Path):
    def __init__(self, game: Game) -> None:
        super().__init__(game.arrow_tiles, scene.ARROWS["N"])
        self._arrows = game.arrow_tiles

    def mark_at(self, tile: Tile) -> scene.Mark:
        return scene.ARROWS[self._arrows[tile]]


def exit_path(game: Game) -> Path:
    return Path(game.referee.goals if game.level.exits else (), scene.EXIT)


class GameScene(Scene):
    """The whole map, with the walk so far."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.level.grid, game.tile)
        self.game = game
        self.paths = [exit_path(game), Arrows(game), Path(game.trail_tiles, scene.TRAIL)]
        for number, tile in enumerate(game.level.door_tiles):
            self.marks[tile] = scene.door_mark(number, tile in game.referee.goals)
        arrow = (
            scene.ARROWS[game.arrow_tiles[game.tile]].glyph
            if game.tile in game.arrow_tiles
            else " "
        )
        self.marks[game.tile] = scene.PLAYER._replace(glyph=f"@{arrow[0]}")


class LanternScene(GameScene):
    """Only what the player has seen."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._seen = game.sight.state
        self._reach = (game.sight.light or 0) + 1
        self._eye = divmod(game.tile, self.grid.stride)

    @property
    def bounds(self) -> Box:
        grid, reach = self.grid, self._reach
        rows, cols = zip(*map(grid.position, self.game.trail_tiles), strict=True)
        top, left = max(min(rows) - reach, 0), max(min(cols) - reach, 0)
        bottom, right = min(max(rows) + reach + 1, grid.rows), min(max(cols) + reach + 1, grid.cols)
        return Box(top, left, bottom - top, right - left)

    def ground(self, tile: Tile) -> str:
        seen = self._seen[tile]
        if seen != LIT:
            return "void" if seen == UNSEEN else _REMEMBERED[self.grid.walls[tile]]
        row, col = divmod(tile, self.grid.stride)
        distance = hypot(row - self._eye[0], col - self._eye[1])
        return _LIT[min(int(SHADES * distance / self._reach), SHADES - 1)][self.grid.walls[tile]]

    def map_paths(self) -> list[Path]:
        return [Path({t for t in self.paths[0].tiles if self._seen[t]}, scene.EXIT), self.paths[-1]]

    def visible(self, first: Tile, stop: Tile) -> range:
        seen = self._seen[first:stop]
        return range(stop - len(seen.lstrip(b"\0")), first + len(seen.rstrip(b"\0")))


def playing_scene(game: Game) -> Scene:
    return GameScene(game) if game.sight.light is None else LanternScene(game)


def ending_paths(game: Game) -> list[Path]:
    """The player's walk beside the best route."""
    best = set(game.level.grid.walk(game.level.start_tile, game.verdict.route or ""))
    return [
        exit_path(game),
        Path(best & game.trail_tiles, scene.ROUTE),
        Path(game.trail_tiles, scene.WALK),
        Path(best, scene.MISSED),
    ]
