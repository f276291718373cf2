"""Builds the scene of a game: as its player sees it, and flooded with light once it is won."""

from collections.abc import Callable, Sequence
from weakref import WeakKeyDictionary

from mazegame.board.scene import ARROWS, PLAYER, Line, Scene
from mazegame.core.game import Game
from mazegame.core.grid import Grid, Tile
from mazegame.core.level import Level
from mazegame.core.sight import Sight

_LONGEST_BEAM = 8
"""However far the player sees, the warm light fades out within this many tiles."""
_BEAM_IN_FULL_VIEW = 1.8
"""On a level that is all in view, the light is only enough to draw the eye to the player."""
_SPILL = (1, 0.9, 0.65, 0.4, 0.2)
"""How bright the light of a win is on the route, and on the tiles 1 to 4 away from it."""
_ROUTE_SHARE = 0.65
"""The light takes this share of its time to run along the route. Then it fills the maze."""
_LONGEST_FLOOD = 2_000
"""Only this many steps at the end of a route are lit, since no more can be in view."""

_paths: WeakKeyDictionary[Game, tuple[Line, int]] = WeakKeyDictionary()
"""The line of each game's path and how many tiles it has, so that a step adds only itself."""


def lantern_scene(level: Level, sight: Sight | None, player: Tile) -> Scene:
    """Return a level with the player on it, showing only what is in `sight` if one is given."""
    scene = Scene(level.grid, player)
    scene.add_doors_and_terrain(level)
    scene.marks[player] = PLAYER
    radius = _BEAM_IN_FULL_VIEW
    if sight and sight.light is not None:
        scene.sight, radius = sight.state, min(sight.light, _LONGEST_BEAM) + 2
    scene.lantern = player, radius
    return scene


def game_scene(game: Game, *, in_full_view: bool = False) -> Scene:
    """Return a game as it stands, with the exits, the player's path and the arrows."""
    scene = lantern_scene(game.level, None if in_full_view else game.sight, game.tile)
    scene.exits = game.referee.goals if game.level.exits else ()
    scene.lines.append(_path_of(game))
    arrows = {tile: ARROWS[way] for tile, way in game.arrow_tiles.items()}
    scene.marks = arrows | scene.marks
    if game.tile in arrows:
        # The player hides the arrow underfoot, so it is shown on the next tile, if that is free.
        arrow, way = arrows[game.tile], game.arrow_tiles[game.tile]
        ahead = game.tile + scene.grid.offsets[way]
        has_exit = ahead in scene.exits and scene.is_seen(ahead)
        if has_exit or scene.marks.setdefault(ahead, arrow) is not arrow:
            scene.marks[game.tile] = PLAYER._replace(label=PLAYER.label + arrow.label)
    return scene


def _path_of(game: Game) -> Line:
    line, length = _paths.get(game) or (Line("path", stroke="light"), 1)
    line.walks.append(game.tiles[length - 1 :])
    _paths[game] = line, len(game.tiles)
    return line


class Flood:
    """The light of a win. It runs along the player's route, and then fills the whole maze."""

    def __init__(self, grid: Grid, route: Sequence[Tile]) -> None:
        route, reach = route[-_LONGEST_FLOOD:], range(1 - len(_SPILL), len(_SPILL))
        spill = [
            (down * grid.stride + right, away)
            for down in reach
            for right in reach
            if (away := round((down * down + right * right) ** 0.5)) < len(_SPILL)
        ]
        self._route, self._length = route, len(route) + 2 * len(_SPILL)
        self._lit: dict[Tile, tuple[int, int]] = {}
        """For each tile: how far it is from the route, and after how many steps light arrives."""
        for number, tile in enumerate(route):
            for offset, away in spill:
                nearest = away, number + away
                self._lit[tile + offset] = min(self._lit.get(tile + offset, nearest), nearest)

    def _front(self, done: float) -> float:
        """Return how many steps along the route the light has come."""
        return done / _ROUTE_SHARE * self._length

    def line(self, done: float) -> Line:
        """Return the bright line along the part of the route that the light has reached."""
        return Line("reason", self._route[: int(self._front(done))])

    def brightness(self, done: float) -> Callable[[Tile], float]:
        """Return a function that gives each tile's light, this far through the animation."""
        front = self._front(done)
        everywhere = max(done - _ROUTE_SHARE, 0) / (1 - _ROUTE_SHARE)

        def of_tile(tile: Tile) -> float:
            if tile not in self._lit:
                return everywhere
            away, arrives = self._lit[tile]
            return max(_SPILL[away] * min((front - arrives) / len(_SPILL), 1), everywhere)

        return of_tile
