import pytest
from support.mazes import FIRST_LIGHT, THREE_DOORS, level_of

from mazegame import replay
from mazegame.core.kinds import Kind
from mazegame.gameplay.attempt import Attempt


def attempt_at(text, **options):
    return Attempt(replay(level_of(text, **options), ""))


def run(attempt, direction):
    attempt.run(direction)
    attempt.advance()


def test_undo_takes_back_a_whole_run_even_after_an_earlier_undo():
    attempt = attempt_at("compass: 0\nsteps: 40\n?.....S.....?")
    for action in "WW":
        attempt.act(action)
    attempt.rewind(0)
    run(attempt, "E")
    assert attempt.game.position == (0, 12)
    attempt.undo()
    assert attempt.game.actions == []


def test_a_hint_holds_through_a_bump_but_not_a_press_or_a_step():
    attempt = attempt_at(THREE_DOORS)
    for action, holds in (("E", True), ("C", False), ("S", False)):
        attempt.next_hint()
        attempt.act(action)
        assert bool(attempt.hint) == holds, action


def test_the_authors_hint_comes_first_and_only_once():
    attempt = attempt_at("hint: Go south.\n" + THREE_DOORS)
    attempt.next_hint()
    assert (attempt.hint.text, attempt.game.helped) == ("Go south.", True)
    attempt.act("S")
    attempt.next_hint()
    assert attempt.hint.text.startswith("You can")


def test_asking_where_there_is_no_hint_costs_no_star():
    attempt = attempt_at(FIRST_LIGHT)
    attempt.next_hint()
    assert (attempt.hint, attempt.game.helped) == (None, False)


def test_a_player_is_not_blamed_for_a_level_that_nobody_can_win():
    attempt = attempt_at(THREE_DOORS, steps=5)
    assert (attempt.hopeless, attempt.may_go_back) == (None, False)


def test_the_way_to_the_pointer_starts_where_the_player_is():
    attempt = attempt_at(FIRST_LIGHT)
    attempt.point_at((1, 3))
    assert attempt.plan == "EE"
    attempt.act("E")
    assert attempt.plan == "E"


def test_doors_levels_are_lit_whatever_the_light():
    attempt = attempt_at("light: 0\n" + THREE_DOORS)
    attempt.walk_to(attempt.game.level.tiles_of(Kind.DOOR)[0])
    attempt.advance()
    assert attempt.game.position == attempt.game.level.doors[0]


def hints_shown(attempt):
    attempt.next_hint()
    shown = []
    while attempt.hint and attempt.hint.text not in shown:
        shown.append(attempt.hint.text)
        attempt.next_hint()
    return shown


def test_under_beacon_the_authors_hint_comes_last_and_only_where_reasoning_can_tell():
    plain = attempt_at("rule: beacon\nhint: Go east.\n.S...E")
    assert hints_shown(plain)[2:] == ["Go east."]
    ring = "#######\n#..S..#\n#.###.#\n#..E..#\n#######"
    pressed = hints_shown(attempt_at(f"rule: beacon\nlight: 1\nhint: Go east.\n{ring}"))
    assert len(pressed) == 2 and "not seen enough" in pressed[0]


@pytest.mark.parametrize("actions", ["E", "WEE"], ids=["sure", "after a guess"])
def test_under_beacon_a_corridor_has_no_hint_and_asking_is_free(actions):
    attempt = Attempt(replay(level_of("rule: beacon\nhint: Go east.\n.S...E"), actions))
    assert (hints_shown(attempt), attempt.game.helped) == ([], False)
    assert attempt.message.text.startswith("There is nothing to choose here.")


def test_a_refused_undo_gives_the_reason_that_fits():
    vault, dark = Attempt(replay(level_of(THREE_DOORS), "S"), one_life=True), attempt_at("S.E")
    for attempt, reason in ((vault, "only one life"), (dark, "in lantern and beacon")):
        attempt.undo()
        assert reason in attempt.message.text
    assert vault.game.actions == ["S"]


@pytest.mark.parametrize("rule", ["fork", "beacon"])
@pytest.mark.parametrize(("actions", "detours"), [("EESS", 0), ("SSEE", 0), ("SENSES", 1)])
def test_only_steps_that_cost_something_are_detours(rule, actions, detours):
    game = replay(level_of(f"rule: {rule}\nS..\n...\n..E"), actions)
    best = game.referee.best_walk()
    assert (len(best), len(game.visited_tiles.difference(best))) == (5, detours)
