"""Commit dadd343 wrote format-2/, the waiting file under a lock. Never make them again."""

import shutil
from datetime import date
from pathlib import Path

import pytest
from support.stores import files, locked, reopened, sql

from mazegame.gameplay.campaign import Campaign, resumed
from mazegame.gameplay.daily import daily_session
from mazegame.gameplay.descent import descent_session
from mazegame.gameplay.storage.migrations import FORMAT
from mazegame.gameplay.storage.records import Daily

MONDAY, TUESDAY, PLAYED = date(2026, 12, 28), date(2026, 12, 29), date(2027, 1, 2)


@pytest.fixture(autouse=True)
def released(home):
    shutil.copytree(Path(__file__).with_name("format-2"), home)


def assert_whole(progress):
    assert progress.store.notices == []
    assert progress.settings == {"look": "light", "keys": {"compass": "x"}, "ascii": True}
    assert sorted(progress.results.values()) == [(3, 34, 1), (3, 38, 1), (3, 42, 1)]
    assert list(progress.dailies.values()) == [
        Daily(TUESDAY, "doors", 3, 38, 38, 1, "", PLAYED),
        Daily(MONDAY, "beacon", 3, 34, 34, 1, "no guess", PLAYED),
    ]
    assert [
        (r.seed, r.floor, r.presses, r.actions, r.log, r.over) for r in progress.descents()
    ] == [
        ("48213", 3, 3, "NN", [[3, 1, 1], [3, 2, 2]], False),
        ("7", 1, 4, "", [[0, 1, 0]], True),
    ]
    games = [resumed(saved, Campaign(progress)).start() for saved in progress.unfinished()]
    assert [(game.level.title, game.position) for game in games] == [
        ("doors-easy-3", (3, 14)),
        ("Daily doors 2026-12-28", (5, 3)),
        ("lantern-easy-2", (2, 3)),
    ]
    (draft,) = progress.drafts(Path("/mazes/café.maze"))
    assert draft.text == "title: Café\n\nS.E\n"


def test_the_file_and_what_waits_beside_it_open_whole(home):
    with locked(home, "IMMEDIATE"):
        assert_whole(reopened(home))
    assert_whole(reopened(home))
    assert (sql(home, "PRAGMA user_version"), files(home)) == ([(FORMAT,)], ["progress.sqlite3"])
    assert_whole(reopened(home))


def test_its_attempts_go_on_and_still_count(start, home):
    progress = start()
    floor = descent_session(progress.descents()[0])
    for session in (daily_session(MONDAY, "doors").caught_up(progress), floor):
        game = session.start()
        assert game.position in [(5, 3), (1, 13)]
        for action in game.verdict.proof[len(game.actions) :]:
            game.act(action)
        session.save(progress, game).result()
    later = reopened(home)
    assert (later.dailies[MONDAY, "doors"].stars, later.best_depth) == (3, 4)
    assert [game.title for game in later.unfinished()] == ["doors-easy-3", "lantern-easy-2"]
