"""The backup, and what it restores when the progress file is damaged."""

import shutil
import sqlite3
from pathlib import Path

import pytest
from support.stores import KEY, damage, eventually, files, reopened, win

from mazegame.gameplay.storage import database, store
from mazegame.gameplay.storage.database import Database

SAMPLES = Path(__file__).parent


def everything(progress):
    return (
        progress.settings,
        progress.results,
        progress.wins,
        progress.dailies,
        progress.descents(),
        [progress.drafts(path) for path in progress.draft_paths()],
        sorted(map(repr, progress.in_play())),
        {game.key: progress.maze_of(game) for game in progress.unfinished()},
    )


def with_byte_changed(offset):
    return lambda data: data[:offset] + bytes([data[offset] ^ 0xFF]) + data[offset + 1 :]


@pytest.mark.parametrize("released", ["format-1", "format-2", "format-3"])
@pytest.mark.parametrize(
    "spoil",
    [with_byte_changed(0), lambda _: b"", lambda data: data[:1], lambda data: data[:5000]],
    ids=["its header", "emptied", "one byte left", "cut short"],
)
def test_all_progress_from_each_release_outlives_damage(home, monkeypatch, released, spoil):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0)
    if released == "format-1":
        home.mkdir()
        shutil.copyfile(SAMPLES / "format-1.sqlite3", home / "progress.sqlite3")
    else:
        shutil.copytree(SAMPLES / released, home)
    before = everything(reopened(home))
    damage(home, spoil)
    progress = reopened(home)
    (notice,) = progress.store.notices
    assert f"Your stars in {len(progress.results)} levels could be restored" in notice
    later = reopened(home)
    assert (everything(later), later.store.notices) == (before, [])


def test_no_wrong_byte_in_the_header_loses_a_result(start, home, tmp_path):
    progress = start()
    win(progress)
    progress.store.close()
    for offset in [0, *range(16, 72), *range(92, 108)]:  # The rest is more of the name, or unused.
        copy = shutil.copytree(home, tmp_path / str(offset))
        damage(copy, with_byte_changed(offset))
        assert KEY in reopened(copy).results, offset


@pytest.mark.parametrize("spoil", [with_byte_changed(0), lambda _: b""], ids=["header", "emptied"])
def test_without_a_backup_the_notice_says_that_nothing_came_back(start, home, spoil):
    progress = start()
    win(progress)
    progress.store.close()
    progress.store.database.backup_path.unlink()
    damage(home, spoil)
    assert "No stars could be restored" in reopened(home).store.notices[0]


def test_a_file_that_is_emptied_during_play_is_filled_again(start, home):
    progress = start()
    win(progress, key="earlier")
    damage(home, lambda _: b"")
    win(progress)
    assert set(reopened(home).results) == {"earlier", KEY}


def test_a_backup_is_made_during_play_too(start, monkeypatch):
    monkeypatch.setattr(store, "_BACKUP_SECONDS", 0)
    progress = start()
    win(progress)
    eventually(lambda: Database(progress.store.database.backup_path).read()[0])


@pytest.mark.parametrize("spoil", [lambda data: data[:-4096] + bytes(4096), lambda _: b""])
def test_a_damaged_file_never_replaces_the_backup(home, spoil):
    stored = reopened(home).store.database
    before = stored.backup_path.read_bytes()
    damage(home, spoil)
    with pytest.raises(sqlite3.DatabaseError):
        stored.back_up()
    assert (stored.backup_path.read_bytes(), len([*home.iterdir()])) == (before, 2)


def test_deleting_the_file_starts_afresh(start, home):
    progress = start()
    win(progress)
    progress.store.close()
    (home / "progress.sqlite3").unlink()
    later = reopened(home)
    assert (later.results, later.store.notices, files(home)) == ({}, [], ["progress.sqlite3"])
