import pytest
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, THREE_DOORS, level_of

from mazegame import Game, judge, replay
from mazegame.core.game import Outcome
from mazegame.gameplay import travel


def test_a_bump_and_a_second_press_on_a_tile_are_free():
    game = replay(level_of(FIRST_LIGHT), "NWCCEWC")
    assert (game.position, game.steps_taken, game.presses_used) == ((1, 1), 2, 1)


def test_a_press_that_cannot_answer_changes_nothing():
    spent = replay(level_of(FIRST_LIGHT, compass=1), "CE")
    sealed = replay(level_of("S#E", compass=1), "")
    assert (spent.act("C"), spent.presses_used) == (Outcome.NO_PRESS_LEFT, 1)
    assert (sealed.act("C"), sealed.presses_used) == (Outcome.NO_EXIT_IN_REACH, 0)


def test_the_last_allowed_step_wins_and_one_fewer_loses():
    assert replay(level_of(FIRST_LIGHT, steps=10), FIRST_LIGHT_PROOF).won
    game = replay(level_of(FIRST_LIGHT, steps=9), FIRST_LIGHT_PROOF)
    assert (game.won, game.lost, game.steps_taken) == (False, True, 9)


def test_without_a_step_limit_a_game_cannot_be_lost():
    assert not replay(level_of("S.E"), "EW" * 500).lost


@pytest.mark.parametrize(
    ("actions", "stars"),
    [("EE", 0), ("SNEESSEENNEE", 1), (FIRST_LIGHT_PROOF, 2), ("CEESSEENNEE", 3)],
)
def test_stars(actions, stars):
    assert replay(level_of(FIRST_LIGHT), actions).stars == stars


def test_one_step_over_par_is_one_star():
    assert replay(level_of("E.S..E"), "EEE").stars == 1


@pytest.mark.parametrize(("helped", "stars"), [(False, 3), (True, 2)])
def test_rewinding_is_no_help_and_forgets_none(helped, stars):
    level = level_of(THREE_DOORS)
    proof = judge(level).proof
    game = replay(level, proof[:5])
    game.helped = helped
    game = game.rewound(0)
    for action in proof:
        game.act(action)
    assert game.stars == stars


def test_an_unknown_action_is_refused():
    with pytest.raises(ValueError, match="action 2 is 'x'"):
        replay(level_of("S.E"), "Ex")


def test_a_games_actions_rebuild_it_with_the_walls_that_it_bumped():
    game = replay(level_of("light: 0\n" + FIRST_LIGHT), "NNWESCE")
    again = Game(game.level, game.verdict, "".join(game.actions))
    assert (again.path, again.arrows) == (game.path, game.arrows)
    assert again.sight.state == game.sight.state


def test_only_a_bump_that_shows_a_new_wall_is_an_action():
    dark, lit = (replay(level_of(f"light: {n}\n{FIRST_LIGHT}"), "NNW") for n in (0, 1))
    assert (dark.actions, lit.actions) == (["N", "W"], [])


def test_the_trail_is_every_tile_walked():
    game = replay(level_of(FIRST_LIGHT), "SNE")
    assert set(map(game.level.grid.position, game.visited_tiles)) == {(1, 1), (2, 1), (1, 2)}


def ran(text, direction):
    game = replay(level_of(text), "")
    for move in travel.run(game, direction):
        game.act(move)
    return game.position


def test_a_run_turns_corners_and_stops_at_a_fork_or_a_dead_end():
    assert (ran(FIRST_LIGHT, "E"), ran(FIRST_LIGHT, "S")) == ((3, 5), (3, 1))


def test_a_run_in_the_dark_gives_nothing_away():
    assert ran("light: 0\n" + FIRST_LIGHT, "E") == (1, 2)


def test_a_run_round_a_ring_ends():
    assert ran("S..#E\n.#.#.\n...#.", "E") == (0, 0)


def test_a_run_stops_where_a_loop_splits_the_doors_if_a_press_is_left():
    ring = "steps: 40\n##?##\n.....\nS###.\n.###.\n.###?\n.###.\n....."
    assert ran("compass: 1\n" + ring, "S") == (4, 0)
    assert ran("compass: 0\n" + ring, "S") == (4, 4)


def test_a_walk_uses_only_seen_tiles():
    game = replay(level_of(FIRST_LIGHT), "")
    tile = game.level.grid.tile
    assert (travel.route_to(game, tile((3, 1))), travel.route_to(game, tile((1, 7)))) == (
        "SS",
        None,
    )


def test_a_run_stops_on_a_door_that_it_rules_out():
    assert ran("compass: 0\nS..?...?", "E") == (0, 3)


def test_the_next_run_goes_on_from_a_door_that_was_ruled_out():
    game = replay(level_of("compass: 0\nS..?...?"), "EEE")
    for move in travel.run(game, "E"):
        game.act(move)
    assert game.won
