"""Taking many steps for one key or click: a run (Shift+move), or a walk to a chosen tile.

Both use only what the player has seen, so they give nothing away in the dark.
"""

from collections.abc import Iterator

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import Direction, Tile
from mazegame.core.sight import UNSEEN


def run(game: Game, direction: Direction | None) -> Iterator[Direction]:
    """Yield the steps along a corridor to the next choice. Play each before asking for more."""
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
        # In a doors level, any tile of a room may be the one to press on, so a run stops there.
        if not game.level.doors and _crosses_room(game, direction):
            onward = [direction]
        direction = game.referee.way_on(onward)


def _crosses_room(game: Game, direction: Direction) -> bool:
    """Return whether the player is crossing an open room, with no reason to turn on this tile.

    Look along the line of floor to the player's left and right. If it is all seen, holds no exit,
    and has seen floor on both sides all the way, then turning here gains nothing over turning a
    step earlier or later. A doorway or a corner puts a wall on one of those sides.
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
    """Yield the steps of a route, stopping early if the player learns something on the way."""
    for direction in route:
        yield direction
        if game.referee.stops_walk():
            return


def route_to(game: Game, tile: Tile) -> str | None:
    """Return the shortest route to a tile over seen tiles, or None if there is none."""
    known = game.sight.known_grid()
    return None if known.walls[tile] else Compass(known, [tile]).route(game.tile)
