"""The verdict and the stars, as a player is told them."""

import pytest
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, THREE_DOORS, level_of

from mazegame import judge, replay
from mazegame.rules.stars import stars_of

RING = "rule: beacon\nlight: 1\n#######\n#..S..#\n#.###.#\n#..E..#\n#######"
ONE_PRESS_SAVED = FIRST_LIGHT_PROOF.replace("C", "", 1)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (FIRST_LIGHT, "You can win this without any luck."),
        (RING, "You can win this without any luck."),
        (THREE_DOORS, "You can win this without any luck."),
        ("compass: 0\n" + RING, "You may have to guess: too few presses."),
        ("steps: 4\n" + RING, "You cannot win: there are too few steps."),
        ("steps: 1\ncompass: 0\n?.S.?", "You cannot win: there are too few steps."),
        ("S#E", "You cannot win: no exit can be reached."),
    ],
)
def test_the_verdict_is_one_sentence_with_no_figure(text, sentence):
    assert "".join(judge(level_of(text)).for_players) == sentence


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        (FIRST_LIGHT, ["Reach the exit", "Do it in 10 steps", "Use at most 1 press"]),
        (
            "hint: Go.\nS.E",
            ["Reach the exit", "Do it in 2 steps", "Use at most 1 press and no hint"],
        ),
        ("rule: fork\nS.E", ["Reach the exit", "Do it in 2 steps", "Use no press"]),
        (RING, ["Reach the exit", "Take no extra steps", "No guess and no hint"]),
        ("?.S.?", ["Reach the open door", "Do it in 2 steps", "Use no hint"]),
    ],
)
def test_what_the_stars_ask_before_the_first_step(text, asks):
    stars = stars_of(replay(level_of(text), ""))
    assert stars == [(each, False, "", False) for each in asks]


@pytest.mark.parametrize(
    ("text", "actions", "helped", "lost"),
    [
        (FIRST_LIGHT, "", True, [False, False, True]),
        (FIRST_LIGHT, FIRST_LIGHT_PROOF[:-1], False, [False, False, True]),
        (FIRST_LIGHT, "EW" * 5 + "E", False, [False, True, False]),
        (RING, "WE" * 4, False, [False, False, False]),
        (RING, "WWSSEE", False, [False, False, True]),
    ],
)
def test_a_star_is_lost_once_the_player_could_tell(text, actions, helped, lost):
    game = replay(level_of(text), actions)
    game.helped = helped
    assert [star.is_lost for star in stars_of(game)] == lost


@pytest.mark.parametrize(
    ("text", "actions", "helped", "reasons"),
    [
        (FIRST_LIGHT, ONE_PRESS_SAVED, False, ["", ""]),
        (FIRST_LIGHT, ONE_PRESS_SAVED, True, ["", "You used a hint."]),
        (FIRST_LIGHT, FIRST_LIGHT_PROOF, False, ["", "You used 2 presses, 1 too many."]),
        (
            FIRST_LIGHT,
            "EW" + ONE_PRESS_SAVED,
            False,
            [
                "You took 12 steps, 2 too many.",
                "The third star counts only together with the second.",
            ],
        ),
        (RING, "WWSSEE", True, ["", "You made 1 guess. You used a hint."]),
        (RING, "WEEESSWW", False, ["You took 8 steps, 2 too many.", "You made 1 guess."]),
    ],
)
def test_each_missed_star_has_its_reason(text, actions, helped, reasons):
    game = replay(level_of(text), actions)
    game.helped = helped
    stars = stars_of(game)
    assert [star.why_missed for star in stars] == ["", *reasons]
    assert [star.is_earned for star in stars] == [not star.why_missed for star in stars]


def test_where_undo_costs_a_star_the_third_star_says_so():
    stars = stars_of(replay(level_of(THREE_DOORS), ""), undo_costs_a_star=True)
    assert stars[2].asks == "Use no hint or undo"
