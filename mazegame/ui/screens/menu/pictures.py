"""The scenes that the menu shows: levels of the campaign, and a sample of each kind of maze."""

from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from mazegame.board.scene import Scene, level_scene
from mazegame.formats.loading import parse
from mazegame.gameplay.attempt import Attempt
from mazegame.gameplay.campaign import Campaign
from mazegame.rules import replay
from mazegame.ui.panels import panel_for, preview

_SAMPLE_ROWS = """
###########  ###########  ###########  ###########
#S..#.....#  #...#....E#  #?..#...#?#  #.#.....#.#
###.#.###.#  #.#.#.#####  ###.#.#.#.#  #S..#.....#
#...#...#.#  #.#...#...#  #....S#...#  #.#...#..E#
#.#####.#.#  #.#####.#.#  #.###.###.#  #.....#...#
#.......#E#  #S......#.#  #?#......?#  #..#......#
###########  ###########  ###########  ###########
"""
"""The four sample mazes, side by side in the order of `_SAMPLES`."""
_SAMPLES = {
    "lantern": ("rule: fork\nlight: 4", "EESSWWSSEEEEC"),
    "beacon": ("rule: beacon\nlight: 3", "NNNNEES"),
    "doors": ("rule: doors", ""),
    "dark": ("rule: step\nlight: 0", "WNEWSCENSCEECSWCENCEECNCECE"),
}
"""The header of each sample level, and the actions that have been played in it."""

_scenes: WeakKeyDictionary[Campaign, dict[tuple[Path, bool], Scene]] = WeakKeyDictionary()


@cache
def sample(kind: str) -> Scene:
    """Return a small game in progress, for "lantern", "beacon", "doors" or "dark"."""
    header, actions = _SAMPLES[kind]
    rows = _SAMPLE_ROWS.split()[list(_SAMPLES).index(kind) :: len(_SAMPLES)]
    level = parse("\n".join([header, "steps: 99", "", *rows]).encode())
    return panel_for(Attempt(replay(level, actions))).scene()


def level_scene_in(campaign: Campaign, path: Path) -> Scene | None:
    """Return the picture of a level, if its file has been read.

    Until a level is won, its picture shows no more than the player sees before the first step.
    Once it is won, the whole maze is lit.
    """
    level, is_won = campaign.summary(path).level, bool(campaign.best(path))
    scenes = _scenes.setdefault(campaign, {})
    if level and (path, is_won) not in scenes:
        scenes[path, is_won] = scene = level_scene(level) if is_won else preview(level)
        if is_won:
            scene.brightness = lambda _: 0.8
        else:  # The lantern is turned down, so that only won levels look amber.
            scene.lantern = level.start_tile, 2
    return scenes.get((path, is_won))
