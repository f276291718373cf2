"""Locks, damage and failing disks."""

import shutil
import sqlite3
import threading
import time
from pathlib import Path

import pytest
from support.mazes import level_of
from support.stores import (
    DETOUR,
    KEY,
    LEVEL,
    damage,
    eventually,
    files,
    locked,
    pause,
    reopened,
    sql,
    win,
)

from mazegame import LevelError, replay
from mazegame.gameplay.storage import database, store
from mazegame.gameplay.storage.database import Database

PAGE = 4096


def stall(monkeypatch):
    """Holds up every write. Gives two events: one has begun, and it may go on."""
    begun, go_on, write = threading.Event(), threading.Event(), Database.write

    def stalled(self, changes):
        begun.set()
        go_on.wait(10)
        return write(self, changes)

    monkeypatch.setattr(Database, "write", stalled)
    return begun, go_on


# Locks


def test_a_locked_file_is_not_damaged_and_is_written_once_free(start, home, monkeypatch):
    monkeypatch.setattr(store, "_QUIET_LOCK_SECONDS", 0)
    progress = start()
    with locked(home):
        assert win(progress) and pause(progress, "CE", "other")
        assert level_of(progress.maze_of(progress.unfinished()[0])) == LEVEL
    eventually(lambda: files(home) == ["progress.sqlite3"])
    assert sql(home, "SELECT key FROM results") == [(KEY,)]
    assert ["locked" in notice for notice in progress.store.notices] == [True]


def test_a_lock_that_lifts_at_once_is_not_damage_either(start, home, monkeypatch):
    progress, write = start(), Database.write

    def locked_once(self, changes):
        monkeypatch.setattr(Database, "write", write)
        with locked(home):
            write(self, changes)

    monkeypatch.setattr(Database, "write", locked_once)
    assert win(progress)
    assert (progress.store.notices, [*home.glob("*damaged*")]) == ([], [])


def test_what_a_lock_kept_out_is_there_at_the_next_start(start, home):
    progress = start()
    pause(progress, "E")
    with locked(home):
        win(progress)
        win(progress, DETOUR)
        pause(progress, "CE", "other")
        progress.store.close()
        assert (len(files(home)), progress.store.notices) == (2, [])
        assert KEY in reopened(home).results
    later = reopened(home)
    (saved,) = later.unfinished()
    assert (saved.key, level_of(later.maze_of(saved))) == ("other", LEVEL)
    assert later.results == {KEY: (2, 10, 2)}
    assert files(home) == ["progress.sqlite3"]


def test_each_short_lock_passes_without_a_word(start, home, monkeypatch):
    monkeypatch.setattr(store, "_QUIET_LOCK_SECONDS", 1000)
    progress, clock = start(), time.monotonic
    for hours in range(2):
        monkeypatch.setattr(time, "monotonic", lambda hours=hours: clock() + 3600 * hours)
        with locked(home):
            win(progress)
        progress.refresh().result()
    assert progress.store.notices == []


def test_old_waiting_changes_do_not_undo_newer_ones(start, home):
    gone, playing = start(), start()
    with locked(home):
        gone.set("look", "old")
        gone.forget_game(KEY)
        gone.store.close()
    playing.set("look", "new")
    pause(playing, "CE")
    later = reopened(home)
    assert (later.settings, len(later.unfinished())) == ({"look": "new"}, 1)


@pytest.mark.parametrize("quits", [False, True])
def test_a_start_under_a_lock_merges_later(start, home, quits):
    before = start()
    before.set("keys", {"undo": "x"})
    win(before)
    with locked(home):
        progress = start()
        assert progress.results == {}
        progress.set("keys", {"map": "y"})
        win(progress, DETOUR)
        if quits:
            progress.store.close()
    if not quits:
        eventually(lambda: files(home) == ["progress.sqlite3"])
    for each in [reopened(home)] + [progress] * (not quits):
        assert each.results == {KEY: (2, 10, 2)}
        assert each.settings == {"keys": {"undo": "x", "map": "y"}}


def test_resuming_under_a_lock_says_why_it_cannot(start, home, monkeypatch):
    monkeypatch.setattr(database, "_MAZE_WAIT_SECONDS", 0)
    progress = start()
    pause(progress, "E")
    with locked(home), pytest.raises(LevelError, match="locked"):
        progress.maze_of(progress.unfinished()[0])


# Slow and failing disks


def test_a_stalled_disk_holds_up_no_caller_and_loses_no_later_change(start, home, monkeypatch):
    progress = start()
    begun, go_on = stall(monkeypatch)
    first = progress.set("look", "first")
    assert begun.wait(10)
    second = progress.set("look", "second")
    assert (progress.settings, first.done(), second.cancel()) == ({"look": "second"}, False, False)
    go_on.set()
    assert second.result(10)
    assert reopened(home).settings == {"look": "second"}


def test_quitting_does_not_wait_for_a_stalled_database(start, home, monkeypatch):
    progress = start()
    with monkeypatch.context() as patch:
        begun, go_on = stall(patch)
        patch.setattr(store, "_PATIENCE_SECONDS", 0.1)
        written = progress.set("look", "light")
        assert begun.wait(10)
        progress.store.close()
    assert not written.done()
    eventually(lambda: reopened(home).settings == {"look": "light"})
    go_on.set()


def test_a_change_after_quitting_is_refused_at_once(home):
    assert not win(reopened(home))


def test_without_a_writable_home_play_goes_on_and_saving_catches_up(start, home):
    home.write_text("a file where the folder should be")
    progress = start(home / "inside")
    assert "Cannot save" in progress.store.notices[0]
    assert not win(progress)
    assert progress.results[KEY].stars == 2
    home.unlink()
    eventually(lambda: (home / "inside").exists() and KEY in reopened(home / "inside").results)


@pytest.mark.parametrize("error", [RuntimeError("oops"), sqlite3.OperationalError("oops")])
def test_no_failure_vanishes_or_counts_as_damage(start, home, monkeypatch, error):
    def fail(*_):
        raise error

    progress, told = start(), []
    progress.store.on_notice = told.append
    with monkeypatch.context() as patch:
        patch.setattr(Database, "write", fail)
        win(progress), win(progress, key="again")
    eventually(lambda: files(home) == ["progress.sqlite3"])
    assert (["oops" in notice for notice in told], len(reopened(home).results)) == ([True], 2)


def test_a_change_that_cannot_be_stored_does_not_block_the_rest(start, home):
    progress = start()
    progress.set("odd", object())
    win(progress)
    assert "Cannot save one of your settings" in progress.store.notices[0]
    assert sql(home, "SELECT key FROM results") == [(KEY,)]


def test_a_store_from_a_newer_release_is_left_alone(start, home):
    win(start())
    sql(home, "PRAGMA user_version = 99")
    before = (home / "progress.sqlite3").read_bytes()
    progress = start()
    win(progress, key="other")
    assert (home / "progress.sqlite3").read_bytes() == before
    assert "newer" in progress.store.notices[0]


# Bad rows and damage


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("results", "'many', 1, 1, 0"),
        ("results", "4, 1, 1, 0"),
        ("settings", "'{', 0"),
        ("settings", "CAST(x'ff' AS TEXT), 0"),
        ("games", "'Title', '', 'NEWX', 0, 0"),
        ("games", "NULL, '', 'N', 0, 0"),
        ("drafts", "'a.maze', x'00', 'absent', '[]', 0"),
        ("dailies", "'Monday', 'doors', 1, 1, 1, 1, '', '2027-01-01', 1, '', 0, '', 0"),
        ("descents", "'abc', 0, 1, 1, '', '3', 0, '', '', 0"),
    ],
)
def test_a_bad_row_is_skipped_and_kept(start, home, table, row):
    win(start())
    sql(home, f"INSERT INTO {table} VALUES ('bad', {row})")
    progress = reopened(home)
    assert ([*progress.results], files(home)) == ([KEY], ["progress.sqlite3"])
    assert "Skipped 1 unreadable row" in progress.store.notices[0]
    assert sql(home, f"SELECT count(*) FROM {table} WHERE key = 'bad'") == [(1,)]


def test_playing_on_mends_a_bad_result_and_a_bad_maze(start, home):
    progress = start()
    win(progress), pause(progress, "E")
    sql(home, "UPDATE results SET stars = 'many'")
    sql(home, "UPDATE mazes SET text = x'00'")
    with pytest.raises(LevelError, match="lost"):
        progress.maze_of(progress.unfinished()[0])
    pause(progress, "EE")
    assert level_of(progress.maze_of(progress.unfinished()[0])) == LEVEL
    win(progress)
    assert KEY in reopened(home).results


def test_an_unreadable_waiting_file_is_skipped_and_kept(start, home):
    win(start())
    (home / "progress-waiting-2-a.json").write_text("[{")
    progress = reopened(home)
    assert (KEY in progress.results, len(files(home))) == (True, 2)
    assert "progress-waiting-2-a.json" in progress.store.notices[0]


def test_a_missing_table_is_made_again(start, home):
    win(start())
    sql(home, "DROP TABLE games")
    progress = start()
    pause(progress, "E")
    assert ([*progress.results], progress.store.notices) == ([KEY], [])
    assert (len(reopened(home).unfinished()), files(home)) == (1, ["progress.sqlite3"])


def test_a_table_that_was_altered_is_not_damage(start, home):
    progress = start()
    sql(home, "ALTER TABLE results DROP COLUMN presses")
    win(progress)
    assert "presses" in progress.store.notices[0]
    assert (KEY in reopened(home).results, [*home.glob("*damaged*")]) == (True, [])


def test_a_damaged_file_is_set_aside_and_memory_fills_the_new_one(start, home):
    earlier = start()
    win(earlier, key="earlier")
    earlier.store.close()
    progress = start()
    damaged = damage(home, lambda _: b"not a database" * 100)
    win(progress)
    (aside,) = home.glob("*damaged*")
    assert aside.read_bytes() == damaged
    assert aside.name in progress.store.notices[0]
    assert set(reopened(home).results) == {"earlier", KEY}


def zeroed_at(text):
    def spoil(data):
        page = data.rindex(text) // PAGE * PAGE
        return data[:page] + bytes(PAGE) + data[page + PAGE :]

    return spoil


@pytest.mark.parametrize(
    "spoil",
    [
        zeroed_at(b"0150\x02"),
        lambda data: data[:-PAGE],
        lambda data: data.replace(b"TABLE descents", b"T\xff\xffLE descents"),
    ],
    ids=["a page", "the end", "the schema"],
)
def test_without_a_backup_what_can_be_read_of_a_damaged_file_is_restored(start, home, spoil):
    progress, game = start(), replay(LEVEL, "CEESSEECNNEE")
    pause(progress, "CE")
    for number in range(300):
        progress.finish(f"{number:064}", game)
    progress.store.close()
    progress.store.database.backup_path.unlink()
    damaged = damage(home, spoil)
    reopened(home)
    (aside,) = home.glob("*damaged*")
    later = reopened(home)
    assert (aside.read_bytes(), later.store.notices) == (damaged, [])
    assert len(later.results) > 240
    assert level_of(later.maze_of(later.unfinished()[0])) == LEVEL


def test_a_file_that_another_game_has_just_replaced_is_not_set_aside(start, home, monkeypatch):
    progress, salvage = start(), Database.salvage

    def overtaken(self, known):
        monkeypatch.setattr(Database, "salvage", salvage)
        win(start(), key="other")
        return []

    monkeypatch.setattr(Database, "salvage", overtaken)
    damage(home, lambda _: b"not a database" * 100)
    win(progress)
    assert (len([*home.glob("*damaged*")]), set(reopened(home).results)) == (1, {"other", KEY})


def test_what_was_salvaged_is_on_disk_before_the_file_is_set_aside(start, home, monkeypatch):
    progress = start()
    win(progress)
    progress.store.close()
    damage(home, lambda data: data[:-PAGE])
    set_aside = Database.set_aside

    def copied_as_a_kill_would_leave_it(self):
        aside = set_aside(self)
        shutil.copytree(home, "killed")
        return aside

    monkeypatch.setattr(Database, "set_aside", copied_as_a_kill_would_leave_it)
    reopened(home)
    assert KEY in reopened(Path("killed")).results


def test_a_lock_does_not_cut_the_salvage_short(start, home):
    stored = start().store.database
    with locked(home), pytest.raises(sqlite3.OperationalError, match="locked"):
        stored.salvage()


def test_a_damaged_file_takes_its_journal_with_it(home):
    stored = reopened(home).store.database
    (home / "progress.sqlite3-journal").touch()
    aside = stored.set_aside()
    assert files(home) == [aside.name, f"{aside.name}-journal"]
