"""A beacon level as its player and its author meet it."""

import random
from dataclasses import replace

import pytest
from support.mazes import level_of, reviewed

from mazegame import LevelError, generate, judge, load, replay
from mazegame.gameplay import travel
from mazegame.gameplay.chapters import built_in
from mazegame.rules import rule_of, weaknesses

SEALED = """\
rule: beacon

###############
#...#.#...#..E#
###.#.#.#.#.###
#...#...#.....#
#.#####.#.#.###
#.....#.#.#...#
#.###.#######.#
#.#.#.........#
#.#.#.#.###.###
#S#...#...#...#
###############
"""
PROOF = "NNNNCEEEESSEEEEEEEENNWWNNNNEE"
TO_THE_POCKET = PROOF[:11]

UNFAIR = """\
rule: beacon

#############
#...........#
#.#.#####.###
#S#.#.......#
#####.#####.#
#.#...#E..#.#
#.#.#.###.###
#.#.#.#.....#
#.#.###.###.#
#...........#
#############
"""

COUNTED = """\
rule: beacon
light: 2

###########
#.#.#.....#
#.#.###.###
#.........#
#.#.###.###
#E#.#S....#
###########
"""

RING = """\
rule: beacon

###########
#.....#...#
#.#.#####.#
#.#.#....E#
#.###.#####
#......S..#
#.#.#####.#
#.#.......#
###########
"""

BEHIND = """\
rule: beacon

#############
#....E#.#...#
#.###.#.#.###
#.#...#.....#
#.#.###.###.#
#.#......S#.#
#####.###.#.#
#.......#...#
#############
"""


def marked(game, remark, kind):
    return list(map(game.level.grid.position, remark.highlights[kind]))


def sealed(header="", actions=""):
    return replay(level_of(header + SEALED), actions)


def seen(game):
    grid, state = game.level.grid, game.sight.state
    rows = [[grid.tile((row, col)) for col in range(grid.cols)] for row in range(grid.rows)]
    return ["".join(".#"[grid.walls[t]] if state[t] else " " for t in row) for row in rows]


def run(game, direction):
    for move in travel.run(game, direction):
        game.act(move)
    return game.position


def test_what_the_lantern_shows_is_pinned_since_verdicts_rest_on_it():
    assert seen(sealed(actions="NNNNEE")) == [
        "###############",
        "#            .#",
        "###           #",
        "#..           #",
        "#.#####       #",
        "#.....#       #",
        "#.###.#       #",
        "#.#           #",
        "#.#           #",
        "#.#           #",
        "###############",
    ]
    room = ["." * 13] * 4 + ["....#.#......", "......S......", ".......#....."] + ["." * 13] * 3
    level = level_of("\n".join(["rule: beacon", "light: 3", *room, "E" + "." * 12]))
    assert seen(replay(level, "")) == [
        ".............",
        ".           .",
        ".           .",
        ".       .   .",
        ".  .#.#...  .",
        ".  .......  .",
        ".  ....#..  .",
        ".   ....    .",
        ".    ...    .",
        ".           .",
        ".............",
    ]


def test_a_shortfall_of_presses_is_told_and_can_still_be_played():
    game = sealed("compass: 0\n", PROOF)
    assert str(game.verdict) == "Not winnable without guessing: needs 1 press, has 0"
    assert game.won


@pytest.mark.parametrize(
    ("actions", "helped", "stars"),
    [
        (PROOF, False, 3),
        (PROOF, True, 2),
        (PROOF.replace("C", ""), False, 2),
        ("NNNNCNS" + PROOF[5:], False, 1),
    ],
)
def test_the_third_star_is_for_no_guess_and_no_hint(actions, helped, stars):
    game = sealed(actions=actions)
    game.helped = helped
    assert game.stars == stars


def test_a_rival_longer_than_par_does_not_make_a_guess():
    game = replay(level_of(COUNTED), "EENNWWWWWWSS")
    assert (game.verdict.needed, game.stars) == (1, 3)
    assert game.referee.review()[1].title == "Not a guess"


def test_hints_say_whether_and_then_why():
    game = sealed(actions=TO_THE_POCKET)
    whether, why = game.referee.hints()
    assert "You can work this fork out" in whether.text and not whether.highlights
    assert why.text == (
        "South only leads into dark that is walled off from the beacon. "
        "That rules out the striped tiles, so the way is east."
    )
    ruled_out = set(marked(game, why, "striped"))
    assert {(8, 5), (9, 3)} <= ruled_out and (7, 6) not in ruled_out

    game = sealed(actions="NNNN")
    whether, why = game.referee.hints()
    assert whether.text == "You have not seen enough to work this fork out. Press the compass."
    for line in (marked(game, why, "line"), marked(game, why, "double-line")):
        assert (line[0], line[-1]) == (game.position, *game.level.exits)


def test_a_hint_asks_for_no_press_that_is_spent_or_missing():
    spent, missing = sealed(actions="NNNNC"), sealed("compass: 0\n", "NNNN")
    assert [bool(hint.highlights["double-line"]) for hint in spent.referee.hints()] == [True]
    assert missing.referee.hints()[0].text.endswith("you will have to guess.")
    assert not missing.referee.hints_cost_a_star()


def test_a_stretch_of_guessed_steps_is_told_as_one_guess():
    game = sealed(actions="NNSS")
    assert (game.referee.unsure_steps, game.referee.tally()) == ([2, 3], "1 guess")
    assert [remark.title for remark in game.referee.review()] == ["Guess"]


@pytest.mark.parametrize(
    ("actions", "forks"),
    [
        (PROOF.replace("C", ""), [(5, 1)]),
        ("NNNNNNEEWWSS" + PROOF[5:], [(5, 1)]),
        ("NNNNNNEEWWSSEEEESSSN" + PROOF[11:], [(5, 1), (7, 5)]),
    ],
    ids=["lucky", "wrong and taken back", "two"],
)
def test_a_guess_is_counted_once_at_its_fork(actions, forks):
    game = sealed(actions=actions)
    guesses = [it for it in game.referee.review() if it.title == "Guess"]
    assert [game.rewound(it.after).position for it in guesses] == forks
    assert (game.won, game.guesses) == (True, len(forks))


def test_the_forks_after_a_guess_are_reviewed_as_if_it_was_right():
    guess, pocket, *_ = reviewed(sealed(actions=PROOF.replace("C", "")))
    assert (guess.title, pocket.title) == ("Guess", "No press needed")
    assert pocket.text.startswith("South only leads into dark")
    assert pocket.text.endswith("This assumes that your earlier guess was right.")


def test_a_way_that_rejoins_is_drawn_with_the_other_way_there():
    game = replay(level_of(RING), "")
    why = game.referee.hints()[-1]
    assert why.text == (
        "East can only lead to the shaded gap. The thick line going west gets there sooner. "
        "That rules out the striped tiles, so the way is west."
    )
    assert marked(game, why, "shaded") == [(7, 3)]
    assert marked(game, why, "line") == [(5, 7), (5, 6), (5, 5), (5, 4), (5, 3), (6, 3), (7, 3)]


def test_a_way_that_only_ties_is_not_called_slower():
    oxbow = load(next(built_in().rglob("*-oxbow.maze")))
    first, *_ = reviewed(replay(oxbow, judge(oxbow).proof))
    assert "The thick line going east gets there just as soon." in first.text


def test_a_way_that_rejoins_behind_names_the_arrow_that_ruled_it_out():
    game = replay(level_of(BEHIND), "CWW")
    why = game.referee.hints()[-1]
    assert "your earlier arrow would have followed the thick line." in why.text
    assert (marked(game, why, "shaded"), marked(game, why, "earlier")) == ([(7, 11)], [(5, 9)])
    assert marked(game, why, "line")[0] == (5, 9) and marked(game, why, "line")[-1] == (7, 11)


def test_two_rivals_of_unequal_length_come_with_the_reason():
    why = sealed(actions="NNNN").referee.hints()[-1]
    assert "the thick line going north" in why.text
    assert "The thick line looks shorter, but a wall may cross it." in why.text


def test_a_fork_that_the_step_limit_decides_is_not_called_undecidable():
    game = replay(level_of("steps: 12\n" + COUNTED), "EENN")
    whether, why = game.referee.hints()
    assert "Count the steps" in whether.text
    assert "with only 8 steps left, no other way can do better than west" in why.text


def test_a_run_across_a_room_makes_no_guess():
    crossed = 0
    for seed in range(60):
        rng = random.Random(seed)
        tiles = rng.choices(".#", [14, 1], k=9 * 11)
        start, beacon = rng.sample(range(len(tiles)), 2)
        tiles[start], tiles[beacon] = "SE"
        rows = ["".join(tiles[first : first + 11]) for first in range(0, len(tiles), 11)]
        game = replay(level_of("\n".join(["rule: beacon", "light: 9", *rows])), "")
        while game.verdict.par and not game.over:
            before, way = game.steps_taken, game.verdict.guide.needle(game.tile)
            game.referee.presses_given += 1
            game.act("C")
            run(game, way)
            crossed += game.steps_taken - before - 1
        assert not game.guesses, seed
    assert crossed > 20


def test_a_run_crosses_a_room_and_stops_level_with_each_doorway():
    rows = [
        "#" * 13,
        "###........##",
        "#S..........#",
        "###........##",
        "#######.#####",
        "#E......#####",
    ]
    game = replay(level_of("\n".join(["rule: beacon", *rows, "#" * 13])), "")
    assert [run(game, "E") for _ in range(2)] == [(2, 3), (2, 7)]
    assert [run(game, "S") for _ in range(2)] == [(3, 7), (5, 1)]


def test_nothing_that_a_player_is_told_depends_on_the_dark():
    def told(game):
        facts = game.referee.hints(), game.referee.hopeless()
        return facts, game.referee.way_on([*game.level.grid.ways(game.tile)])

    compared = 0
    for taken in range(5, 20):
        game, rng = sealed("steps: 22\n", PROOF[:taken]), random.Random(taken)
        for _ in range(8):
            walls = bytearray(game.level.grid.walls)
            for tile in rng.sample(range(len(walls)), 25):
                if game.level.grid.position(tile) in game.level.grid:
                    walls[tile] ^= not game.sight.state[tile]
            level = replace(game.level, grid=replace(game.level.grid, walls=bytes(walls)))
            other = replay(level, PROOF[:taken])
            if other.verdict.par and other.arrows == game.arrows and not other.referee.unsure_steps:
                assert told(other) == told(game)
                compared += 1
    assert compared > 30


def test_the_review_tells_each_fork_and_each_guess():
    game = sealed("compass: 2\n", "NSNNNNCEEEESSCEE")
    review = reviewed(game)
    assert [(it.title, game.rewound(it.after).position) for it in review] == [
        ("Guess", (8, 1)),
        ("Good press", (5, 1)),
        ("Wasted press", (7, 5)),
    ]
    assert review[0].text == (
        "You went south. The only way forward is north. You came back to this tile 2 steps later."
    )
    assert reviewed(sealed(actions="NNNNN"))[0].text == (
        "You went north. You could not rule out going east. The dark might have blocked "
        "your way, and left the thick line open. "
        "Only the compass could tell the best way."
    )


def test_the_review_says_when_a_guess_was_plainly_wrong_though_no_way_was_sure():
    level = level_of("rule: beacon\nlight: 1\n#######\n#..E..#\n#.###.#\n#..S..#\n###.###\n#######")
    (guess,) = reviewed(replay(level, "S"))
    assert "ruled out the striped tiles. Only the compass" in guess.text
    assert list(map(level.grid.position, guess.highlights["striped"])) == [(4, 3)]


def test_the_tally_counts_the_guesses_of_the_review_and_a_guess_made_again_once():
    assert sealed(actions="NS" * 20).referee.tally() == "1 guess"
    for seed in range(30):
        game = sealed(actions="".join(random.Random(seed).choices("NNESW", k=80)))
        told = [remark.title for remark in game.referee.review()].count("Guess")
        assert game.referee.tally().startswith(f"{told} guess")


def test_the_review_of_a_loss_shows_where_the_beacon_went_out_of_reach():
    actions = "NS" * 14
    told = [it for it in sealed("steps: 28\n", actions).referee.review() if it.title != "Guess"]
    first = next(n for n in range(28) if sealed("steps: 28\n", actions[:n]).referee.hopeless())
    assert [(it.title, it.after) for it in told] == [("Too few steps left", first)]


def test_a_run_stops_at_every_fork_but_those_with_only_short_dead_ends():
    game = sealed()
    assert run(game, "N") == (5, 1)
    assert [run(game, "E") for _ in range(3)] == [(7, 5), (7, 7), (7, 11)]
    stubs = level_of("rule: beacon\n#########\n#S.....E#\n###.#.###\n#########")
    assert run(replay(stubs, ""), "E") == (1, 7)
    assert run(sealed("light: all\n"), "N") == (5, 1)


def test_a_run_spends_no_steps_on_a_dead_end_in_sight_or_on_a_lost_game():
    corridor = "rule: beacon\nlight: 3\n{}\n##############\n#E.S.........#\n##############"
    assert run(replay(level_of(corridor.format("")), ""), "E") == (1, 9)
    game = replay(level_of(corridor.format("steps: 6")), "")
    assert (run(game, "E"), game.over) == ((1, 6), False)


def test_a_run_does_not_pass_a_short_dead_end_whose_end_is_unseen():
    level = level_of("rule: beacon\nlight: 1\n#########\n#S..E...#\n" + "###.#####\n" * 4 + "#" * 9)
    assert run(replay(level, ""), "E") == (1, 3)


def test_a_game_is_hopeless_only_when_seen_walls_show_it():
    assert sealed("steps: 20\n").referee.hopeless() is None
    assert "cannot reach the beacon in 19 steps" in sealed("steps: 19\n").referee.hopeless().text
    assert sealed("steps: 28\n", PROOF[:20]).referee.hopeless() is None


def test_a_level_with_no_way_out_can_be_walked():
    game = replay(level_of("rule: beacon\nsteps: 9\nS.#E\n..#."), "ESWC")
    assert (game.referee.hints(), game.referee.review(), game.referee.hopeless()) == ([], [], None)


@pytest.mark.parametrize(
    ("text", "code"),
    [("light: 0\n" + SEALED, "no-light"), ("rule: beacon\nS" + "." * 49_999 + "E", "too-large")],
    ids=["dark", "large"],
)
def test_invalid_levels(text, code):
    with pytest.raises(LevelError) as error:
        level_of(text)
    assert [problem.code for problem in error.value.problems] == [code]


@pytest.mark.parametrize(
    ("text", "codes"),
    [(SEALED, []), ("light: all\n" + SEALED, ["no-reasoning"]), (UNFAIR, ["unfair-fork"])],
    ids=["fine", "lit", "unfair"],
)
def test_warnings(text, codes):
    level = level_of(text)
    assert [flaw.code for flaw in weaknesses(level, judge(level))] == codes


@pytest.mark.parametrize(
    ("header", "lacks"),
    [
        ("", "a trap"),
        ("compass: 2\nsteps: 9\n", "a way out within the steps; exactly 1 press; a trap"),
        ("light: all\n", "a fork that takes a press; 2 more reasoned forks; a trap"),
    ],
)
def test_the_explanation_says_what_a_level_lacks_to_be_good(header, lacks):
    level = level_of(header + SEALED)
    facts = dict(rule_of(level).explain(level, judge(level)).facts)
    assert (facts["good"], facts["lacks"].split(" (")[0]) == ("no", lacks)


def test_the_explanation_has_the_rival_of_a_pressed_fork_and_the_reason_of_any_other():
    level = level_of("compass: 0\nsteps: 3\n" + SEALED)
    reasons = rule_of(level).explain(level, judge(level)).reasons
    assert (len(reasons), reasons.get((9, 1))) == (5, None)
    assert set(level.exit_tiles) < set(reasons[5, 1].highlights["line"])
    assert (reasons[7, 5].title, reasons[7, 5].text[-16:]) == ("Reasoned", "the way is east.")


def test_the_explanation_places_each_kind_of_fork():
    level = level_of(SEALED)
    places = rule_of(level).explain(level, judge(level)).places
    assert places == {
        "pressed": [(5, 1)],
        "reasoned": [(7, 5), (7, 7), (7, 11)],
        "plain": [(3, 11)],
        "trap": [],
    }


def test_a_way_that_a_hint_finds_by_counting_steps_is_no_guess_even_after_one():
    game = replay(generate("beacon-easy-78191"), "EWEEEENNWWWWWWSSSSCEESSEESSEEEE")
    assert "Count the steps" in game.referee.hints()[0].text
    game.act("E")
    assert game.guesses == 1
