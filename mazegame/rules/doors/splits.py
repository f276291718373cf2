"""Where on a walk a press would tell something new."""

from functools import lru_cache

from mazegame.core.compass import Compass
from mazegame.core.grid import Tile
from mazegame.rules.doors.chart import Chart, Doors


def tells_more(split: set[Doors], before: set[Doors]) -> bool:
    """Whether a split parts two doors that were together in the one before."""
    return split != before and any(sum(bool(group & old) for group in split) > 1 for old in before)


def new_splits(chart: Chart, doors: Doors, player: Tile) -> dict[Tile, int]:
    """The tiles that tell more than any just before them on the way, and how far they are."""
    home = Compass(chart.grid, [player])
    return {
        tile: home.distances[tile]
        for tile, as_good in _gains(chart, doors).items()
        if tile != player and all(home.slope(tile, other) >= 0 for other in as_good)
    }


def in_reach(chart: Chart, doors: Doors, splits: dict[Tile, int], steps: int | None) -> set[Tile]:
    """Those of the `new_splits` that can be walked to without losing a door."""
    return {
        tile
        for tile, away in splits.items()
        if steps is None or away + chart.farthest(doors, tile) <= steps
    }


@lru_cache(1)
def _gains(chart: Chart, doors: Doors) -> dict[Tile, list[Tile]]:
    """Each tile that tells more than some neighbour, with the neighbours that it does not beat."""
    splits = {tile: chart.split(doors, tile) for tile in chart.from_start}
    offsets, gains = chart.grid.offsets.values(), {}
    for tile, split in splits.items():
        if len(split) > 1:
            ways = [tile + by for by in offsets if tile + by in splits]
            as_good = [other for other in ways if not tells_more(split, splits[other])]
            if len(as_good) < len(ways):
                gains[tile] = as_good
    return gains
