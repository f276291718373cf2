import hashlib
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

import pytest

from mazegame import judge
from mazegame.gameplay import daily, descent
from mazegame.gameplay.resuming import resumed
from mazegame.rules.endless import EndlessCode
from mazegame.storage.progress import Progress, key_of
from mazegame.storage.records import Daily

MONDAY = date(2026, 12, 28)


def played(session, progress, actions=None):
    game = session.start()
    for action in game.verdict.proof if actions is None else actions:
        game.act(action)
    session.save(progress, game)
    return game


def lose(session, progress):
    game = session.start()
    game.resigned = True
    session.save(progress, game)
    return game


def test_the_first_attempt_at_a_daily_is_the_one_that_counts(progress):
    session = daily.daily_session(MONDAY, "beacon", progress)
    lose(session, progress)
    second = played(session, progress)
    assert (second.stars, progress.dailies[MONDAY, "beacon"].stars) == (3, 0)
    assert "practice" in session.outcome(progress, second)
    assert "☆☆☆ not escaped" in session.share_line(progress, second)


def test_restarting_a_daily_ends_the_first_attempt_and_leaving_does_not(progress):
    session = daily.daily_session(MONDAY, "doors", progress)
    game = played(session, progress, judge(session.level).proof[:2])
    again = daily.daily_session(MONDAY, "doors", progress)
    assert (again.start().actions, progress.dailies) == (game.actions, {})
    assert resumed(progress.unfinished()[0], progress, [], {}).day == MONDAY
    again.abandon(progress, game)
    assert progress.dailies[MONDAY, "doors"].stars == 0


def test_a_look_at_a_daily_is_free_but_a_hint_begins_the_attempt(progress):
    session = daily.daily_session(MONDAY, "doors", progress)
    game = session.start()
    session.abandon(progress, game)
    assert progress.dailies == {}
    game.helped = True
    session.save(progress, game)
    assert daily.daily_session(MONDAY, "doors", progress).start().helped
    session.abandon(progress, game)
    assert daily.how_it_went(progress.dailies[MONDAY, "doors"]) == "not escaped, with help"


def test_each_week_has_new_dailies(progress):
    first, second = (daily.daily_session(MONDAY + timedelta(n), "doors", progress) for n in (0, 7))
    assert first.key != second.key


def test_the_line_to_share_tells_steps_over_par_and_a_streak_from_its_second_day():
    days = MONDAY - timedelta(1), MONDAY
    results = {(day, "doors"): Daily(day, "doors", 1, 12, 9, 1, "", day) for day in days}
    assert [daily.share_line(result, results) for result in results.values()] == [
        "mazegame doors 2026-12-27 ★☆☆ par +3",
        "mazegame doors 2026-12-28 ★☆☆ par +3 · 2 days running",
    ]


def test_the_line_to_share_tells_how_it_went_and_nothing_of_the_way(progress):
    session = daily.daily_session(MONDAY, "beacon", progress)
    line = session.outcome(progress, played(session, progress))
    assert line == "mazegame beacon 2026-12-28 ★★★ on par, no guess"


@pytest.mark.parametrize(
    ("days_ago", "expected"), [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 3], 2), ([2, 3], 0)]
)
def test_a_streak_is_days_won_on_the_day(days_ago, expected):
    days = [MONDAY - timedelta(back) for back in days_ago]
    results = {(day, "doors"): Daily(day, "doors", 1, 9, 9, 1, "", day) for day in days}
    late = {key: result._replace(played=MONDAY + timedelta(1)) for key, result in results.items()}
    lost = {key: result._replace(stars=0) for key, result in results.items()}
    assert [daily.streak(each, MONDAY) for each in (results, late, lost)] == [expected, 0, 0]


def test_each_floor_is_larger_or_dimmer_than_the_last():
    assert len(descent.FLOORS) == 10
    for upper, lower in pairwise(descent.FLOORS):
        assert (lower.cells - upper.cells, upper.light - lower.light) > (0, 0)
        assert lower.cells >= upper.cells and lower.light <= upper.light


def test_a_wasted_press_is_paid_for_later_and_a_gamble_wins_one_back(progress):
    first = descent.descent_session(descent.new_run("1"))
    verdict = judge(first.level)
    route = verdict.route
    wasteful = "".join(f"C{move}" for move in route)
    assert verdict.compass == verdict.needed + 3
    for actions, carried in ((verdict.proof, 3), (wasteful, 0), (route, 3 + verdict.needed)):
        session = replace(first)
        played(session, progress, actions)
        below = judge(session.next().level)
        assert (below.winnable, below.compass - below.needed) == (True, carried)


def test_a_run_resumes_after_a_quit_and_ends_at_its_first_loss(home, progress):
    first = descent.descent_session(descent.new_run("2"))
    played(first, progress)
    second = first.next()
    game = played(second, progress, judge(second.level).proof[:4])
    progress.store.close()

    later = Progress(home)
    session = descent.descent_session(later.descents()[0])
    assert (session.level, session.start().actions) == (second.level, game.actions)
    ending = session.epilogue(later, lose(session, later))
    assert (session.next, later.descents()[0].over, later.best_depth) == (None, True, 2)
    assert (ending.title, ending.share_line) == (
        "Lost on floor 2",
        "mazegame descent-2: floor 2, ★ 3",
    )
    assert ending.text.startswith("You still had 3 presses. Your best is floor 2.")
    assert [score.stars for score in ending.scores] == [3, 0, *[None] * 8] and not ending.triumph
    later.store.close()


def test_the_last_floor_ends_the_run(progress):
    session = descent.descent_session(descent.new_run("3")._replace(floor=10))
    ending = session.epilogue(progress, played(session, progress))
    assert (session.next, progress.descents()[0].over) == (None, True)
    assert "all 10 floors" in ending.share_line


def test_a_floor_won_after_a_quit_leaves_the_next_untouched(progress):
    session = descent.descent_session(descent.new_run("2"))
    proof = judge(session.level).proof
    played(session, progress, proof[:4])
    session = descent.descent_session(progress.descents()[0])
    played(session, progress, proof[4:])
    assert session.next().actions == ""


def test_a_seed_is_read_as_people_type_it_and_picks_the_floors():
    assert descent.seed_in(" Descent-A7\n") == "a7"
    first, second = (descent.descent_session(descent.new_run(seed)) for seed in "12")
    assert first.key != second.key


def test_dates_and_seeds_stand_for_the_same_levels_in_every_release(progress):
    def digest(levels):
        return hashlib.sha256("".join(map(key_of, levels)).encode()).hexdigest()[:12]

    days = [(MONDAY + timedelta(n), rule) for n in range(7) for rule in daily.WEEK]
    runs = [descent.new_run("48213")._replace(floor=n) for n in range(1, 11)]
    assert [
        digest(daily.daily_session(day, rule, progress).level for day, rule in days),
        digest(descent.descent_session(run).level for run in runs),
        digest(EndlessCode("doors", "expert", seed).level() for seed in "12"),
    ] == ["c6a499c243dc", "441aa605c7d4", "a46e58342c83"]


def test_the_summary_tells_which_floors_cost_a_press_and_which_won_one_back():
    run = descent.new_run("1")._replace(floor=4, log=[[3, 1, 3], [2, 2, 1], [3, 2, 2], [0, 1, 1]])
    details = [score.detail for score in descent.summary(run, 4).scores[:4]]
    assert details == ["2 presses wasted", "1 press won back", "", "lost"]
