"""First frame and key to frame over a real pty, beside a one-widget Textual app."""

import os
import random
import sys
import time
from dataclasses import replace
from statistics import median

from bench.beacon import corner_to_corner, pillars
from bench.doors import ten_doors
from bench.measure import maze, ms
from support.mazes import write
from support.terminal import KEYS, MAZEGAME, Terminal

from mazegame import from_grid, judge, load
from mazegame.formats.levelfile.writing import to_text
from mazegame.gameplay.chapters import built_in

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
VERDICT = "You can win"


def first_frame(command, words):
    with Terminal(command=command) as terminal:
        terminal.until(lambda: words.encode() in terminal.output)
        return time.perf_counter() - terminal.began


def key_costs(command, words, keys, size):
    """Return the seconds from each key to the last byte of its frame, and the bytes sent."""
    costs, rng = [], random.Random(0)
    with Terminal(command=command, size=size) as terminal:
        terminal.see(words)
        terminal.drain(0.5)
        for key in keys:
            began, sent = time.perf_counter(), len(terminal.output)
            terminal.send(key)
            if terminal.read(1):
                ended = time.perf_counter()
                while terminal.read(0.002):
                    ended = time.perf_counter()
                costs.append((ended - began, len(terminal.output) - sent))
            terminal.drain(rng.uniform(0.03, 0.06))
    return costs


def maze_file(side, rule, light=5):
    level = from_grid(maze("perfect", side), start=(side // 2 | 1,) * 2, exit=(1, 1), rule=rule)
    return write(to_text(replace(level, light=light)), f"{side}.maze")


def files():
    """Return the level files to time, by name."""
    found = {
        name: next(built_in().rglob(f"*-{name}.maze"))
        for name in ("first-light", "oxbow", "mirage")
    }
    bright = replace(corner_to_corner(pillars(2001, 4), 999, "fork"), start=(1001, 1001))
    return found | {
        "27x21, 10 doors": write(to_text(ten_doors("kruskal", 21, 27, 0.15, 3)), "doors.maze"),
        "71x69, 10 doors": write(to_text(ten_doors("backtracker", 69, 71, 0.15, 3)), "most.maze"),
        "223x223 beacon": maze_file(223, rule="beacon"),
        "501x501 all lit": maze_file(501, rule="fork", light=None),
        "2001x2001": maze_file(2001, rule="fork"),
        "2001x2001, light 999": write(to_text(bright), "bright.maze"),
    }


def first_frames():
    os.environ["MAZEGAME_HOME"] = "first-frames"
    starts = {
        "one widget": (ONE_WIDGET, "ready"),
        "menu": (MAZEGAME, "Endless"),
        "a descent": ([*MAZEGAME, "play", "descent-1"], "gems"),
    }
    starts |= {name: ([*MAZEGAME, "play", path], VERDICT) for name, path in files().items()}
    rounds = [{name: first_frame(*start) for name, start in starts.items()} for _ in range(11)]
    medians = {name: median(each[name] for each in rounds) for name in starts}
    for name, seconds in medians.items():
        print(f"start to verdict, {name:<22}{ms(seconds)}{seconds / medians['one widget']:7.2f}x")


def keys():
    levels, drawing = files(), [KEYS["S"], *[" ", " ", " ", KEYS["E"]] * 10]
    typists = {"one widget": (ONE_WIDGET, "ready", "x" * 40)}
    for name, path in levels.items():
        steps = [KEYS[action] for action in judge(load(path)).proof[:-1][:40]]
        typists[name] = [*MAZEGAME, "play", path], VERDICT, steps
    for name in "501x501 all lit", "27x21, 10 doors":
        typists[f"edit {name}"] = [*MAZEGAME, "edit", levels[name]], "Winnable", drawing
    typists["menu"] = MAZEGAME, "Endless", [KEYS["S"], KEYS["N"]] * 10
    os.environ["TEXTUAL_ANIMATIONS"] = "none"  # Or a needle's swing would count as its key's frame.
    for size in (80, 24), (200, 50):
        os.environ["MAZEGAME_HOME"] = f"keys-{size[0]}"
        peer = None
        for name, typist in typists.items():
            times, sizes = zip(*key_costs(*typist, size), strict=True)
            peer = peer or median(times)
            figures = f"{ms(median(times))}{median(times) / peer:6.1f}x"
            sent = f"{median(sizes) / 1e3:6.1f} KB, at most {max(sizes) / 1e3:.1f}"
            print("key at {}x{}, {:<22}{}{}".format(*size, name, figures, sent), flush=True)


def run():
    first_frames()
    keys()
