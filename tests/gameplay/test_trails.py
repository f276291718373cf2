"""The three trails: where each level lies, and where Play leads."""

from dataclasses import replace
from itertools import pairwise

import pytest
from support.mazes import write

from mazegame import judge, replay
from mazegame.gameplay.campaign import Campaign, recent_packs, resumed
from mazegame.gameplay.session import from_file


@pytest.fixture
def campaign(progress):
    return Campaign(progress)


def win(session, progress):
    session.save(progress, replay(session.level, judge(session.level).proof))


def named(campaign, name):
    (path,) = (it for it in campaign.paths if it.name.endswith(name.partition("/")[2][2:]))
    return path


def test_each_level_knows_its_place_and_leads_to_the_next_in_its_trail(campaign):
    assert [trail.name for trail in campaign.trails] == ["Lantern", "Beacon", "Doors"]
    assert [path for trail in campaign.trails for path in trail.paths] == campaign.paths
    for name, paths in ((trail.name, trail.paths) for trail in campaign.trails):
        assert campaign.session(paths[4]).place == f"{name} level 5 of {len(paths)}"
        assert all(campaign.session(a).next().path == b for a, b in pairwise(paths))
        assert campaign.session(paths[-1]).next is None


def test_play_leads_through_the_opening_and_then_to_the_choice_of_a_trail(campaign, progress):
    assert len(campaign.opening) == 3
    for path in campaign.opening:
        assert campaign.next_level() == path
        win(campaign.session(path), progress)
    assert campaign.next_level() is None


def test_play_continues_the_trail_last_played_even_if_nothing_was_won_there(campaign, progress):
    lantern, beacon, doors = (trail.paths for trail in campaign.trails)
    for path in (*campaign.opening, beacon[4], doors[0]):
        win(campaign.session(path), progress)
    assert Campaign(progress).next_level() == doors[1]
    for tried, following in ((beacon[0], beacon[5]), (lantern[3], lantern[3])):
        session = campaign.session(tried)
        session.save(progress, replay(session.level, "N"))
        assert Campaign(progress).next_level() == following


def test_a_trail_goes_back_for_skipped_levels_and_then_gives_way_to_the_choice(campaign, progress):
    skipped, *others = campaign.trails[0].paths
    for path in others:
        win(campaign.session(path), progress)
    assert campaign.next_level() == skipped
    win(campaign.session(skipped), progress)
    assert campaign.next_level() is None


OLD_PATHS = {
    "11-easy-walks/12-lights-out.maze": "Lantern",
    "10-more-beacons/03-latchkey.maze": "Beacon",
    "4-deep-doors/02-candelabra.maze": "Doors",
}
"""Where version 0.3.0 had some levels, and the trail that each is on now."""


@pytest.mark.parametrize(("old", "trail"), OLD_PATHS.items())
def test_a_win_stored_under_an_old_path_keeps_its_stars_and_its_trail(
    campaign, progress, old, trail
):
    path = named(campaign, old)
    win(replace(from_file(path, {}), origin=f"/gone/levels/{old}"), progress)
    following = campaign.next_level()
    assert following == campaign.paths[campaign.paths.index(path) + 1]
    assert campaign.trail_of(following).name == trail and campaign.stars(path) > 0


@pytest.mark.parametrize("still_installed", [False, True])
@pytest.mark.parametrize(("old", "trail"), OLD_PATHS.items())
def test_a_game_saved_under_an_old_path_goes_on_in_its_trail(
    campaign, progress, old, trail, still_installed
):
    path = named(campaign, old)
    old_file = write(path.read_text(encoding="utf-8"), f"old/{old}")
    before = from_file(old_file, {})
    begun = judge(before.level).proof[:3]
    before.save(progress, replay(before.level, begun))
    if not still_installed:
        old_file.unlink()
    session = resumed(progress.unfinished()[0], campaign)
    assert (session.actions, session.remark, session.place.split()[0]) == (begun, "", trail)
    assert session.next().path == campaign.paths[campaign.paths.index(path) + 1]
    assert campaign.trail_of(campaign.next_level()).name == trail


def test_another_level_of_the_same_name_does_not_join_a_trail(campaign, progress):
    own = from_file(write("S..E", campaign.paths[0].name), {})
    own.save(progress, replay(own.level, "E"))
    assert resumed(progress.unfinished()[0], campaign).next is None


def test_the_latest_packs_are_remembered_while_their_folders_last(progress):
    files = [write("S.E", f"pack-{number}/1.maze").resolve() for number in range(7)]
    for file in [*files, files[3]]:
        win(Campaign(progress, file.parent).session(file), progress)
    files[5].unlink()
    files[5].parent.rmdir()
    assert recent_packs(progress) == [files[number].parent for number in (3, 6, 4, 2)]
    for nonsense in (7, [7, "\0"], {"a": 1}):
        progress.set("packs", nonsense)
        assert recent_packs(progress) == []
