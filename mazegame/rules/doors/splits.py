"""Finds the tiles worth suggesting for a press, which the board marks with ◇.

Along a corridor, a press splits the doors in the same way for many tiles on end. So only the first
tile of each such stretch is suggested, as seen from where the player stands.
"""

from functools import lru_cache

from mazegame.core.compass import Compass
from mazegame.core.grid import Tile
from mazegame.rules.doors.chart import Chart, Doors


def tells_more(split: set[Doors], before: set[Doors]) -> bool:
    """Return whether `split` tells apart two doors that `before` has in one group."""
    return split != before and any(sum(bool(group & old) for group in split) > 1 for old in before)


def new_splits(chart: Chart, doors: Doors, player: Tile) -> dict[Tile, int]:
    """Return the tiles where a press tells more than it did one step earlier on the player's way.

    Each tile maps to its distance from the player.
    """
    home = Compass(chart.grid, [player])
    return {
        tile: home.distances[tile]
        for tile, as_good in _gains(chart, doors).items()
        if tile != player and all(home.slope(tile, other) >= 0 for other in as_good)
    }


def in_reach(chart: Chart, doors: Doors, splits: dict[Tile, int], steps: int | None) -> set[Tile]:
    """Return those `new_splits` from which every door could still be reached within `steps`."""
    return {
        tile
        for tile, away in splits.items()
        if steps is None or away + chart.farthest(doors, tile) <= steps
    }


@lru_cache(1)
def _gains(chart: Chart, doors: Doors) -> dict[Tile, list[Tile]]:
    """Return the tiles where a press tells more than it does on at least one neighbour.

    Each tile maps to its other neighbours: those that it tells no more than.
    """
    splits = {tile: chart.split(doors, tile) for tile in chart.from_start}
    gains = {}
    for tile, split in splits.items():
        if len(split) > 1:
            ways = chart.neighbours[tile]
            as_good = [other for other in ways if not tells_more(split, splits[other])]
            if len(as_good) < len(ways):
                gains[tile] = as_good
    return gains
