import hashlib
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from mazegame import Game, judge
from mazegame.formats.levelfile.code import to_code
from mazegame.gameplay import daily
from mazegame.gameplay.names import DescentSeed, meaning_of
from mazegame.gameplay.session import Session, from_file
from mazegame.gameplay.storage.progress import key_of
from mazegame.gameplay.storage.records import Daily
from mazegame.rules import weaknesses
from mazegame.rules.endless import EndlessCode

MONDAY = date(2026, 12, 28)


def opened(progress, rule="beacon", on=MONDAY):
    return replace(daily.daily_session(MONDAY, rule), opened=on).caught_up(progress)


def played(session, progress, actions=None):
    game = session.start()
    for action in game.verdict.proof[len(game.actions) :] if actions is None else actions:
        game.act(action)
    session.save(progress, game)
    return game


def won_on(days):
    return {(day, "doors"): Daily(day, "doors", 1, 12, 9, 1, "", day) for day in days}


def digest(levels):
    return hashlib.sha256("".join(map(key_of, levels)).encode()).hexdigest()[:12]


def test_the_first_attempt_is_the_one_that_counts(progress):
    session = opened(progress)
    game = session.start()
    game.resigned = True
    session.save(progress, game)
    second = played(session, progress)
    assert (second.stars, progress.dailies[MONDAY, "beacon"].stars) == (3, 0)
    assert "practice" in session.outcome(progress, second)
    assert "☆☆☆ not escaped" in session.share_line(progress, second)


def test_it_goes_on_where_it_was_left_even_if_that_is_the_start(progress):
    session = opened(progress, "doors")
    game = played(session, progress, judge(session.level).proof[:2])
    assert (opened(progress, "doors").start().actions, progress.dailies) == (game.actions, {})
    back = game.rewound(0)
    back.helped = True
    session.save(progress, back)
    again = opened(progress, "doors").start()
    assert (again.actions, again.helped) == ([], True)


def test_it_counts_for_the_day_on_which_it_was_begun(progress):
    session = opened(progress)
    played(session, progress, judge(session.level).proof[:1])
    played(opened(progress, on=MONDAY + timedelta(1)), progress)
    assert daily.streak(progress.dailies, MONDAY + timedelta(1)) == 1


def test_its_code_is_the_same_attempt_and_a_changed_level_is_not(progress):
    session = opened(progress)
    begun = played(session, progress, judge(session.level).proof[:2])
    code = Path(to_code(session.level))
    played(daily.as_daily(from_file(code, {"compass": 9})), progress, begun.actions[:1])
    pasted = daily.as_daily(from_file(code, {})).caught_up(progress)
    assert pasted.start().actions == begun.actions
    played(pasted, progress)
    assert progress.dailies[MONDAY, "beacon"].stars == 3
    no_such_day = Session(replace(session.level, title="Daily doors 2027-02-30"))
    assert daily.as_daily(no_such_day) is no_such_day


def test_the_line_to_share_tells_steps_over_par_and_a_streak_from_its_second_day():
    results = won_on([MONDAY - timedelta(1), MONDAY])
    assert [daily.share_line(result, results) for result in results.values()] == [
        "mazegame doors 2026-12-27 ★☆☆ fewest steps +3",
        "mazegame doors 2026-12-28 ★☆☆ fewest steps +3 · 2 days in a row",
    ]


def test_the_line_to_share_tells_how_it_went_and_nothing_of_the_way(progress):
    session = opened(progress)
    line = session.outcome(progress, played(session, progress))
    assert line == "mazegame beacon 2026-12-28 ★★★ fewest steps, no guess"


@pytest.mark.parametrize(
    ("days_ago", "expected"),
    [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 3], 2), ([2, 3], 0), ([-1], 1), ([-1, 0, 1], 3)],
)
def test_a_streak_is_days_won_on_the_day_in_any_time_zone(days_ago, expected):
    results = won_on([MONDAY - timedelta(back) for back in days_ago])
    late = {key: result._replace(played=MONDAY + timedelta(9)) for key, result in results.items()}
    lost = {key: result._replace(stars=0) for key, result in results.items()}
    assert [daily.streak(each, MONDAY) for each in (results, late, lost)] == [expected, 0, 0]


@pytest.mark.parametrize(
    ("days_ago", "expected"), [([], 0), ([0], 1), ([0, 1, 5, 6, 7, 9], 3), ([0, 1, 2, 8, 9], 3)]
)
def test_the_best_streak_is_the_longest_there_has_been(days_ago, expected):
    results = won_on([MONDAY - timedelta(back) for back in days_ago])
    late = {key: result._replace(played=MONDAY + timedelta(9)) for key, result in results.items()}
    assert (daily.best_streak(results), daily.best_streak(late)) == (expected, 0)


def test_dates_and_seeds_stand_for_the_same_levels_in_every_release():
    days = [(MONDAY + timedelta(n), rule) for n in range(7) for rule in daily.WEEK]
    assert digest(daily.daily_session(day, rule).level for day, rule in days) == "c6a499c243dc"
    assert digest(EndlessCode("doors", "expert", seed).level() for seed in "12") == "a46e58342c83"


def test_days_before_the_small_doors_puzzles_keep_those_of_version_0_3_0():
    days = [*(date(2027, 1, 3) - timedelta(n) for n in range(14)), date(2000, 1, 1)]
    assert digest(daily.daily_session(day, "doors").level for day in days) == "e16acbe7f448"


@pytest.fixture(scope="module")
def small_doors():
    return [daily.daily_session(date(2027, 1, 4 + n), "doors").level for n in range(7)]


def can_win(level, allowed):
    """Whether the real game can be won by actions that `allowed(game, action)` lets through."""
    verdict, walks, seen = judge(level), [""], {}
    for actions in walks:
        game = Game(level, verdict, actions)
        state = game.tile, game.doors, game.presses_left, game.referee.now.spares
        if game.won:
            return True
        if game.steps_left > seen.get(state, 0):
            seen[state] = game.steps_left
            options = [*level.grid.ways(game.tile), "C"]
            walks += [actions + action for action in options if allowed(game, action)]
    return False


def test_the_doors_puzzles_from_2027_01_04_are_small_sound_and_never_change(small_doors):
    assert all(level.grid.cols <= 19 and level.grid.rows <= 13 for level in small_doors)
    assert [bool(level.terrain) for level in small_doors] == [False] * 2 + [True] * 5
    for level in small_doors:  # A kind of terrain that does not bite would be a weakness.
        assert can_win(level, lambda game, action: True) and not weaknesses(level, judge(level))
    assert digest(small_doors) == "5bfed88bf1a0"


def test_from_friday_a_player_who_presses_only_at_forks_cannot_win(small_doors):
    def only_at_forks(game, action):
        is_fork = len(game.level.grid.ways(game.tile)) > 2 or game.position == game.level.start
        return action != "C" or is_fork

    assert [can_win(level, only_at_forks) for level in small_doors[4:]] == [False] * 3


@pytest.mark.parametrize(("weekday", "kind"), [(2, "milestone"), (3, "spare"), (6, "milestone")])
def test_no_win_passes_by_the_days_terrain(small_doors, weekday, kind):
    def keeps_off(game, action):
        return game.level.terrain.get(game.position) != kind

    assert not can_win(small_doors[weekday], keeps_off)


def test_a_name_is_read_as_people_type_it_and_a_file_comes_first():
    assert meaning_of(" Descent-A7\n")() == DescentSeed("a7")
    assert meaning_of("Lantern easy 1")().level.title == "lantern-easy-1"
    assert meaning_of("daily-beacon")().level.title == f"Daily beacon {date.today()}"
    Path("daily-doors").touch()
    for text in ("daily-doors", "daily-fork", "descent.maze", "descent/1", "doors-easy.txt", "\0"):
        assert meaning_of(text) is None
