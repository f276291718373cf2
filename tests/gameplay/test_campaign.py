import hashlib
from collections import Counter
from itertools import pairwise

import pytest
from support.mazes import write

from mazegame import judge, load
from mazegame.gameplay.chapters import built_in, chapters, maze_files
from mazegame.rules import replay, weaknesses
from mazegame.rules.beacon.careful import unfair_forks
from mazegame.rules.beacon.survey import Survey
from mazegame.storage.progress import key_of

CHAPTERS = {name: [load(path) for path in paths] for name, paths in chapters(built_in())}
LEVELS = [level for levels in CHAPTERS.values() for level in levels]
BEACON_TUTORIALS, BEACON_PUZZLES = CHAPTERS["Beacon"][:4], CHAPTERS["Beacon"][4:]
TOO_SIMPLE = [*CHAPTERS["Beacon"][:2], *CHAPTERS["Doors"][:2]]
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


def test_the_chapters():
    assert list(CHAPTERS) == ["Lantern", "Beacon", "Doors", "Deep doors", "Easy walks"]
    assert len(CHAPTERS["Lantern"]) == 3
    rules = Counter(level.rule for level in LEVELS)
    assert rules["beacon"] == len(CHAPTERS["Beacon"]) >= 24
    assert rules["doors"] >= 24
    assert rules["fork"] + rules["step"] >= 16
    assert len({level.title for level in LEVELS}) == len(LEVELS)


def test_the_first_levels_keep_their_stars():
    """The digest is of the 43 progress keys at commit f19628d."""
    levels = [*CHAPTERS["Lantern"], *CHAPTERS["Doors"], *CHAPTERS["Easy walks"]]
    digest = hashlib.sha256("".join(sorted(map(key_of, levels))).encode()).hexdigest()
    assert digest == "2c7987e1ab54721f26480267a06e2d48a456efea7d1b72ce91e71f679a209005"


@each(LEVELS)
def test_each_level_is_fair_and_tight(level):
    verdict = judge(level)
    assert verdict.winnable
    assert verdict.par < level.steps <= 1.6 * verdict.par
    assert 0 < len(level.note) <= 78
    assert level in TOO_SIMPLE or not weaknesses(level, verdict)


def test_the_beacon_tutorials_teach_one_thing_at_a_time():
    kinds = [[kind for _, kind in judge(level).forks] for level in BEACON_TUTORIALS]
    assert set(kinds[0]) == {"plain"}
    assert kinds[1:] == [["plain", "pressed"], ["reasoned", "pressed"], ["reasoned", "pressed"]]
    assert [level.compass for level in BEACON_TUTORIALS] == [0, 1, 1, 1]


@each(BEACON_TUTORIALS)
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


@each(BEACON_PUZZLES)
def test_a_trap_comes_while_there_is_still_a_press_to_waste(level):
    kinds = [kind for _, kind in judge(level).forks]
    assert "pressed" in kinds[kinds.index("trap") :]


@each(CHAPTERS["Beacon"])
def test_the_proof_and_every_other_careful_walk_earn_three_stars(level):
    assert replay(level, judge(level).proof).stars == 3
    assert {game.stars for game in careful_games(replay(level, ""))} == {3}


@each(CHAPTERS["Beacon"])
def test_no_press_is_owed_to_an_unseen_post(level):
    verdict = judge(level)
    assert not unfair_forks(level, verdict.guide, verdict.proof)


def test_the_beacon_puzzles_grow_harder():
    decisions = [reasoned_decisions(level) for level in BEACON_PUZZLES]
    assert decisions == sorted(decisions)
    assert all(later - earlier <= 2 for earlier, later in pairwise(decisions))
    assert decisions[-4] >= 8
    assert all(judge(level).tally.traps >= 4 for level in BEACON_PUZZLES[-4:])


def test_files_are_found_in_natural_order():
    for name in ("b/10.maze", "b/2.MAZE", "a.maze", ".hidden/1.maze", "notes.txt"):
        folder = write("S.E", f"mine/{name}").parents[name.count("/")]
    assert [path.name for path in maze_files(folder)] == ["a.maze", "2.MAZE", "10.maze"]
