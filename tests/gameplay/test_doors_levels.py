import pytest
from support.mazes import CAMPAIGN

from mazegame import judge, load
from mazegame.rules.doors.difficulty import first_presses, is_deep, luck
from mazegame.rules.doors.plan import answers_at, next_leg

TIE_FREE = {"1-first-doors": 8, "2-tricky-doors": 11}
"""How many levels at the start of each chapter are won without meeting a tie."""
CHAPTERS = {
    name: [load(path) for path in CAMPAIGN if path.parent.name == name] for name in TIE_FREE
}
TUTORIALS = 2


def meets_a_tie(level):
    """On any tile where a first press can win, or at any press of the hints' plan."""
    verdict = judge(level)
    solver = verdict.solver
    if any(solver.chart.tied(it.doors, it.tile) for it in first_presses(verdict)[0].values()):
        return True
    situations = [solver.start(verdict.compass)]
    for now in filter(lambda now: now.doors, situations):
        leg = next_leg(solver, now)
        if leg.aim == "press" and solver.chart.tied(leg.end.doors, leg.end.tile):
            return True
        situations += (
            [leg.end] if leg.aim in ("door", "spare") else answers_at(solver, leg.end).values()
        )
    return False


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_ties_are_kept_out_of_the_early_levels(chapter):
    levels, early = CHAPTERS[chapter], TIE_FREE[chapter]
    assert [level.title for level in levels[:early] if meets_a_tie(level)] == []
    assert meets_a_tie(levels[early])


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_levels_fit_the_screen_and_grow_harder(chapter):
    levels, early = CHAPTERS[chapter], TIE_FREE[chapter]
    assert all(level.grid.cols <= 27 and level.grid.rows <= 21 for level in levels)
    lucks = [luck(judge(level)) for level in levels]
    assert all(each.exact for each in lucks)
    bits = [round(each.bits, 6) for each in lucks]
    assert bits == sorted(bits[:early]) + sorted(bits[early:])


def test_every_level_but_the_tutorials_has_a_hint_of_its_own():
    hints = [level.hint for levels in CHAPTERS.values() for level in levels][TUTORIALS:]
    assert len(set(hints)) == len(hints)
    assert all(0 < len(hint) <= 170 for hint in hints)


def test_the_deep_chapter_is_deep_and_needs_every_press():
    levels = CHAPTERS["2-tricky-doors"]
    assert len(levels) >= 12
    assert all(is_deep(level, judge(level)) for level in levels)
    assert all(judge(level).needed == level.compass for level in levels)
