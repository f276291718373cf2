"""Ordinary play, mode by mode: the wait for a level with its verdict, and for each key."""

from datetime import date, timedelta
from functools import partial
from statistics import median

from bench.doors import cpu_time, key
from bench.measure import best_time, ms

from mazegame import Game, judge, load
from mazegame.gameplay import descent
from mazegame.gameplay.attempt import Attempt
from mazegame.gameplay.chapters import built_in, maze_files
from mazegame.gameplay.daily import daily_session
from mazegame.gameplay.descent_map import best_plan, vaults_of
from mazegame.rules.endless import EndlessCode

SEEDS = [str(seed) for seed in range(28)]
DAYS = [date(2027, 3, 1) + timedelta(days) for days in range(28)]


def daily(day, rule):
    return daily_session(day, rule).level


def floor_of(seed, floor, stair):
    run = descent.new_descent(seed)._replace(floor=floor, presses=3, log=[[3, 1, 1]] * (floor - 1))
    return descent.descent_session(descent.taking(run, stair)).level


def floors(stair):
    return [partial(floor_of, seed, floor, stair) for seed in SEEDS[:3] for floor in range(2, 11)]


def modes():
    yield "campaign", [partial(load, path) for path in maze_files(built_in())]
    for rule in ("beacon", "doors"):
        yield f"daily {rule}", [partial(daily, day, rule) for day in DAYS]
    yield "doors-master", [EndlessCode("doors", "master", seed).level for seed in SEEDS]
    yield "descent, dark stair", floors(descent.DARK)
    yield "descent, vault", floors(descent.VAULT)


def opened(make):
    level = make()
    return Attempt(Game(level, judge(level)))


def first_landing(seed):
    return best_plan(vaults_of(seed))


def run():
    landings = [cpu_time(first_landing, seed) for seed in SEEDS]
    print(f"a descent's map and verdict: median{ms(median(landings))}, slowest{ms(max(landings))}")
    print(f"{'':20} levels{'median wait':>13}{'slowest':>13}{'median key':>13}{'slowest':>13}")
    for name, makers in modes():
        waits, keys = [], []
        for make in makers:
            seconds, attempt = best_time(partial(opened, make), budget=0, least=1)
            waits.append(seconds)
            keys += [cpu_time(key, attempt, action) for action in attempt.game.verdict.proof]
        times = median(waits), max(waits), median(keys), max(keys)
        print(f"{name:20}{len(waits):7}{''.join(map(ms, times))}", flush=True)
