"""The beacon verdict against the plain definition, and the rule and the light at their worst."""

import random
import time
from dataclasses import replace
from functools import partial
from statistics import median

import numpy
from bench.measure import best_time, maze, ms
from support.beacon_reference import careful

from mazegame import from_grid, judge
from mazegame.core.game import Game
from mazegame.rules import RULES, generate

SIDE = 223
"""The largest square that the rule allows."""


def corner_to_corner(walls, light, rule="beacon"):
    rows, cols = walls.shape
    level = from_grid(walls, start=(1, 1), exit=(rows - 2, cols - 2), rule="fork")
    return replace(level, rule=rule, light=light)


def pillars(side, gap):
    walls = numpy.zeros((side, side), int)
    walls[2::gap, 2::gap] = 1
    return walls


def switchback(lane, teeth=False):
    """One route that winds through every row, with a branch at every other tile if it has teeth."""
    walls = numpy.zeros((SIDE, SIDE), int)
    for number, row in enumerate(range(lane, SIDE - 3, lane + 1)):
        if teeth:
            walls[row - lane + 1 : row, 2:-1:2] = 1
        walls[row] = 1
        walls[row, 0 if number % 2 else -1] = 0
    return walls


def worst_levels():
    for name, walls, lights in (
        ("perfect", maze("perfect", SIDE), (1, 5, None)),
        ("looped", maze("looped", SIDE), (5, 999)),
        ("open", maze("open", SIDE), (1, 5, 999, None)),
        ("pillars", pillars(SIDE, 8), (5, 999)),
        ("two lanes", switchback(2), (1, 999)),
        ("comb", switchback(4, teeth=True), (1, 5)),
    ):
        for light in lights:
            yield f"{name}, light {light or 'all'}", corner_to_corner(walls, light)


def wandering(level, steps):
    """A walk that keeps its heading for a while, and is no good at finding the way."""
    rng, tile, way, actions = random.Random(0), level.start_tile, "", ""
    for _ in range(steps):
        ways = level.grid.ways(tile)
        way = way if way in ways and rng.random() < 0.95 else rng.choice(list(ways))
        tile, actions = ways[way], actions + way
    return actions


def key_times(level, verdict, actions):
    """Each action with its guess check and its look round."""
    game, times = Game(level, verdict), []
    for action in actions:
        began = time.thread_time()
        game.act(action)
        game.referee.hopeless(), game.sight
        times.append(time.thread_time() - began)
    return times


def resumed(level, verdict, actions):
    game = Game(level, verdict, actions)
    return game, game.sight


def against_the_definition():
    level = corner_to_corner(maze("looped", 201), 5)
    ours, verdict = best_time(partial(judge, level))
    theirs, (proof, _) = best_time(partial(careful, level), least=1)
    assert verdict.proof == proof
    print(f"201x201 verdict{ms(ours)}  plain definition{ms(theirs)}{theirs / ours:8.0f}x")


def at_the_limit():
    print(f"{'':22}  steps forks{'verdict':>13}{'slowest key':>13}{'resume':>13}{'review':>13}")
    for name, level in worst_levels():
        judging, verdict = best_time(partial(judge, level), least=1)
        keys = key_times(level, verdict, verdict.proof)
        keys += key_times(level, replace(verdict, steps=verdict.par), wandering(level, 1000))
        resuming, (game, _) = best_time(partial(resumed, level, verdict, verdict.proof), least=1)
        reviewing, _ = best_time(game.referee.review, least=1)
        times = "".join(map(ms, (judging, max(keys), resuming, reviewing)))
        print(f"{name:22}{verdict.par:7}{len(verdict.forks):6}{times}", flush=True)


def along_a_strip():
    for length in (1000, 10_000):
        walls = numpy.zeros((5, length), int)
        walls[1::2, 1::2] = 1
        walls[1, 1] = walls[-2, -2] = 0
        judging, _ = best_time(partial(judge, corner_to_corner(walls, 1)), least=1)
        print(f"pillars on 5x{length}, light 1: verdict{ms(judging)}")


def large_light():
    for gap in (4, 8, 14):
        huge, small = (corner_to_corner(pillars(side, gap), 999, "fork") for side in (2001, 201))
        huge, small = replace(huge, start=(1001, 1001)), replace(small, start=(101, 101))
        key = max(key_times(huge, judge(huge), wandering(huge, 100))[1:])
        resuming, _ = best_time(partial(resumed, small, judge(small), wandering(small, 1000)))
        print(
            f"light 999, pillars {gap:2} apart: slowest key on 2001x2001{ms(key)}, "
            f"resuming 1,000 steps on 201x201{ms(resuming)}"
        )


def endless():
    for name, recipe in RULES["beacon"].endless.items():
        recipes = (recipe._replace(seed=str(seed)) for seed in range(20))
        times = [best_time(partial(generate, each), budget=0, least=1)[0] for each in recipes]
        print(f"generate {name:8} median{ms(median(times))}, slowest of 20{ms(max(times))}")


def run():
    against_the_definition()
    at_the_limit()
    along_a_strip()
    large_light()
    endless()
