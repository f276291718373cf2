import json

import pytest
from support.commands import run
from support.mazes import FIRST_LIGHT, write

from mazegame import generate, judge, save


def test_every_misstep_is_reported_with_its_place():
    result = run("replay - 'nc, ecec sseenneeWW' --json", FIRST_LIGHT)
    assert (result.exit_code, json.loads(result.stdout)) == (0, {
        "won": True, "lost": False, "stars": 2, "position": [1, 7], "steps_taken": 10,
        "presses_used": 2, "par": 10, "after_end": 2, "guesses": None,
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


def test_a_beacon_game_counts_its_guesses():
    save(level := generate(rule="beacon", seed=1), "a.maze")
    verdict = judge(level)
    grades = [run(f"replay a.maze {play} --json").stdout for play in (verdict.proof, verdict.route)]
    careful, lucky = (json.loads(grade)["guesses"] for grade in grades)
    assert careful == 0 < lucky


@pytest.mark.parametrize("seed", range(3))
def test_a_route_in_tiles_that_falls_short_is_not_passed_as_one_in_cells(seed):
    save(level := generate(seed=seed, size=(15, 11)), "a.maze")
    route = judge(level).route
    for missing in range(0, len(route), 3):
        assert run(f"replay a.maze {route[:missing]}{route[missing + 1 :]}").exit_code == 1


def test_a_route_in_cells_ends_where_it_goes_through_a_wall():
    save(generate(seed="class-1"), "a.maze")
    grade = json.loads(run("replay a.maze WWWNNWSWNNN --json").stdout)
    assert (grade["in_cells"], grade["steps_taken"], grade["bumps"][0]["number"]) == (True, 10, 6)


@pytest.mark.parametrize("size", [(27, 19), (20, 20)])
def test_a_mistake_on_a_page_is_placed_in_the_squares_of_that_page(size):
    save(level := generate(seed="class-1", size=size), "a.maze")
    route = judge(level).route
    letters = route[::2].translate(str.maketrans("NESW", "urdl"))
    assert f"Reached the exit in {len(letters)} steps" in run(f"replay a.maze {letters}").stdout
    for done in range(0, len(letters), 5):
        tile = level.grid.walk(level.start_tile, route[: 2 * done])[-1]
        row, col = level.grid.position(tile)
        for way, word in zip("NESW", ["up", "right", "down", "left"], strict=True):
            if way not in level.grid.ways(tile):
                said = run(f"replay a.maze {letters[:done]}{word[0]}{letters[done:]}").stdout
                place = f"row {(row + 1) // 2}, column {(col + 1) // 2}"
                assert f"action {done + 1} ({word}) bumps into a wall at {place}\n" in said
                assert f"at {place} after {done} step" in said


def test_endless_actions_on_standard_input_are_refused(monkeypatch):
    monkeypatch.setattr("mazegame.cli.replay._MOST_BYTES", 2**20)
    write(FIRST_LIGHT)
    result = run("replay level.maze -", "E\n" * 2**20)
    assert (result.exit_code, "too-large" in result.stderr) == (1, True)


def test_a_press_on_lodestone_is_reported_and_costs_nothing():
    grade = json.loads(run("replay - WC --json", "rule: doors\n?.~S..?").stdout)
    assert (grade["presses_used"], grade["refused_presses"][0]["position"]) == (0, [0, 2])
