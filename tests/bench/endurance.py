"""The slow fault checks: random input, a held key, and kills at random moments."""

import os
import random
import time
from pathlib import Path

from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, THREE_DOORS, write
from support.monkey import ends_cleanly, monkey
from support.terminal import KEYS, Terminal, keys

from mazegame import load
from mazegame.storage.progress import Progress, key_of

ENTRANCES = [
    [],
    [],
    ["play", "doors.maze"],
    ["play", "lantern.maze"],
    ["edit", "doors.maze"],
    ["edit", "new.maze"],
    ["solve", "lantern.maze", "--watch"],
]


def random_input(events):
    seed, sent, runs = random.randrange(10**6), 0, 0
    rng = random.Random(seed)
    while sent < events:
        write(THREE_DOORS, "doors.maze"), write(FIRST_LIGHT, "lantern.maze")
        with Terminal(*ENTRANCES[runs % len(ENTRANCES)]) as terminal:
            terminal.until(lambda: b"Esc" in terminal.output)
            sent += monkey(terminal, rng, 400)
            assert ends_cleanly(terminal), f"seed {seed}:\n{terminal.last_words}"
        runs += 1
    print(f"{sent:,} random keys, clicks and resizes in {runs} runs: no crash")


def held_key(rate):
    with Terminal("play", write("S" + "." * 5000 + "E")) as terminal:
        terminal.see("@")
        for _ in range(10 * rate):
            terminal.send(KEYS["E"])
            terminal.drain(1 / rate)
        released = last = time.perf_counter()
        while terminal.read(0.5):
            last = time.perf_counter()
        assert f"{10 * rate:,}" in terminal.text
    print(
        f"a key held 10 s at {rate} a second: still {(last - released) * 1e3:.0f} ms after release"
    )


def kills(count):
    rng, home, shown = random.Random(), Path(os.environ["MAZEGAME_HOME"]), []
    for number in range(count // 2):
        path = write(FIRST_LIGHT.replace("20", str(20 + number)))
        with Terminal("play", path) as terminal:
            terminal.see("@")
            terminal.send(keys(FIRST_LIGHT_PROOF))
            terminal.drain(rng.uniform(0, 0.05))
        shown += [key_of(load(path))] * (b"Escaped" in terminal.output)
        progress = Progress(home)
        assert progress.results.keys() >= set(shown) and not progress.store.notices

        os.environ["MAZEGAME_HOME"] = str(home / f"editor-{number}")
        with Terminal("edit", path) as terminal:
            terminal.see("Winnable")
            terminal.send("s" + " \x13" * 60)
            terminal.drain(rng.uniform(0, 0.15))
        os.environ["MAZEGAME_HOME"] = str(home)
        assert load(path).title == "First Light" and load(path).grid.rows == 5
    print(
        f"{count} kills: all {len(shown)} results shown were kept, and every saved level is whole"
    )


def run():
    random_input(10_000)
    held_key(30)
    held_key(120)
    kills(100)
