import gc
import random
from dataclasses import replace
from types import FunctionType, ModuleType

import pytest
from support.mazes import FIRST_LIGHT, THREE_DOORS, level_of, random_level

import mazegame
from mazegame import Game, Level, Verdict, judge
from mazegame.core.grid import Grid
from mazegame.rules import RULES


@pytest.mark.parametrize("rule", RULES)
def test_a_bot_plays_the_same_game_as_a_replay(rule):
    level = mazegame.generate(rule=rule, seed=1)
    proof = judge(level).proof
    actions = iter(proof)
    game = mazegame.play(level, lambda view: next(actions))
    assert (game.won, "".join(game.actions)) == (True, proof)


@pytest.mark.parametrize("rule", RULES)
def test_a_view_is_what_the_player_has_seen(rule):
    levels = [mazegame.generate(rule=rule, seed=2)]
    if rule == "fork":
        lights = [0, 1, 2, 9, None] * 4
        levels += [replace(random_level(n), light=light) for n, light in enumerate(lights)]
    for level in levels:
        twin, rng, grid = mazegame.replay(level, ""), random.Random(0), level.grid

        def bot(view, twin=twin, rng=rng, grid=grid):
            seen = {grid.position(tile) for tile, state in enumerate(twin.sight.state) if state}
            assert (set(view.seen), len(view.seen)) == (seen, len(seen))
            assert all((view.seen[at] == "#") == grid.walls[grid.tile(at)] for at in seen)
            assert set(view.exits) == seen & set(twin.level.exits)
            assert (view.position, view.arrows, view.doors) == (
                twin.position, twin.arrows, twin.doors
            )  # fmt: skip
            twin.act(action := rng.choice("NESWNESWC"))
            return action

        assert mazegame.play(level, bot, patience=0).over


def test_nothing_in_a_view_leads_to_the_level():
    views = []
    mazegame.play(
        level_of("light: 1\n" + FIRST_LIGHT), lambda v: views.append(v) or "C", patience=0
    )
    found, todo = {}, views[-1:]
    while todo:
        thing = todo.pop()
        if id(thing) not in found and not isinstance(thing, type | FunctionType | ModuleType):
            found[id(thing)] = thing
            todo += gc.get_referents(thing)
    assert not any(isinstance(it, Game | Level | Grid | Verdict) for it in found.values())
    [symbols] = [it for it in found.values() if isinstance(it, bytes | bytearray)]
    assert (b"E" in symbols, len(symbols.replace(b"\0", b""))) == (False, 9)


def test_a_bump_in_the_dark_closes_a_way():
    told = []

    def bot(view):
        told.append((view.bumped, "".join(view.ways)))
        return next(iter(view.ways))

    assert mazegame.play(level_of("light: 0\nSE"), bot).won
    assert told == [(False, "NESW"), (True, "ESW")]


@pytest.mark.parametrize("text", ["S.E", "S.#E", THREE_DOORS])
@pytest.mark.parametrize("actions", ["C", "S", "EW"])
def test_a_bot_that_never_gets_out_is_stopped(text, actions):
    def bot(view):
        return actions[view.steps_taken % len(actions)]

    game = mazegame.play(level_of(text), bot, patience=50)
    assert (game.over, game.won) == (True, False)


def test_a_bot_that_gets_somewhere_is_never_stopped():
    assert mazegame.play(["S" + "." * 500 + "E"], lambda view: "E", patience=0).won


def test_a_wrong_answer_is_named():
    with pytest.raises(ValueError, match="None is not an action"):
        mazegame.play(["S.E"], lambda view: None)


def test_a_bot_sees_terrain_and_learns_what_a_milestone_tells():
    level, views = level_of("rule: doors\ncompass: 1\nsteps: 20\n?.~S=....?"), []
    actions = iter("WCEEEEEEE")
    mazegame.play(level, lambda view: views.append(view) or next(actions, "W"))
    assert (views[0].seen[0, 2], views[0].seen[0, 4]) == ("~", "=")
    assert (views[2].needle, views[2].presses_left) == (None, 1)
    assert [len(view.doors) for view in views[3:5]] == [2, 1]
