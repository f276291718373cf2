"""Many steps for one key or click, decided only from what the player has seen."""

from collections.abc import Iterator

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import Direction, Tile
from mazegame.core.sight import UNSEEN


def run(game: Game, direction: Direction | None) -> Iterator[Direction]:
    """Moves along a corridor to the next choice. Play each one before asking for the next."""
    grid, start = game.level.grid, game.tile
    had_hope = game.verdict.winnable and not game.referee.hopeless()
    while direction:
        behind = game.tile
        yield direction
        if game.over or game.tile in (behind, start) or game.referee.stops_run():
            return
        if had_hope and game.referee.hopeless():
            return
        seen = game.sight.state
        onward = [
            way
            for way, by in grid.offsets.items()
            if (step := game.tile + by) != behind and (seen[step] == UNSEEN or not grid.walls[step])
        ]
        # With doors about, any tile of a room may be the one to press on.
        if not game.level.doors and _crosses_room(game, direction):
            onward = [direction]
        direction = game.referee.way_on(onward)


def _crosses_room(game: Game, direction: Direction) -> bool:
    """Whether turning here gains nothing over turning a step earlier or later.

    That holds when the line of floor across the way is all seen, holds no exit, and has seen
    floor all along both its sides. A doorway or a corner breaks one of the sides.
    """
    grid, seen = game.level.grid, game.sight.state
    ahead = grid.offsets[direction]

    def is_floor(tile: Tile) -> bool:
        return seen[tile] != UNSEEN and not grid.walls[tile]

    for sideways in set(grid.offsets.values()) - {ahead, -ahead}:
        tile = game.tile
        while is_floor(tile):
            if tile in game.referee.goals:
                return False
            if not (is_floor(tile + ahead) and is_floor(tile - ahead)):
                return False
            tile += sideways
        if seen[tile] == UNSEEN and grid.position(tile) in grid:
            return False
    return True


def walk(game: Game, route: str) -> Iterator[Direction]:
    """The moves of a route, for as long as nothing on the way calls for a new plan."""
    for direction in route:
        yield direction
        if game.referee.stops_walk():
            return


def route_to(game: Game, tile: Tile) -> str | None:
    """The shortest way to a tile over seen tiles, if there is one."""
    known = game.sight.known_grid()
    return None if known.walls[tile] else Compass(known, [tile]).route(game.tile)
