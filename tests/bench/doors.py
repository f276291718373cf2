"""The doors verdict against the plain recurrence, and all that is built on it at its slowest."""

import random
import time
from dataclasses import replace
from functools import partial

from bench.measure import best_time, ms
from support.reference import doors_cost

from mazegame import Game, judge
from mazegame.board.looks import Look
from mazegame.core.kinds import Kind
from mazegame.core.level import Level, specials_of
from mazegame.gameplay.attempt import Attempt
from mazegame.rules import generate, rule_of, weaknesses
from mazegame.rules.generation.carving import CARVERS, carve
from mazegame.rules.generation.recipe import Recipe
from mazegame.rules.generation.rng import Rng
from mazegame.ui.panels import panel_for
from mazegame.ui.panels.gauges import Room


def ten_doors(algorithm, rows, cols, loops, presses):
    maze = carve(rows, cols, algorithm, loops, 0, Rng(algorithm))
    grid = maze.grid()
    start, *doors = map(grid.position, random.Random(algorithm).sample(maze.cells, 11))
    return Level(grid, start, specials=specials_of(Kind.DOOR, doors), rule="doors", compass=presses)


def with_spares(level):
    grid = level.grid
    free = sorted(set(map(grid.position, grid.open_tiles())) - {level.start, *level.doors})
    spares = random.Random(0).sample(free, 3)
    return replace(level, specials=specials_of(Kind.SPARE, spares, level.specials))


def plain_par(level):
    return doors_cost(level)(frozenset(level.doors), level.compass, level.start)


def cpu_time(work, *arguments):
    """Return the time of a single call, since a second would find its answers cached."""
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def key(attempt, action):
    attempt.act(action)
    panel = panel_for(attempt)
    return panel.scene(), panel.lines(Room(Look("dark"), 24, 20)), attempt.hopeless


def in_play(label, level):
    verdict = judge(level)
    verdict.think_ahead()
    attempt, keys, hints = Attempt(Game(level, verdict)), [], []
    for number, action in enumerate(verdict.proof):
        if number % 10 == 0:
            hints.append(cpu_time(attempt.game.referee.hints))
        keys.append(cpu_time(key, attempt, action))
    times = {
        "median key": sorted(keys)[len(keys) // 2],
        "slowest key": max(keys),
        "slowest hint": max(hints),
        "review": cpu_time(attempt.game.referee.review),
        "explain": cpu_time(rule_of(level).explain, level, judge(level)),
        "cure": cpu_time(weaknesses, loose := replace(level, steps=10**6), judge(loose)),
    }
    print(f"{label:<14}", "  ".join(f"{name} {1e3 * cpu:.1f} ms" for name, cpu in times.items()))


def generating(label, recipe, seeds):
    times = sorted(cpu_time(generate, recipe._replace(seed=str(seed))) for seed in range(seeds))
    print(f"{label:<14} median{ms(times[seeds // 2])}, slowest of {seeds}{ms(times[-1])}")


def run():
    verdicts()
    in_play("27x21", level := ten_doors("kruskal", 21, 27, 0.15, 3))
    for label, loops in {"perfect": 0, "looped": 0.15, "lattice": 1}.items():
        in_play(f"71x69 {label}", ten_doors("backtracker", 69, 71, loops, 3))
    in_play("27x21, spares", with_spares(level))
    in_play("39x37, spares", with_spares(ten_doors("backtracker", 37, 39, 1, 3)))
    generating("master", rule_of(level).endless["master"], 200)
    generating("expert", rule_of(level).endless["expert"], 200)
    for presses in (5, 8):
        generating(f"{presses} presses", Recipe("", "doors", doors=10, compass=presses), 5)


def verdicts():
    levels = {algorithm: ten_doors(algorithm, 21, 27, 0.15, 3) for algorithm in CARVERS}
    levels["kruskal, 3 spares"] = with_spares(levels["kruskal"])  # The recurrence takes minutes.
    for name, level in levels.items():
        ours, verdict = best_time(partial(judge, level))
        theirs, par = best_time(partial(plain_par, level), least=1)
        assert verdict.par == par
        print(f"27x21 {name:<22}{ms(ours)}  plain recurrence{ms(theirs)}{theirs / ours:8.0f}x")
