"""What follows a level, and what a saved game comes back as."""

import pytest
from support.mazes import write

from mazegame import replay
from mazegame.gameplay.campaign import Campaign, resumed
from mazegame.gameplay.session import endless
from mazegame.rules.endless import EndlessCode


@pytest.fixture
def paths():
    names = ["1-hall/1-a", "1-hall/2-b", "2-cellar/1-c", "2-cellar/2-d"]
    return [write(f"steps: {4 + n}\nS..E", f"{name}.maze") for n, name in enumerate(names)]


def left_unfinished(session, progress):
    game = session.start()
    game.act(game.verdict.route[0])
    game.helped = True
    session.save(progress, game)
    return progress.unfinished()[0]


@pytest.fixture
def pack(paths, progress):
    return Campaign(progress, paths[0].parents[1])


def test_next_passes_over_only_the_levels_that_do_not_load(paths, pack):
    first = pack.session(paths[0])
    assert first.next().path == paths[1]
    paths[1].write_text("S$E")
    assert first.next().path == paths[2]


def test_a_chapter_ends_on_a_win_and_counts_its_own_stars(paths, pack, progress):
    session = pack.session(paths[1])
    lost, won = replay(session.level, "EWEWE"), replay(session.level, "EEE")
    session.save(progress, won)
    assert session.epilogue(progress, lost) is None
    assert pack.session(paths[0]).epilogue(progress, won) is None
    chapter = session.epilogue(progress, won).chapter
    assert (chapter.name, pack.stars(*chapter.paths), pack.won(chapter.paths)) == ("Hall", 3, 1)


def test_a_saved_game_outlives_an_edit_and_a_renumbering_of_its_file(paths, pack, progress):
    session = pack.session(paths[1])
    saved = left_unfinished(session, progress)
    paths[1].unlink()
    paths[1] = write("S#E", "1-hall/7-b.maze")
    again = resumed(saved, Campaign(progress, pack.folder))
    assert (again.level, again.actions, again.helped) == (session.level, "E", True)
    assert again.next().path == paths[2]


def test_a_resumed_endless_game_leads_on_to_another(progress):
    saved = left_unfinished(endless(EndlessCode.parse("lantern-easy-1")), progress)
    assert resumed(saved, Campaign(progress)).next().level.title.startswith("lantern-easy-")
