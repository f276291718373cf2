"""First frame and key to frame over a real pty, beside a one-widget Textual app."""

import os
import random
import sys
import time
from dataclasses import replace
from functools import partial
from statistics import median

from bench.beacon import corner_to_corner, pillars
from bench.doors import ten_doors
from bench.measure import best_time, maze, ms
from support.mazes import write
from support.terminal import KEYS, MAZEGAME, Terminal

from mazegame import from_grid, judge, load
from mazegame.formats.levelfile.writing import to_text
from mazegame.gameplay.session import endless
from mazegame.rules.endless import EndlessCode

ONE_WIDGET = [
    sys.executable,
    "-c",
    """
from textual.app import App
from textual.widgets import Static
class One(App):
    keys = 0
    def compose(self):
        self.label = Static("ready")
        yield self.label
    def on_key(self):
        self.keys += 1
        self.label.update(f"ready {self.keys}", layout=False)
One().run()
""",
]
ROUNDS = 3


def first_frame(command, words):
    with Terminal(command=command) as terminal:
        terminal.until(lambda: words.encode() in terminal.output)
        return time.perf_counter() - terminal.began


def key_times(command, words, keys):
    """Seconds from each key to the last byte of the frame that it causes."""
    times, rng = [], random.Random(0)
    with Terminal(command=command) as terminal:
        terminal.see(words)
        terminal.drain(0.5)
        for key in keys:
            began = time.perf_counter()
            terminal.send(key)
            if terminal.read(1):
                ended = time.perf_counter()
                while terminal.read(0.002):
                    ended = time.perf_counter()
                times.append(ended - began)
            terminal.drain(rng.uniform(0.04, 0.12))
    return times


def walk(side, rule="fork"):
    level = from_grid(maze("perfect", side), start=(side // 2 | 1,) * 2, exit=(1, 1), rule=rule)
    route = judge(level).route[:-1][:40]
    return write(to_text(level), f"{side}.maze"), [KEYS[move] for move in route]


def run():
    small, large, medium = walk(21), walk(2001), walk(501)
    doors = write(to_text(ten_doors("kruskal", 21, 27, 0.15, 3)), "doors.maze")
    most_doors = write(to_text(ten_doors("backtracker", 69, 71, 0.15, 3)), "most-doors.maze")
    beacon = walk(223, rule="beacon")
    bright = corner_to_corner(pillars(2001, 4), 999, "fork")
    bright = write(to_text(replace(bright, start=(1001, 1001))), "bright.maze")
    starts = {
        "one widget": (ONE_WIDGET, "ready"),
        "menu": (MAZEGAME, "Endless"),
        "play 21x21": ([*MAZEGAME, "play", small[0]], "@"),
        "  its verdict, 21x21": ([*MAZEGAME, "play", small[0]], "Winnable"),
        "play 10 doors": ([*MAZEGAME, "play", doors], "@"),
        "a descent's map": ([*MAZEGAME, "play", "descent-1"], "gems"),
        "play 2001x2001": ([*MAZEGAME, "play", large[0]], "@"),
        "play 71x69 doors": ([*MAZEGAME, "play", most_doors], "@"),
        "  its verdict": ([*MAZEGAME, "play", most_doors], "Winnable"),
        "play 223x223 beacon": ([*MAZEGAME, "play", beacon[0]], "@"),
        "  the beacon verdict": ([*MAZEGAME, "play", beacon[0]], "Winnable"),
    }
    rounds = [{name: first_frame(*start) for name, start in starts.items()} for _ in range(11)]
    report("first frame", {name: median(each[name] for each in rounds) for name in starts})

    codes = (EndlessCode("doors", "normal", str(seed)) for seed in range(100))
    times = [best_time(partial(endless, code), budget=0.01, least=1)[0] for code in codes]
    print(f"new endless doors level: median{ms(median(times))}, slowest of 100{ms(max(times))}")

    drawing = [KEYS["S"], *[" ", " ", " ", KEYS["E"]] * 10]
    typists = {
        "one widget": (ONE_WIDGET, "ready", "x" * 40),
        "play 21x21": ([*MAZEGAME, "play", small[0]], "@", small[1]),
        "play 501x501": ([*MAZEGAME, "play", medium[0]], "Winnable", medium[1]),
        "play 2001x2001": ([*MAZEGAME, "play", large[0]], "Winnable", large[1]),
        "play 10 doors": ([*MAZEGAME, "play", doors], "@", doors_walk(doors)),
        "play 223x223 beacon": ([*MAZEGAME, "play", beacon[0]], "Winnable", beacon[1]),
        "play light 999": ([*MAZEGAME, "play", bright], "Winnable", [KEYS["E"]] * 40),
        "edit 501x501": ([*MAZEGAME, "edit", medium[0]], "Winnable", drawing),
        "edit 10 doors": ([*MAZEGAME, "edit", doors], "Winnable", drawing),
    }
    times = {name: [] for name in typists}
    os.environ["TEXTUAL_ANIMATIONS"] = "none"  # Or a needle's swing would count as its key's frame.
    for number in range(ROUNDS):
        os.environ["MAZEGAME_HOME"] = f"round-{number}"  # No draft from the round before.
        for name, typist in typists.items():
            times[name] += key_times(*typist)
    report("key to frame", {name: median(each) for name, each in times.items()})


def doors_walk(path):
    return [KEYS[action] for action in judge(load(path)).proof[:-1]]


def report(what, medians):
    for name, seconds in medians.items():
        print(f"{what}, {name:<22}{ms(seconds)}{seconds / medians['one widget']:7.2f}x", flush=True)
