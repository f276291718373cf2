import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, level_of

from mazegame import replay
from mazegame.storage.progress import Progress, key_of
from mazegame.storage.records import Result

LEVEL = level_of(FIRST_LIGHT)
KEY = key_of(LEVEL)


def won(progress, actions=FIRST_LIGHT_PROOF, key=KEY):
    progress.finish(key, replay(LEVEL, actions)).result()


def change(home, statement):
    with closing(sqlite3.connect(home / "progress.sqlite3")) as database, database:
        database.execute(statement)


def test_the_best_result_is_kept_whichever_game_saves_last(home):
    first, second = Progress(home), Progress(home)
    won(first)
    won(second, "SNEESSEENNEE")
    assert Progress(home).results == {KEY: Result(2, 10, 2)}


def test_results_follow_content_and_not_names():
    assert key_of(replace(LEVEL, title="Other", note="Hello")) == KEY
    assert KEY not in {key_of(replace(LEVEL, steps=21)), key_of(replace(LEVEL, start=(1, 2)))}


def test_the_key_of_a_level_never_changes():
    assert KEY[:16] == "89e6c811efa2353f"


def test_games_at_once_lose_no_result(home):
    def play(player):
        progress = Progress(home)
        for number in range(10):
            won(progress, key=f"{player}-{number}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, range(4)))
    assert len(Progress(home).results) == 40


def test_an_unfinished_game_is_kept_until_it_ends(home):
    progress = Progress(home)
    progress.save_game(KEY, "", replay(LEVEL, "CEE"))
    (saved,) = progress.unfinished()
    assert (saved.actions, level_of(progress.maze_of(saved))) == ("CEE", LEVEL)
    won(progress)
    assert progress.unfinished() == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda home: (home / "progress.sqlite3").write_bytes(b"not a database" * 100),
    ],
)
def test_a_damaged_store_is_set_aside(home, damage):
    won(Progress(home))
    damage(home)
    damaged = (home / "progress.sqlite3").read_bytes()
    progress = Progress(home)
    won(progress)
    (aside,) = home.glob("*damaged*")
    assert aside.read_bytes() == damaged
    assert aside.name in progress.store.notices[0]
    assert KEY in Progress(home).results


def test_a_store_from_a_newer_release_is_left_alone(home):
    won(Progress(home))
    change(home, "PRAGMA user_version = 99")
    before = (home / "progress.sqlite3").read_bytes()
    progress = Progress(home)
    won(progress, key="other")
    assert (home / "progress.sqlite3").read_bytes() == before
    assert "newer" in progress.store.notices[0]


def test_without_a_writable_home_results_last_until_quitting(home):
    home.write_text("a file where the folder should be")
    progress = Progress(home / "inside")
    won(progress)
    assert progress.results[KEY].stars == 2
    assert "Cannot save" in progress.store.notices[0]
