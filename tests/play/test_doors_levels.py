from support.mazes import CAMPAIGN

from mazegame import judge, load
from mazegame.rules.doors.difficulty import luck

DOORS = [load(path) for path in CAMPAIGN if path.parent.name == "3-doors"]


def test_doors_levels_fit_the_screen_and_grow_harder():
    assert all(level.grid.cols <= 27 and level.grid.rows <= 21 for level in DOORS)
    measured = [round(luck(level, judge(level)).bits, 6) for level in DOORS]
    assert measured == sorted(measured)
