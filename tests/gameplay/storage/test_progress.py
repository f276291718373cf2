"""What is kept, when nothing goes wrong."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from datetime import date

import pytest
from support.mazes import THREE_DOORS, level_of
from support.stores import DETOUR, KEY, LEVEL, eventually, files, locked, pause, reopened, sql, win

from mazegame import replay
from mazegame.core.kinds import Kind
from mazegame.gameplay.storage import store
from mazegame.gameplay.storage.progress import key_of
from mazegame.gameplay.storage.records import Daily, Descent, Result

DAY = date(2027, 1, 4)
LOSS = Daily(DAY, "doors", 0, 31, 20, 1, "🟩🟥", date(2027, 1, 5))
RUN = Descent("abc", 1700000000.25, 2, 3, "NEC", [{"steps": 12}], False)


def test_results_follow_content_and_not_names():
    assert key_of(replace(LEVEL, title="Other", note="Hello", author="Me")) == KEY


def test_all_that_affects_play_is_in_the_key():
    changes = {
        "grid": level_of("#########\n#S..#..E#\n#.#.#.###\n#.#....##\n#########").grid,
        "start": (1, 2),
        "exits": ((1, 6),),
        "specials": (((1, 6), Kind.DOOR), ((3, 1), Kind.DOOR)),
        "rule": "step",
        "compass": 3,
        "steps": 21,
        "light": 2,
    }
    keys = {key_of(replace(LEVEL, **{name: value})) for name, value in changes.items()}
    assert len(keys - {KEY}) == len(changes)


def test_the_key_of_a_level_never_changes():
    assert KEY[:16] == "89e6c811efa2353f"


def test_a_worse_result_never_replaces_the_best(start, home):
    first, second = start(), start()
    win(first, DETOUR)
    win(first)
    win(first, DETOUR)
    win(second, DETOUR)
    assert first.results == reopened(home).results == {KEY: Result(2, 10, 2)}


@pytest.mark.parametrize(
    ("held", "replaced"),
    [((1, 9, 0), True), ((2, 11, 0), True), ((2, 10, 3), True)]
    + [(better, False) for better in ((3, 12, 9), (2, 9, 9), (2, 10, 1))],
)
def test_stars_count_first_then_steps_then_presses(start, home, held, replaced):
    progress = start()
    sql(home, "INSERT INTO results VALUES (?, ?, ?, ?, 0)", KEY, *held)
    win(progress)
    assert reopened(home).results[KEY] == ((2, 10, 2) if replaced else held)


def test_games_at_once_lose_no_result(start, home):
    def play(player):
        progress = start()
        assert all(win(progress, key=f"{player}-{number}") for number in range(10))
        progress.store.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, range(4)))
    assert len(reopened(home).results) == 40
    assert files(home) == ["progress.sqlite3"]


def test_a_refresh_brings_what_another_game_did(start):
    here, there, loads = start(), start(), []
    here.store.on_load = lambda: loads.append(dict(here.results))
    pause(here, "CEE")
    here.refresh().result()
    win(there)
    here.refresh().result()
    assert (loads, here.unfinished()) == ([{KEY: (2, 10, 2)}], [])


def test_an_unfinished_game_is_kept_until_it_ends(start, home):
    progress = start()
    pause(progress, "CEE")
    (saved,) = reopened(home).unfinished()
    assert (saved.actions, level_of(progress.maze_of(saved))) == ("CEE", LEVEL)
    progress.finish(KEY, replay(LEVEL, "EW" * 10)).result()
    assert (progress.unfinished(), progress.results) == ([], {})
    assert sql(home, "SELECT key FROM games UNION SELECT key FROM mazes") == []


def test_every_unfinished_game_is_kept_with_its_own_level(start, home):
    progress, levels = start(), [replace(LEVEL, steps=steps) for steps in range(20, 70)]
    for level in levels:
        progress.save_game(key_of(level), "", replay(level, "E"))
    progress.store.close()
    later = reopened(home)
    assert {level_of(later.maze_of(saved)) for saved in later.unfinished()} == set(levels)


def test_the_latest_game_comes_first(start, home):
    progress = start()
    for key in "abca":
        pause(progress, "E", key)
    for each in (progress, reopened(home)):
        assert [game.key for game in each.unfinished()] == ["a", "c", "b"]


def test_any_name_is_stored_as_it_is(start, home):
    level = replace(level_of(THREE_DOORS), title="'); DROP TABLE games; -- ✨")
    origin = os.fsdecode("é".encode("latin-1" if os.name == "posix" else "utf-8"))
    start().save_game(KEY, origin, replay(level, "S")).result()
    assert [(g.title, g.origin) for g in reopened(home).unfinished()] == [(level.title, origin)]


def test_a_setting_is_a_copy(start, home):
    progress, keys = start(), {"undo": "x"}
    progress.set("keys", {"map": "y"})
    stored = progress.set("keys", keys)
    keys["undo"] = progress.settings["keys"]["undo"] = "changed"
    stored.result()
    assert progress.settings == reopened(home).settings == {"keys": {"undo": "x"}}


def test_a_clock_put_back_loses_nothing(start, home, monkeypatch):
    progress = start()
    progress.set("look", "old").result()
    progress.record_daily(LOSS).result()
    monkeypatch.setattr(time, "time", lambda: 1000.0)
    progress.set("look", "new").result()
    progress.record_daily(LOSS._replace(stars=3)).result()
    later = reopened(home)
    assert (later.settings, [*later.dailies.values()]) == ({"look": "new"}, [LOSS])


def test_the_first_attempt_at_a_daily_counts(start, home):
    first, second = start(), start()
    others = [LOSS._replace(rule="beacon", stars=3), LOSS._replace(day=date(2027, 1, 3))]
    first.record_daily(LOSS).result()
    for progress in (first, second):
        for daily in (LOSS._replace(stars=3), *others):
            progress.record_daily(daily).result()
    expected = {(daily.day, daily.rule): daily for daily in (LOSS, *others)}
    assert first.dailies == reopened(home).dailies == expected


def test_a_descent_resumes_and_its_depth_is_kept(start, home):
    progress = start()
    assert progress.best_depth == 0
    deep, other = RUN._replace(started=1, floor=7, over=True), RUN._replace(seed="other")
    for run in (deep, other, RUN._replace(actions="N"), RUN):
        progress.save_descent(run).result()
    later = reopened(home)
    assert (later.descents(), later.best_depth) == ([RUN, other, deep], 7)


@pytest.mark.parametrize("further", [RUN._replace(over=True), RUN._replace(floor=3)])
def test_a_second_window_cannot_take_a_descent_back(start, home, further):
    first, second = start(), start()
    first.save_descent(further).result()
    second.save_descent(RUN).result()
    assert reopened(home).descents() == [further]


@pytest.mark.parametrize("is_locked", [False, True])
def test_a_branch_is_dropped_however_far_it_gets(start, home, monkeypatch, is_locked):
    monkeypatch.setattr(store, "_POLL_SECONDS", 1000)
    first, behind = start(), start()
    pressed = RUN.after("CC", actions="NECCC")
    with locked(home) if is_locked else nullcontext():
        first.save_descent(pressed).result()
        behind.save_descent(RUN.after("NNNN/", floor=3)).result()
        assert behind.latest(RUN) == pressed
    assert reopened(home).descents() == [pressed]


def test_windows_that_begin_one_seed_share_one_run_until_it_is_over(start):
    first, second = start(), start()
    run = first.resumed_or_new_descent(RUN)
    assert second.resumed_or_new_descent(RUN) == run
    first.save_descent(run.after("N")).result()
    eventually(lambda: second.resumed_or_new_descent(RUN).history == "N")
    first.save_descent(run.after("N/", over=True))
    assert first.resumed_or_new_descent(RUN).started > run.started
