"""format-1.sqlite3 was written by commit f19628d, the first release. Never make it again."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.mazes import CAMPAIGN
from support.stores import KEY, files, locked, reopened, sql, win

from mazegame import load
from mazegame.gameplay.campaign import Campaign, resumed
from mazegame.gameplay.storage.migrations import FORMAT
from mazegame.gameplay.storage.progress import key_of

# As that commit gave them, the latest first: title, rule, actions, undone, position.
GAMES = [
    ("lantern-easy-48213", "fork", "NNEES", False, (10, 3)),
    ("Daily 2027-01-01", "doors", "SSWWW", False, (11, 16)),
    ("Three Ways", "doors", "NNCW", True, (3, 10)),
    ("Halves", "doors", "EESSW", False, (7, 6)),
    ("The Cave", "step", "CECE", True, (1, 3)),
    ("Feel the Walls", "step", "CNCNC", False, (1, 1)),
    ("Cloister", "fork", "CEES", True, (2, 5)),
    ("Keyhole", "fork", "NNEEC", False, (15, 7)),
]


@pytest.fixture(autouse=True)
def released(home):
    home.mkdir()
    shutil.copyfile(Path(__file__).with_name("format-1.sqlite3"), home / "progress.sqlite3")


def assert_whole(progress):
    assert progress.store.notices == []
    assert sorted(progress.results.values()) == [(2, 7, 7), (2, 36, 4)]
    keys = {"compass": "x", "undo": "backspace"}
    assert progress.settings == {"look": "light", "ascii": True, "keys": keys}
    games = [(saved.title, saved.actions, saved.helped) for saved in progress.unfinished()]
    assert games == [(title, actions, helped) for title, _, actions, helped, _ in GAMES]
    (draft,) = progress.drafts(*progress.draft_paths())
    assert draft[1:4] == ("/mazes/café.maze", "title: Café\n\n#####\n#S.E#\n#####\n", "absent")


def test_all_of_a_released_file_is_there(home):
    assert_whole(reopened(home))
    assert sql(home, "PRAGMA user_version") == [(FORMAT,)]
    assert_whole(reopened(home))
    assert files(home) == ["progress.sqlite3"]


def test_its_games_resume_where_they_stood(home):
    progress = reopened(home)
    for saved, expected in zip(progress.unfinished(), GAMES, strict=True):
        game = resumed(saved, Campaign(progress)).start()
        level, actions = game.level, "".join(game.actions)
        assert (level.title, level.rule, actions, game.helped, game.position) == expected
        assert key_of(level) == saved.key
    origins = [saved.origin for saved in progress.unfinished()]
    assert origins[:3] == ["endless", "daily", "/mazes/3-doors/07-three-ways.maze"]


def test_its_stars_belong_to_the_same_levels(home):
    assert set(reopened(home).results) <= {key_of(load(path)) for path in CAMPAIGN}


def test_it_ends_with_the_tables_of_a_new_file(home, tmp_path):
    query = "SELECT m.name, c.* FROM sqlite_master m, pragma_table_info(m.name) c ORDER BY 1, 2"
    reopened(home), reopened(tmp_path / "new")
    assert sql(home, query) == sql(tmp_path / "new", query)


def test_it_is_read_while_it_cannot_be_migrated(home):
    with locked(home, "IMMEDIATE"):
        assert_whole(reopened(home))
    assert sql(home, "PRAGMA user_version") == [(1,)]


def test_it_migrates_with_a_table_missing_and_a_bad_draft(start, home):
    sql(home, "DROP TABLE settings")
    sql(home, "INSERT INTO drafts VALUES (NULL, 'not packed', NULL)")
    win(start())
    progress = reopened(home)
    assert (KEY in progress.results, len(progress.results)) == (True, 3)
    assert (len(progress.draft_paths()), sql(home, "SELECT count(*) FROM drafts")) == (1, [(2,)])


def test_it_is_salvaged_when_damaged(home):
    path = home / "progress.sqlite3"
    path.write_bytes(path.read_bytes()[:-4096])
    assert "damaged" in reopened(home).store.notices[0]
    assert_whole(reopened(home))


# Migrates a copy for each statement, and is killed before that statement. The cache is so small
# that half-done work reaches the file.
KILLED = """
import itertools, os, pathlib, shutil, signal, sqlite3, sys
from mazegame.gameplay.storage.database import Database

def connect(*arguments, connect=sqlite3.connect, **options):
    database, left = connect(*arguments, **options), itertools.count(fatal, -1)
    database.executescript("PRAGMA cache_size = 1; PRAGMA synchronous = OFF")
    database.set_trace_callback(lambda _: next(left) or os.kill(os.getpid(), signal.SIGKILL))
    return database

sqlite3.connect = connect
for fatal in itertools.count():
    home = shutil.copytree(sys.argv[1], pathlib.Path(f"killed-{fatal}"))
    if not os.fork():
        Database(home / "progress.sqlite3").write([])
        os._exit(0)
    if not os.WIFSIGNALED(os.wait()[1]):
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_at_any_statement_of_the_migration_loses_nothing(home, tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, home], check=True)
    killed = list(tmp_path.glob("killed-*"))
    assert len(killed) > 20 and any(len(files(each)) > 1 for each in killed)
    for each in killed:
        assert_whole(reopened(each))
        assert sql(each, "PRAGMA user_version") == [(FORMAT,)]
