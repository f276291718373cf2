"""Play with no screen: undo, restarting, saving, and catching up with another window."""

import random
from datetime import date

import pytest
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, THREE_DOORS, level_of
from support.stores import reopened

from mazegame.gameplay.controller import Controller
from mazegame.gameplay.daily import daily_session
from mazegame.gameplay.descent import descent_session, new_descent
from mazegame.gameplay.session import CAUGHT_UP, Session
from mazegame.gameplay.storage.progress import Progress

MONDAY = date(2026, 12, 28)
DEAD_END = "rule: beacon\nlight: 2\n\n#########\n#S..#..E#\n#.#.#.###\n#.#.....#\n#########"


def opened(session, progress):
    session = session.up_to_date(progress)
    return Controller(session, progress, session.start())


@pytest.fixture
def playing(progress):
    return lambda text, **options: opened(Session(level_of(text, **options)), progress)


@pytest.fixture
def other_window(home, progress, monkeypatch):
    """A second store on the same folder. Neither hears of the other until it writes."""
    monkeypatch.setattr("mazegame.gameplay.storage.store._POLL_SECONDS", 1000)
    progress.refresh().result()
    other = Progress(home)
    yield other
    other.store.close()


def play(controller, *commands):
    """Each command is the name of a method, or a string of actions in capitals."""
    for command in commands:
        if command.islower():
            getattr(controller, command)()
        else:
            for action in command:
                controller.press() if action == "C" else controller.move(action)
    return "".join(controller.game.actions)


def test_undo_and_redo_are_free(playing):
    controller = playing(THREE_DOORS)
    proof = controller.game.verdict.proof
    assert play(controller, proof[:3], "undo", "undo") == proof[:1]
    assert play(controller, "redo", "redo", "redo") == proof[:3]
    play(controller, proof[3:], "undo")
    assert controller.game.stars == 3


def test_redo_brings_back_a_whole_run_until_the_player_plays_on(playing):
    controller = playing("compass: 0\nsteps: 40\n?.....S.....?")
    controller.move("E", shifted=True)
    assert play(controller, "finish_travel", "undo", "N", "redo") == "E" * 6
    assert play(controller, "undo", "W", "redo") == "W"


def test_undo_does_not_give_back_the_star_that_a_hint_cost(playing):
    controller = playing(THREE_DOORS)
    play(controller, "S", "hint", "undo", controller.game.verdict.proof)
    assert controller.game.stars == 2


def test_in_a_daily_undo_costs_the_third_star_even_in_practice(progress):
    controller = opened(daily_session(MONDAY, "doors"), progress)
    proof = controller.game.verdict.proof
    for counts in (True, False):
        assert controller.session.counts == counts
        play(controller, proof[0], "undo", "redo", proof[1:])
        assert controller.game.stars == 2
        controller.restart()


def test_there_is_no_undo_in_the_dark(playing):
    controller = playing(FIRST_LIGHT)
    assert play(controller, "E", "undo") == "E"
    assert "no undo" in controller.attempt.message.text


def test_a_certain_loss_offers_the_way_back_and_taking_it_is_free(playing):
    controller = playing(THREE_DOORS)
    proof = controller.game.verdict.proof
    play(controller, proof[:3])
    assert not controller.allows("rewind")
    play(controller, "C")
    for action in "NSWE" * 30:
        if not controller.allows("rewind"):
            controller.move(action)
    assert not controller.game.over
    assert controller.attempt.message.text.count("Press rewind to go back") == 1
    play(controller, "NSWE" * 30)
    assert controller.game.lost
    assert play(controller, "go_back") == proof[:3]
    play(controller, proof[3:])
    assert controller.game.stars == 3


def test_a_wasted_press_is_explained_for_free_after_walking_on(playing):
    controller = playing(DEAD_END, compass=1)
    play(controller, "C", "hint")
    on_the_spot = controller.attempt.hint
    play(controller, "restart", "CEES", "hint")
    later = controller.attempt.hint
    assert later.text.endswith(on_the_spot.text)
    assert later.highlights == {**on_the_spot.highlights, "spot": [controller.game.tiles[0]]}
    play(controller, "SEENNEE")
    assert controller.game.stars == 3


@pytest.mark.parametrize(
    "commands", ["restart confirm", "restart undo", "restart restart confirm", "restart SN confirm"]
)
def test_a_restart_can_be_taken_back(playing, progress, commands):
    controller = playing(FIRST_LIGHT)
    assert play(controller, "CEE", *commands.split(), "save") == "CEE"
    assert [(game.actions, game.helped) for game in progress.unfinished()] == [("CEE", False)]


def test_only_a_step_takes_the_place_of_an_unfinished_game(playing):
    play(playing(THREE_DOORS), "S", "save")
    controller = playing(THREE_DOORS)
    play(controller, "hint", "restart", "give_up", "restart", "save")
    assert "Press confirm to resume it" in controller.attempt.message.text
    assert play(controller, "confirm") == "S"


def test_undoing_back_to_the_start_is_saved(playing, progress):
    play(playing(THREE_DOORS), "SC", "save")
    play(playing(THREE_DOORS), "confirm", "undo", "undo", "save")
    assert [(game.actions, game.helped) for game in progress.unfinished()] == [("", False)]


def test_a_resumed_game_remembers_its_hint(playing):
    play(playing(DEAD_END), "hint", "E", "save")
    controller = playing(DEAD_END)
    assert (play(controller, "confirm"), controller.game.helped) == ("E", True)


def test_a_win_is_on_the_disk_as_soon_as_it_is_played(playing, home):
    controller = playing(FIRST_LIGHT)
    play(controller, FIRST_LIGHT_PROOF[:-1])
    assert controller.unsaved
    play(controller, FIRST_LIGHT_PROOF[-1])
    assert list(reopened(home).results) == [controller.session.key]


def test_three_wins_make_a_player_seasoned_in_that_rule_alone(playing):
    seasoned = []
    for rule, steps in [("fork", 5), ("fork", 6), ("fork", 7), ("fork", 8), ("step", 5)]:
        controller = playing("S.E", rule=rule, steps=steps)
        seasoned.append(controller.attempt.knows_rule)
        play(controller, "EE")
    assert seasoned == [False, False, False, True, False]


@pytest.mark.parametrize("command", ["press", "give_up"])
def test_a_window_that_is_behind_takes_over_the_game_of_the_other(progress, other_window, command):
    behind = opened(daily_session(MONDAY, "doors"), progress)
    play(opened(daily_session(MONDAY, "doors"), other_window), "WW")
    other_window.refresh().result()
    assert play(behind, command) == "WW"
    assert (behind.attempt.message.text, behind.game.over) == (CAUGHT_UP, False)


def test_a_floor_that_another_window_has_left_is_abandoned(progress, other_window):
    behind, ahead = (
        opened(descent_session(new_descent("7")), it) for it in (progress, other_window)
    )
    play(ahead, ahead.game.verdict.proof)
    assert (behind.give_up(), behind.is_abandoned) == (False, True)
    assert [run.over for run in progress.descents()] == [False]


@pytest.mark.parametrize("seed", range(10))
def test_after_any_commands_redo_reverses_undo_and_a_save_resumes_the_game(playing, progress, seed):
    rng, controller = random.Random(seed), playing(THREE_DOORS)
    commands = [
        *"NESW" * 3,
        "C",
        "undo",
        "redo",
        "go_back",
        "restart",
        "confirm",
        "toggle_pointing",
    ]
    for _ in range(80):
        actions = play(controller, rng.choice(commands), "finish_travel", "save")
        if actions and not controller.game.over:
            assert [game.actions for game in progress.unfinished()] == [actions]
            assert len(play(controller, "undo")) < len(actions)
            assert (play(controller, "redo"), controller.game.helped) == (actions, False)


def test_on_one_life_a_press_that_was_needed_brings_no_hint(progress):
    controller = opened(descent_session(new_descent("7")), progress)
    for action in controller.game.verdict.proof:
        assert not controller.allows("hint")
        play(controller, action)
