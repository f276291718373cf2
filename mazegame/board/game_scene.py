"""A game as its player sees it, and as it is revealed at the end."""

from collections.abc import Collection
from math import hypot

from mazegame.board import scene
from mazegame.board.looks import SHADES
from mazegame.board.scene import Bounds, Path, Scene
from mazegame.core.game import Game
from mazegame.core.grid import Grid, Tile
from mazegame.core.sight import LIT, UNSEEN, Sight

_REMEMBERED = ("floor-dim", "wall-dim")
_LIT = [(f"floor-{shade}", f"wall-{shade}") for shade in range(SHADES)]


def arrow_path(game: Game) -> Path:
    ways = game.arrow_tiles
    return Path(ways, scene.ARROWS["N"], lambda tile: scene.ARROWS[ways[tile]])


def mark_game(board: Scene, game: Game) -> Scene:
    """Add the exits, the arrows, the terrain, the trail and the player."""
    board.top = Path(game.referee.goals if game.level.exits else (), scene.EXIT)
    terrain = scene.terrain_paths(game.level)
    board.paths = [arrow_path(game), *terrain, Path(game.trail_tiles, scene.TRAIL)]
    way = game.arrow_tiles.get(game.tile)
    glyph = f"@{scene.ARROWS[way].glyph[0]}" if way else scene.PLAYER.glyph
    board.marks[game.tile] = scene.PLAYER._replace(glyph=glyph)
    return board


class GameScene(Scene):
    """The whole map, with the walk so far."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.level.grid, game.tile)
        mark_game(self, game)


class LanternScene(Scene):
    """Only what has been seen from the tiles of a trail, with the light on one of them."""

    def __init__(self, grid: Grid, sight: Sight, trail: Collection[Tile], eye: Tile) -> None:
        super().__init__(grid, eye)
        self._seen, self._trail = sight.state, trail
        self._reach = (sight.light or 0) + 1
        self._eye = divmod(eye, grid.stride)

    @property
    def bounds(self) -> Bounds:
        grid, reach = self.grid, self._reach
        rows, cols = zip(*map(grid.position, self._trail), strict=True)
        top, left = max(min(rows) - reach, 0), max(min(cols) - reach, 0)
        bottom, right = min(max(rows) + reach + 1, grid.rows), min(max(cols) + reach + 1, grid.cols)
        return Bounds(top, left, bottom - top, right - left)

    def ground(self, tile: Tile) -> str:
        seen = self._seen[tile]
        if seen != LIT:
            return "void" if seen == UNSEEN else _REMEMBERED[self.grid.walls[tile]]
        row, col = divmod(tile, self.grid.stride)
        distance = hypot(row - self._eye[0], col - self._eye[1])
        return _LIT[min(int(SHADES * distance / self._reach), SHADES - 1)][self.grid.walls[tile]]

    def map_paths(self) -> list[Path]:
        seen = self._seen
        return [Path({t for t in path.tiles if seen[t]}, path.mark) for path in self.all_paths]

    def visible(self, first: Tile, stop: Tile) -> range:
        seen = self._seen[first:stop]
        return range(stop - len(seen.lstrip(b"\0")), first + len(seen.rstrip(b"\0")))


class DarkScene(LanternScene):
    """The same within a known frame, where the unseen is an area with a shape of its own."""

    bounds = Scene.bounds
    map_paths = Scene.map_paths
    visible = Scene.visible

    def ground(self, tile: Tile) -> str:
        return super().ground(tile) if self._seen[tile] else "dark"


def ending_paths(game: Game) -> list[Path]:
    """The player's walk beside the best route."""
    best = set(game.referee.best_walk())
    return [
        *scene.terrain_paths(game.level),
        Path(best & game.trail_tiles, scene.ROUTE),
        Path(game.trail_tiles, scene.WALK),
        Path(best, scene.MISSED),
    ]


class Ripple(Scene):
    """Another scene, with a ring of light on its way out from the focus."""

    def __init__(self, under: Scene, radius: float) -> None:
        super().__init__(under.grid, under.focus)
        self.marks, self.top, self.paths = under.marks, under.top, under.paths
        self._under, self._radius = under, radius

    def ground(self, tile: Tile) -> str:
        (row, col), (top, left) = self.grid.position(tile), self.grid.position(self.focus)
        behind = int(self._radius - hypot(row - top, col - left) + 1) - 1
        if 0 <= behind < SHADES:
            return _LIT[behind][self.grid.walls[tile]]
        return self._under.ground(tile)
