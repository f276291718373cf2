"""The campaign's chapters with terrain. What holds for every level is in test_campaign.py."""

import pytest
from support.mazes import write

from mazegame import judge, load
from mazegame.core.kinds import Kind
from mazegame.gameplay.chapters import built_in, chapters
from mazegame.rules import replay
from mazegame.rules.doors.difficulty import idle_terrain, kinds_in
from mazegame.rules.doors.plan import next_leg

CHAPTERS = {name: [load(path) for path in paths] for name, paths in chapters(built_in())}
LESSONS = {"Lodestone": Kind.LODESTONE, "Spare presses": Kind.SPARE, "Milestones": Kind.MILESTONE}
HARDEST = CHAPTERS["Badlands"]
MIXED = [*CHAPTERS["Wild country"], *HARDEST]
LEVELS = [*(level for name in LESSONS for level in CHAPTERS[name]), *MIXED]


def each(levels):
    return pytest.mark.parametrize("level", levels, ids=lambda level: level.title)


@pytest.mark.parametrize(("name", "kind"), LESSONS.items())
def test_a_chapter_brings_one_kind_and_names_it_first(name, kind):
    levels = CHAPTERS[name]
    assert len(levels) >= 6
    assert all(kinds_in(level) == [kind] for level in levels)
    assert kind.word in levels[0].note


def test_the_mixed_chapters_follow_the_lessons():
    assert list(CHAPTERS)[-6:] == ["Tricky doors", *LESSONS, "Wild country", "Badlands"]
    assert len(HARDEST) >= 8
    assert all(len(kinds_in(level)) > 1 for level in MIXED)
    assert len(kinds_in(MIXED[-1])) == len(LESSONS)


@each(LEVELS)
def test_the_terrain_bites_and_every_press_is_needed(level):
    verdict = judge(level)
    assert not list(idle_terrain(level, verdict.solver, level.compass))
    assert verdict.needed == level.compass
    assert level.steps - verdict.par <= 2
    assert replay(level, verdict.proof).stars == 3


@each(LEVELS)
def test_the_plainest_win_meets_no_tie_of_the_needle(level):
    solver = judge(level).solver
    now = solver.start(level.compass)
    while now.doors:
        leg = next_leg(solver, now)
        now = solver.walked(leg.end._replace(taken=leg.end.taken - 1), leg.end.tile)
        if leg.aim == "press":
            assert not solver.chart.tied(now.doors, now.tile)
            _, now = solver.pressed(now)


def test_each_level_fits_the_smallest_screen_and_has_a_hint_of_its_own():
    assert all(level.grid.cols <= 27 and level.grid.rows <= 20 for level in LEVELS)
    assert all(0 < len(level.hint) <= 170 for level in LEVELS)
    assert len({level.hint for level in LEVELS}) == len(LEVELS)


@each(HARDEST)
def test_the_last_levels_are_lost_by_pressing_only_at_landmarks(level):
    """Lodestone on all plain floor but the forks leaves those, the start, doors and terrain."""
    rows = [list(row) for row in level.rows()]
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if symbol == ".":
                around = [row[x - 1], row[x + 1], rows[y - 1][x], rows[y + 1][x]]
                if around.count("#") >= 2:
                    row[x] = "~"
    header = f"rule: doors\ncompass: {level.compass}\n\n"
    paved = load(write(header + "\n".join(map("".join, rows))))
    assert len(level.doors) >= 8
    assert level.steps < judge(paved).par
