"""Two real games on one progress folder."""

import json
import random
import re
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path

import pytest
from support.stores import locked, reopened
from support.terminal import Terminal, keys

from mazegame import solve
from mazegame.gameplay import daily
from mazegame.gameplay.descent import descent_session, on_landing
from mazegame.gameplay.storage.database import Database
from mazegame.gameplay.storage.records import Daily, Descent

WINDOW = [sys.executable, Path(__file__).with_name("window.py")]
DAY = 86_400
STRAY_KEYS = [*keys("C"), *map(keys, "NESW"), *"uirve\r", "rj\r", "vj\r", "l\r\r", "h\r"]


daily_session = cache(daily.daily_session)


def test_a_window_left_at_its_menu_goes_on_from_what_the_other_did(home):
    with Terminal("play", "descent-48213") as first:
        first.started()
        first.send("\r")
        first.see("Compass")
        first.send(keys("NN"))
        first.until(lambda: [it.actions for it in reopened(home).descents()] == ["NN"])
        with Terminal() as second:
            second.see("Continue")
            first.send(keys("CECEC"))
            first.until(lambda: reopened(home).descents()[0].actions == "NNCECEC")
            while "Compass" not in second.text:  # The map may first stop to catch up.
                second.send("\r")
                second.drain(0.2)
                assert time.perf_counter() < second.began + 30, second.text
            second.until(lambda: re.search(r"\b44\b", second.text))  # The steps left.
            first.send(keys("WE" * 40))
            second.see("You have played further")
            second.until(lambda: "Compass" not in second.text)
    assert [(run.over, run.log) for run in reopened(home).descents()] == [(True, [[0, 1, 3]])]


def test_a_press_that_was_shown_outlives_a_kill_even_under_a_lock(home):
    with Terminal("play", "daily-doors") as window:
        window.started()
        with locked(home):
            window.send(keys("C"))
            window.see("compass points")
            window.process.kill()
    assert reopened(home).daily(date.today(), "doors").actions == "C"


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [(["daily"], "daily-beacon"), (["daily-doors", "--compass", "0"], "takes no options")],
)
def test_a_daily_is_played_by_its_whole_name_and_as_it_is(arguments, cure):
    with Terminal("play", *arguments) as window:
        assert (window.exit_status(), cure in window.last_words) == (1, True)


def set_clock(offset):
    Path("clock.new").write_text(str(offset))
    Path("clock.new").replace("clock.txt")


def stored_attempts(home):
    records = [change.record for change in Database(home / "progress.sqlite3").read()[0]]
    dailies = {daily.title_of(r.day, r.rule): r for r in records if isinstance(r, Daily)}
    return dailies | {str(r.started): r for r in records if isinstance(r, Descent)}


def assert_forward(old, new):
    assert new.history.startswith(old.history) and (new == old or not old.over)
    if isinstance(old, Daily):
        assert new.played == old.played and new.helped >= old.helped
        assert new.actions.startswith(old.actions) or new.helped
    else:
        assert new.stairs.startswith(old.stairs) and new.log[: len(old.log)] == old.log
        assert new.actions.startswith(old.actions) or len(new.log) > len(old.log)


def good_keys(rng, attempts):
    """A few steps towards the way out, so that attempts are also won."""
    going = [attempt for attempt in attempts.values() if not attempt.over]
    if not going:
        return "\r" + keys(rng.choice("NESWC"))
    it = rng.choice(going)
    if isinstance(it, Descent) and on_landing(it):
        return rng.choice(["\r", "h\r", "l\r\r"])
    session = daily_session(it.day, it.rule) if isinstance(it, Daily) else descent_session(it)
    game = replace(session, actions=it.actions).start()
    if game.level.exits:
        way = solve(replace(game.level, start=game.position)).route or "C"
    elif game.verdict.proof.startswith(it.actions):
        way = game.verdict.proof[len(it.actions) :]
    else:
        return "u"
    return keys(way[: rng.randint(1, 30)])


def trial(home, seed, name, turns):
    """Random play, quits, kills and changes of the clock. Gives the attempts that are left."""
    rng, seen = random.Random(seed), {}
    set_clock(0)
    Path("shown.txt").touch()

    with ExitStack() as stack:

        def opened():
            window = stack.enter_context(Terminal("play", name, command=WINDOW))
            window.started()
            return window

        windows = [opened(), opened()]
        for _ in range(turns):
            number, luck = rng.randrange(2), rng.random()
            if luck < 0.05:
                windows[number].send(rng.choice(STRAY_KEYS))
                windows[number].drain(rng.uniform(0, 0.03))
                rng.choice([windows[number].process.kill, windows[number].process.terminate])()
                windows[number].exit_status()
            elif luck < 0.1:
                set_clock(rng.choice([-DAY, -3600, 0, 3600, DAY]))
            elif luck < 0.35:
                for window in windows:
                    window.send(rng.choice(STRAY_KEYS))
            else:
                windows[number].send(good_keys(rng, seen))
                windows[number].drain(0.1)
            for number, window in enumerate(windows):
                window.drain(0.03)
                assert b"Traceback" not in window.output, window.last_words
                if window.process.poll() is not None:
                    windows[number] = opened()
            now = stored_attempts(home)
            for key, old in seen.items():
                assert_forward(old, now[key])
            assert sum(isinstance(it, Descent) and not it.over for it in now.values()) <= 1
            seen = now

    reopened(home)
    attempts = stored_attempts(home)
    for key, history, over in map(json.loads, Path("shown.txt").read_text().splitlines()):
        paid_for = history if over else history[: history.rfind("C") + 1]
        if paid_for:
            assert attempts[key].history.startswith(paid_for)
    return attempts


@pytest.mark.parametrize("name", ["daily-doors", "descent-48213"])
def test_two_windows_never_turn_an_attempt_back_nor_count_two(home, name):
    assert any(attempt.history for attempt in trial(home, 1, name, turns=20).values())
