"""Whole processes: time and peak memory."""

import json
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.doors import ten_doors
from bench.measure import best_time, corners, maze, ms
from bench.screens import ONE_WIDGET, first_frame
from PIL import Image
from support.terminal import MAZEGAME

from mazegame import from_grid
from mazegame.formats.levelfile.writing import to_text
from mazegame.gameplay.chapters import built_in

_SOLVE = """
path = pyastar2d.astar_path(numpy.where(walls, numpy.float32("inf"), numpy.float32(1)), start, end)
print(len(path) - 1)
"""
TEXT_PEER = """import sys, numpy, pyastar2d
data = open(sys.argv[1], "rb").read()
width = data.index(b"\\n") + 1
walls = numpy.frombuffer(data, "u1").reshape(-1, width)[:, :-1] == ord("#")
start, end = divmod(data.index(b"S"), width), divmod(data.index(b"E"), width)"""
IMAGE_PEER = """import sys, numpy, pyastar2d, PIL.Image
walls = numpy.asarray(PIL.Image.open(sys.argv[1]).convert("L")) < 128
start, end = (0, int(walls[0].argmin())), (len(walls) - 1, int(walls[-1].argmin()))"""
# A child's peak counts its parent's size at the fork, so a small process does the forking.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit)"""


def timed(*command):
    return best_time(partial(subprocess.check_output, command), budget=1.5, clock=time.perf_counter)


def peak_bytes(*command):
    return int(subprocess.check_output([sys.executable, "-c", PEAK, *command]))


def run():
    check = [*MAZEGAME, "check", "--json"]
    Path("tiny.maze").write_text("S.E")
    empty = peak_bytes(*check, "tiny.maze")
    for kind in ("perfect", "looped"):
        walls = maze(kind, 2001).copy()
        walls[0, 1] = walls[-1, -2] = 0
        start, end = corners(walls)
        Path("big.maze").write_text(
            "\n".join([*from_grid(walls, start=start, exit=end).rows(), ""])
        )
        Image.fromarray(walls == 0).save("big.png")
        for name, peer in (("big.maze", TEXT_PEER), ("big.png", IMAGE_PEER)):
            ours, answer = timed(*check, name)
            theirs, par = timed(sys.executable, "-c", peer + _SOLVE, name)
            assert json.loads(answer)[0]["par"] == int(par)
            memory = (peak_bytes(*check, name) - empty) / walls.size
            print(
                f"check {kind:<8}{name:<9}{ms(ours)}  script{ms(theirs)}"
                f"{ours / theirs:6.2f}x its time{memory:6.1f} bytes a tile"
            )
    ours, _ = timed(*MAZEGAME, "check", str(built_in()))
    theirs = min(first_frame(ONE_WIDGET, "ready") for _ in range(7))
    print(
        f"check levels/{ms(ours)}  one-widget first frame{ms(theirs)}{ours / theirs:6.2f}x its time"
    )
    for label, loops in (("perfect", 0), ("looped", 0.15), ("pillared", 1)):
        level = ten_doors("backtracker", 69, 71, loops, 7)
        Path("doors.maze").write_text(to_text(replace(level, steps=10**6)))
        seconds, memory = timed(*check, "doors.maze")[0], peak_bytes(*check, "doors.maze")
        print(f"check 71x69 {label:<9} 10 doors, 7 presses{ms(seconds)}{memory / 2**20:6.0f} MiB")
