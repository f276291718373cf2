import hashlib
from collections import Counter

import pytest
from support.mazes import write

from mazegame import judge, load
from mazegame.play.campaign import built_in, chapters, maze_files
from mazegame.rules import weaknesses
from mazegame.storage.progress import key_of

CHAPTERS = {name: [load(path) for path in paths] for name, paths in chapters(built_in())}
LEVELS = [level for levels in CHAPTERS.values() for level in levels]
DOORS = [level for level in LEVELS if level.doors]
TUTORIALS = 2


def test_the_chapters():
    assert list(CHAPTERS) == ["Lantern", "Doors", "Deep doors", "Easy walks"]
    assert len(CHAPTERS["Lantern"]) == 3
    rules = Counter(level.rule for level in LEVELS)
    assert rules["doors"] >= 24
    assert rules["fork"] + rules["step"] >= 16
    assert len({level.title for level in LEVELS}) == len(LEVELS)


def test_the_first_levels_keep_their_stars():
    """The digest is of the 43 progress keys at commit f19628d."""
    levels = [*CHAPTERS["Lantern"], *CHAPTERS["Doors"], *CHAPTERS["Easy walks"]]
    digest = hashlib.sha256("".join(sorted(map(key_of, levels))).encode()).hexdigest()
    assert digest == "2c7987e1ab54721f26480267a06e2d48a456efea7d1b72ce91e71f679a209005"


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
