import random
from itertools import pairwise
from pathlib import Path

import pytest
from support.marks import assert_names_what_it_draws
from support.mazes import reviewed, write

from mazegame import judge, load
from mazegame.gameplay.chapters import built_in, chapters, maze_files
from mazegame.gameplay.storage.progress import key_of
from mazegame.rules import replay, weaknesses
from mazegame.rules.beacon.careful import unfair_forks
from mazegame.rules.beacon.survey import Survey

CHAPTERS = {name: [load(path) for path in paths] for name, paths in chapters(built_in())}
LEVELS = [level for levels in CHAPTERS.values() for level in levels]
FIRST_BEACONS, WAYS_ROUND = CHAPTERS["First beacons"], CHAPTERS["Ways round"]
BEACONS = [*FIRST_BEACONS, *WAYS_ROUND, *CHAPTERS["Distant lights"]]
BEACON_TUTORIALS, REJOINING_LESSONS = FIRST_BEACONS[:4], WAYS_ROUND[:2]
BEACON_PUZZLES = [it for it in BEACONS if it not in BEACON_TUTORIALS + REJOINING_LESSONS]
TOO_SIMPLE = [*FIRST_BEACONS[:2], *CHAPTERS["First doors"][:8]]
"""The first lessons of a rule leave out what `check` asks of a puzzle."""


def each(levels):
    return pytest.mark.parametrize("level", levels, ids=lambda level: level.title)


def reasoned_decisions(level):
    """Reasoned forks side by side, as in a room, are one decision."""
    tiles = [tile for tile, kind in judge(level).forks if kind in ("reasoned", "trap")]
    return len(tiles) - sum(b in level.grid.ways(a).values() for a, b in pairwise(tiles))


def careful_games(game):
    """Every game that takes any sure step, and presses only where there is none."""
    guide, survey = game.verdict.guide, Survey(game.level, game.verdict.guide)
    for tile in game.tiles[1:]:
        survey.advance(tile)
    while not game.over:
        ways = [way for way, step in survey.onward().items() if survey.certainty(step)]
        for way in ways[1:]:
            yield from careful_games(replay(game.level, "".join(game.actions) + way))
        way = ways[0] if ways else guide.needle(survey.here)
        if not ways:
            game.act("C")
        game.act(way)
        survey.advance(game.tile)
    yield game


def rejoining_forks(level):
    """The review's remarks on the forks of the proof where a way only rejoins."""
    remarks = reviewed(replay(level, judge(level).proof))
    return [remark for remark in remarks if remark.highlights.get("shaded")]


def test_the_chapters():
    rules = {
        trail.name: {load(path).rule for path in maze_files(trail)}
        for trail in built_in().glob("[0-9]*")
    }
    assert rules == {"1-lantern": {"fork", "step"}, "2-beacon": {"beacon"}, "3-doors": {"doors"}}
    assert len(CHAPTERS["First steps"]) == 3
    assert {level.rule for level in BEACONS} == {"beacon"}
    assert len({level.title for level in LEVELS}) == len(LEVELS)


def test_every_released_level_keeps_its_stars():
    """The file has the start of each progress key of version 0.2.0, and the level's title."""
    released = Path(__file__).with_name("released_levels.txt").read_text().splitlines()
    keys = {key_of(level)[:16] for level in LEVELS}
    assert len(released) == 84
    assert [line for line in released if line[:16] not in keys] == []


@each(LEVELS)
def test_each_level_is_fair_and_tight(level):
    verdict = judge(level)
    assert verdict.winnable
    assert verdict.par < level.steps <= max(1.6 * verdict.par, verdict.par + 8)
    assert 0 < len(level.note) <= 78
    assert level in TOO_SIMPLE or not weaknesses(level, verdict)


def test_the_beacon_tutorials_teach_one_thing_at_a_time():
    kinds = [[kind for _, kind in judge(level).forks] for level in BEACON_TUTORIALS]
    assert set(kinds[0]) == {"plain"}
    assert kinds[1:] == [["plain", "pressed"], ["reasoned", "pressed"], ["reasoned", "pressed"]]
    assert [level.compass for level in BEACON_TUTORIALS] == [0, 1, 1, 1]


@each(BEACON_TUTORIALS + REJOINING_LESSONS)
def test_a_run_stops_at_each_fork_of_a_tutorial(level):
    game, forks = replay(level, ""), dict(judge(level).forks)
    for action in judge(level).proof:
        came_from = game.tile
        game.act(action)
        if action != "C" and game.tile in forks:
            ways = [way for way, to in level.grid.ways(game.tile).items() if to != came_from]
            assert game.referee.way_on(ways) is None


@each(BEACON_PUZZLES)
def test_each_beacon_puzzle_is_good(level):
    verdict = judge(level)
    assert verdict.good
    assert 8 <= level.steps - verdict.par <= 16
    assert 0 < len(level.hint) <= 170


@each(REJOINING_LESSONS + BEACON_PUZZLES)
def test_a_trap_comes_while_there_is_still_a_press_to_waste(level):
    kinds = [kind for _, kind in judge(level).forks]
    assert "pressed" in kinds[kinds.index("trap") :]


@each(BEACONS)
def test_the_proof_and_every_other_careful_walk_earn_three_stars(level):
    assert replay(level, judge(level).proof).stars == 3
    assert {game.stars for game in careful_games(replay(level, ""))} == {3}


@each(BEACONS)
def test_no_press_is_owed_to_an_unseen_post(level):
    verdict = judge(level)
    assert not unfair_forks(level, verdict.guide, verdict.proof)


@each(BEACONS)
def test_no_fork_is_decided_by_the_step_limit(level):
    remarks = reviewed(replay(level, judge(level).proof))
    assert all("double-line" in it.highlights for it in remarks if it.title == "Good press")


@each(BEACONS)
def test_every_hint_and_review_names_exactly_the_marks_that_it_draws(level):
    careful, careless = replay(level, ""), replay(level, "")
    remarks = []
    for action in careful.verdict.proof:
        remarks += careful.referee.hints()
        careful.act(action)
    rng = random.Random(level.title)
    while not careless.over:
        way = careless.verdict.guide.needle(careless.tile)
        careless.act(rng.choice([way] * 12 + list("NESWC")))
    for remark in [*remarks, *reviewed(careful), *reviewed(careless)]:
        if remark.text != level.hint:
            assert_names_what_it_draws(remark, level.grid)


@each(FIRST_BEACONS + WAYS_ROUND)
def test_a_route_without_its_presses_is_one_guess_for_each(level):
    verdict = judge(level)
    assert replay(level, verdict.route).guesses == verdict.needed


@each(FIRST_BEACONS + WAYS_ROUND)
def test_the_first_two_beacon_chapters_fit_the_smallest_screen(level):
    assert level.grid.cols <= 27 and level.grid.rows <= 21


def test_the_rejoining_way_is_taught_before_it_is_met_and_then_in_every_level():
    assert not any(map(rejoining_forks, FIRST_BEACONS))
    assert all(map(rejoining_forks, BEACONS[len(FIRST_BEACONS) :]))
    (ahead,), (behind,) = map(rejoining_forks, REJOINING_LESSONS)
    assert "earlier" not in ahead.highlights and behind.highlights["earlier"]
    practice = WAYS_ROUND[:4]
    rejoining = sum(len(rejoining_forks(level)) for level in practice)
    assert 2 * rejoining > sum(judge(level).tally.reasoned for level in practice)


def test_each_beacon_chapter_takes_more_working_out_and_the_last_level_takes_the_most():
    decisions = list(map(reasoned_decisions, BEACONS))
    assert sum(decisions[:11]) < sum(decisions[11:22]) < sum(decisions[22:])
    assert decisions[-1] > max(decisions[:-1])


def test_files_are_found_in_natural_order():
    for name in ("b/10.maze", "b/2.MAZE", "a.maze", ".hidden/1.maze", "notes.txt"):
        folder = write("S.E", f"mine/{name}").parents[name.count("/")]
    assert [path.name for path in maze_files(folder)] == ["a.maze", "2.MAZE", "10.maze"]
