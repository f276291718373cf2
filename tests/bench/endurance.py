"""The slow fault checks: random input, a held key, and kills at random moments."""

import os
import random
import shutil
import time
from pathlib import Path

from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, THREE_DOORS, write
from support.monkey import ends_cleanly, monkey
from support.terminal import KEYS, Terminal, keys

from mazegame import judge, load
from mazegame.gameplay.descent import descent_session, new_descent
from mazegame.gameplay.storage.progress import Progress, key_of

(RELEASED,) = (Path(__file__).parents[1] / "gameplay" / "storage").glob("format-1*.sqlite3")
ENTRANCES = [
    [],
    [],
    ["play", "doors.maze"],
    ["play", "lantern.maze"],
    ["play", "beacon.maze"],
    ["play", "pack"],
    ["play", "descent-2"],
    ["play", "doors-master-1"],
    ["edit", "beacon.maze"],
    ["edit", "doors.maze"],
    ["edit", "new.maze"],
    ["solve", "lantern.maze", "--watch"],
]
DOWN, END = KEYS["S"], "\x1b[F"
WAYS_INTO_MODES = [
    "",
    DOWN + "\r",  # The trails.
    DOWN * 2 + "\r",  # The chapters.
    DOWN * 3 + "\r\r",  # Today's daily.
    DOWN * 3 + "\r" + END + "\r",  # The calendar.
    "\x1b[200~descent-1\x1b[201~\r",
]


def random_input(events):
    seed, sent, runs = random.randrange(10**6), 0, 0
    rng = random.Random(seed)
    while sent < events:
        write(THREE_DOORS, "doors.maze"), write(FIRST_LIGHT, "lantern.maze")
        write(FIRST_LIGHT.replace("fork", "beacon"), "beacon.maze")
        write("S.E", "pack/a/1.maze"), write("rule: beacon\nsteps: 4\n.S\nE.", "pack/b/1.maze")
        with Terminal(*ENTRANCES[runs % len(ENTRANCES)]) as terminal:
            terminal.until(lambda: b"Esc" in terminal.output)
            if not ENTRANCES[runs % len(ENTRANCES)]:
                terminal.send(rng.choice(WAYS_INTO_MODES))
            sent += monkey(terminal, rng, 400)
            assert ends_cleanly(terminal), f"seed {seed}:\n{terminal.last_words}"
        runs += 1
    print(f"{sent:,} random keys, clicks and resizes in {runs} runs: no crash")


def held_key(rate):
    with Terminal("play", write("S" + "." * 5000 + "E")) as terminal:
        terminal.started()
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
            terminal.started()
            terminal.send(keys(FIRST_LIGHT_PROOF))
            terminal.drain(rng.uniform(0, 0.3))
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
    assert shown, "every kill came before its result, which shows nothing"
    print(
        f"{count} kills: all {len(shown)} results shown were kept, and every saved level is whole"
    )


def kills_in_modes(count):
    """From a progress file of the first release, so that some kills land in its migration."""
    rng, home, shown = random.Random(), Path("released-home").absolute(), 0
    floor = descent_session(new_descent("1"))
    proof, env = judge(floor.level).proof, {"MAZEGAME_HOME": str(home)}
    for number in range(count):
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        shutil.copy(RELEASED, home / "progress.sqlite3")
        if not number:
            released = Progress(home)
            released.store.close()
        with Terminal(env=env) as terminal:
            if number % 2:
                terminal.drain(rng.uniform(0.15, 0.45))
            else:
                terminal.see("Endless")
                terminal.send(WAYS_INTO_MODES[-1].removesuffix("\r"))
                terminal.see("Go down")
                terminal.send("\r")
                terminal.see("Floor 1 of")
                terminal.send(keys(proof))
                terminal.drain(rng.uniform(0, 0.4))
        progress, won = Progress(home), b"Escaped" in terminal.output
        progress.store.close()
        assert (progress.results, progress.unfinished()) == (
            released.results,
            released.unfinished(),
        )
        assert not progress.store.notices and (progress.best_depth == 2 or not won)
        shown += won
    print(f"{count} kills at the migration or in a descent: nothing lost, of {shown} floors shown")


def run():
    random_input(10_000)
    held_key(30)
    held_key(120)
    kills(100)
    kills_in_modes(60)
