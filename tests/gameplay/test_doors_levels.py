import pytest
from support.mazes import CAMPAIGN

from mazegame import judge, load, replay
from mazegame.rules.doors.difficulty import first_presses, is_deep, luck
from mazegame.rules.doors.ideas import Idea, ideas_needed
from mazegame.rules.doors.plan import answers_at, next_leg


def levels_in(*chapters):
    return [load(path) for path in CAMPAIGN if path.parent.name.partition("-")[2] in chapters]


PLAIN, TRICKY = levels_in("first-doors", "more-doors", "many-doors"), levels_in("tricky-doors")
LESSONS = {level.title: level for level in PLAIN[:8]}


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
            [leg.end]
            if leg.aim in ("door", "spare press")
            else answers_at(solver, leg.end).values()
        )
    return False


@pytest.mark.parametrize("levels", [PLAIN, TRICKY])
def test_no_level_has_a_tie_until_a_note_explains_ties(levels):
    assert "routes tie" in next(filter(meets_a_tie, levels)).note


@pytest.mark.parametrize(
    ("title", "as_the_note_says", "the_other_way"),
    [
        ("Last Door Standing", "WWWEEEEEEWWWN", None),
        ("One Press", "CNNN", "NNNSSSEEE"),
        ("The Harder Side", "CEEEEEE", "WWEEEEEEE"),
        ("Two Doors", "NNCEEEE", "CNNEEEEWW"),
        ("Wait for It", "EEEECNNNN", "EECEENNNNSSSS"),
        ("Skip the Near Door", "CEEENNEESEENSS", "WNNSSECEEENNEESE"),
    ],
)
def test_a_lesson_is_won_by_doing_what_its_note_says(title, as_the_note_says, the_other_way):
    assert replay(LESSONS[title], as_the_note_says).won
    assert the_other_way is None or replay(LESSONS[title], the_other_way).lost


def test_knock_first_is_followed_by_its_opposite():
    knock, walk_on = list(LESSONS.values())[-2:]
    assert (knock.title, walk_on.title) == ("Near Door First", "Skip the Near Door")
    assert Idea.DOOR_FIRST in ideas_needed(judge(knock))
    assert Idea.DOOR_FIRST not in ideas_needed(judge(walk_on))


def test_a_player_who_knocks_anyway_is_told_that_this_was_the_mistake():
    told = replay(LESSONS["Skip the Near Door"], "WNN").referee.hopeless().text
    assert told.startswith("Walking to door A used too many steps.")


def test_no_level_needs_a_press_away_from_a_fork_until_a_note_says_that_it_is_allowed():
    first = next(level for level in PLAIN if Idea.OFF_FORK in ideas_needed(judge(level)))
    assert "not only at a fork" in first.note


def test_levels_fit_the_screen_and_grow_harder():
    assert all(level.grid.cols <= 27 and level.grid.rows <= 21 for level in PLAIN + TRICKY)
    for levels in (PLAIN[-14:], TRICKY[:11], TRICKY[11:]):
        lucks = [luck(judge(level)) for level in levels]
        assert all(each.exact for each in lucks)
        assert lucks == sorted(lucks)


def test_every_level_but_the_first_four_has_a_hint_of_its_own():
    hints = [level.hint for level in PLAIN[4:] + TRICKY]
    assert len(set(hints)) == len(hints)
    assert all(0 < len(hint) <= 170 for hint in hints)


def test_the_deep_chapter_is_deep_and_needs_every_press():
    assert len(TRICKY) >= 12
    assert all(is_deep(level, judge(level)) for level in TRICKY)
    assert all(judge(level).needed == level.compass for level in TRICKY)
