import json

import pytest
from support.commands import run
from support.mazes import FIRST_LIGHT, write


def test_every_misstep_is_reported_with_its_place():
    result = run("replay - 'nc, ecec sseenneeWW' --json", FIRST_LIGHT)
    assert (result.exit_code, json.loads(result.stdout)) == (0, {
        "won": True, "lost": False, "stars": 2, "position": [1, 7], "steps_taken": 10,
        "presses_used": 2, "par": 10, "after_end": 2,
        "bumps": [{"number": 1, "action": "N", "position": [1, 1]}],
        "refused_presses": [{"number": 6, "action": "C", "position": [1, 3]}],
    })  # fmt: skip


@pytest.mark.parametrize(
    ("actions", "words"),
    [("''", "Not out yet"), ("EW" * 11, "Out of steps"), ("N" * 99, "89 more")],
)
def test_a_route_that_does_not_win_fails(actions, words):
    result = run(f"replay - {actions}", FIRST_LIGHT)
    assert (result.exit_code, words in result.stdout) == (1, True)


def test_actions_may_come_from_standard_input():
    write(FIRST_LIGHT)
    assert run("replay level.maze -", "\ufeffEESS\r\nEENNEE\r\n").exit_code == 0


@pytest.mark.parametrize("letter", ["x", "ſ", "\x1b"])
def test_a_letter_that_is_no_action_is_pointed_at(letter):
    result = run(f"replay - EE{letter}", FIRST_LIGHT)
    assert (result.exit_code, f"action 3 is {letter!r}" in result.stderr) == (2, True)
