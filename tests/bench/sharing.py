"""Codes, pictures, explanations and booklets: at the usual size, ten times that, and far beyond."""

import subprocess
import time
from functools import partial
from itertools import count

from bench.measure import best_time, corners, maze, ms
from bench.screens import first_frame
from support.terminal import MAZEGAME

from mazegame import from_grid, judge, load, play, save
from mazegame.formats.levelfile.code import to_code
from mazegame.rules import rule_of

SIDES = 23, 73, 2001


def by_a_bot(level, actions):
    left = iter(actions)
    return play(level, lambda view: next(left))


def jobs(side):
    walls = maze("looped", side)
    start, end = corners(walls)
    level = from_grid(walls, start=start, exit=end, rule="fork")
    verdict, code = judge(level), to_code(level)
    yield "make a code", partial(to_code, level)
    yield "open a code", partial(load, code)
    for kind in ("png", "svg", "pdf"):
        yield f"save {kind}", partial(save, level, f"picture.{kind}")
    yield "explain", partial(rule_of(level).explain, level, verdict)
    yield "a bot's game", partial(by_a_bot, level, verdict.proof)


def run():
    print(f"{'':14}" + "".join(f"{f'{side}x{side}':>13}" for side in SIDES))
    for row in zip(*map(jobs, SIDES), strict=True):
        print(
            f"{row[0][0]:<14}" + "".join(ms(best_time(job, 0.2)[0]) for _, job in row), flush=True
        )
    start, names = min(first_frame(MAZEGAME, "Endless") for _ in range(5)), count()

    def generate(output, *options):
        command = [*MAZEGAME, "generate", "-o", output.format(next(names)), *options]
        subprocess.run(command, capture_output=True, check=True)

    for label, options in {
        "200 mazes in a folder": ("pack-{}", "--count", "200"),
        "a booklet of 20, with keys": ("book-{}.pdf", "--count", "20", "--solution"),
        "a booklet of 200, with keys": ("book-{}.pdf", "--count", "200", "--solution"),
    }.items():
        ours, _ = best_time(partial(generate, *options), clock=time.perf_counter)
        print(f"{label:<28}{ms(ours)}{ours / start:6.1f} starts of the app")
