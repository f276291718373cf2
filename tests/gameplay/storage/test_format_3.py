"""Commit 94a3d9c wrote format-3/, the waiting file under a lock. Never make them again."""

import shutil
from datetime import date
from pathlib import Path

import pytest
from support.mazes import CAMPAIGN
from support.stores import files, locked, reopened

from mazegame import load
from mazegame.formats.loading import parse
from mazegame.gameplay.controller import Controller
from mazegame.gameplay.daily import daily_session
from mazegame.gameplay.descent import descent_session
from mazegame.gameplay.session import Session
from mazegame.gameplay.storage.progress import key_of

MONDAY, TUESDAY = date(2026, 12, 28), date(2026, 12, 29)


@pytest.fixture(autouse=True)
def released(home):
    shutil.copytree(Path(__file__).with_name("format-3"), home)


def assert_whole(progress):
    assert progress.store.notices == []
    assert progress.settings == {
        "look": "light",
        "keys": {"compass": "x"},
        "layout": "цфыв",
        "descent plan": "48213 V--------",
        "ascii": True,
    }
    assert {progress.wins[key]: result for key, result in progress.results.items()} == {
        ("daily 2026-12-28", "beacon"): (3, 34, 1),
        ("/mazes/01-the-magnet.maze", "doors"): (3, 14, 1),
        ("/mazes/01-first-light.maze", "fork"): (2, 36, 4),
    }
    assert [(*key, it.stars, it.trace) for key, it in progress.dailies.items()] == [
        (MONDAY, "beacon", 3, "no guess")
    ]
    assert progress.daily(TUESDAY, "doors").history == "SSSSUH"
    assert [(it.seed, it.floor, it.presses, it.stairs, it.log) for it in progress.descents()] == [
        ("48213", 2, 4, "V", [[3, 1, 1]])
    ]
    games = []
    for saved in progress.unfinished():
        level = parse(progress.maze_of(saved).encode())
        game = Session(level, actions=saved.actions).start()
        games.append((saved.title, game.position, saved.helped, key_of(level) == saved.key))
    assert games == [
        ("doors-easy-3", (3, 15), False, True),
        ("How Far?", (2, 5), False, True),
        ("Empty-Handed", (6, 5), True, True),
    ]
    (draft,) = progress.drafts(Path("/mazes/café.maze"))
    assert draft.text == "title: Café\n\n?.~S+.?\n"


def test_the_file_and_what_waits_beside_it_open_whole(home):
    with locked(home, "IMMEDIATE"):
        assert_whole(reopened(home))
    assert_whole(reopened(home))
    assert files(home) == ["progress.sqlite3"]
    assert_whole(reopened(home))


def test_its_stars_belong_to_the_same_levels(home):
    assert len(set(reopened(home).results) & {key_of(load(path)) for path in CAMPAIGN}) == 2


def test_its_attempts_go_on_and_an_undo_in_them_still_costs_a_star(start, home):
    progress = start()
    vault, daily = descent_session(progress.descents()[0]), daily_session(TUESDAY, "doors")
    for session, position, stars in (vault, (9, 12), 3), (daily.up_to_date(progress), (4, 5), 2):
        controller = Controller(session, progress, game := session.start())
        assert (game.position, session.counts) == (position, True)
        for action in game.verdict.proof[len(game.actions) :]:
            controller.press() if action == "C" else controller.move(action)
        assert game.stars == stars
    later = reopened(home)
    assert (later.dailies[TUESDAY, "doors"].stars, later.best_depth) == (2, 3)
