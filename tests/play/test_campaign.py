from collections import Counter

import pytest
from support.mazes import CAMPAIGN, write

from mazegame import judge, load
from mazegame.play.campaign import built_in, chapters, maze_files
from mazegame.rules import weaknesses

LEVELS = [load(path) for path in CAMPAIGN]
DOORS = [level for level in LEVELS if level.doors]
TUTORIALS = 2


def test_the_chapters():
    assert [chapter.name for chapter in chapters(built_in())] == ["Lantern", "Pitch dark", "Doors"]
    rules = Counter(level.rule for level in LEVELS)
    assert rules["doors"] >= 24
    assert rules["fork"] + rules["step"] >= 16
    assert len({level.title for level in LEVELS}) == len(LEVELS)


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.title)
def test_each_level_is_fair_and_tight(level):
    verdict = judge(level)
    assert verdict.winnable
    assert verdict.par < level.steps <= 1.6 * verdict.par
    assert 0 < len(level.note) <= 78
    assert level in DOORS[:TUTORIALS] or not weaknesses(level, verdict)


def test_files_are_found_in_natural_order():
    for name in ("b/10.maze", "b/2.MAZE", "a.maze", ".hidden/1.maze", "notes.txt"):
        folder = write("S.E", f"mine/{name}").parents[name.count("/")]
    assert [path.name for path in maze_files(folder)] == ["a.maze", "2.MAZE", "10.maze"]
