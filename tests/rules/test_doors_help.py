"""Hints, reviews, measures and cures, against the plain recurrence and by following them."""

import random
import re
import textwrap
from dataclasses import replace
from datetime import date
from functools import cache
from math import log2

import pytest
from support import reference
from support.mazes import CAMPAIGN, THREE_DOORS, doors_level, level_of

from mazegame import Game, judge, load, replay
from mazegame.rules import generate, rule_of, weaknesses
from mazegame.rules.doors import difficulty
from mazegame.rules.doors.chart import members
from mazegame.rules.doors.difficulty import play_hastily
from mazegame.rules.generation.recipe import Recipe


def with_slack(seed, slack, **options):
    level = doors_level(seed, **options)
    return replace(level, steps=judge(level).par + slack)


def wandering(level, seed, blunders=0.15):
    """Each position of a game that is played well, but for some random actions."""
    rng, game = random.Random(seed), Game(level, judge(level))
    while not game.over:
        yield game
        best = game.verdict.solver.best_action(game.referee.now)
        game.act(rng.choice("NESWC") if rng.random() < blunders else best)


def finished(level, seed):
    *_, game = wandering(level, seed)
    return game


def follow(game, route):
    for tile in route[1:]:
        game.act(next(way for way, to in game.level.grid.ways(game.tile).items() if to == tile))


def cost_now(cost, game):
    spares = frozenset(map(game.level.grid.position, game.referee.now.spares))
    return cost(frozenset(game.doors), game.presses_left, game.position, spares)


def fits_the_panel(remark):
    return len(textwrap.wrap(remark.text, 23)) <= 10


def test_following_the_last_hint_wins_in_par():
    for seed in range(150):
        level = with_slack(seed, seed % 3, most=8, most_doors=7)
        game = Game(level, judge(level))
        while not game.over:
            first, *_, last = hints = game.referee.hints()
            assert first.tone == "good"
            line = last.highlights.get("line", [game.tile])
            if len(hints) == 3:
                assert line[-1] in hints[1].highlights["shaded"]
            follow(game, line)
            if re.search("Press the compass|and press", last.text):
                game.act("C")
        assert (game.won, game.steps_taken) == (True, game.verdict.par), seed


def test_hints_and_hopelessness_agree_with_the_plain_recurrence():
    lost = plainly = 0
    for seed in range(120):
        level = with_slack(seed, seed % 4, most=7)
        cost = reference.doors_cost(level)
        for game in wandering(level, seed):
            spare = game.steps_left - cost_now(cost, game)
            hints, hopeless = game.referee.hints(), game.referee.hopeless()
            assert all(map(fits_the_panel, hints))
            if spare >= 0:
                assert f"with {spare or 'no'} step" in hints[0].text
                assert (hints[0].after, hopeless) == (None, None)
                continue
            lost, plainly = lost + 1, plainly + bool(hopeless)
            assert game.rewound(hints[0].after).referee.hints()[0].tone == "good"
            assert game.rewound(hints[0].after + 1).referee.hints()[0].tone == "bad"
            now, chart = game.referee.now, game.referee.chart
            must_walk = not (now.presses or now.spares or chart.milestones)
            if must_walk or chart.farthest(now.doors, game.tile) > game.steps_left:
                assert hopeless.after == hints[0].after
    assert lost >= plainly > 20


def test_hints_tell_a_little_more_each_time():
    game = replay(
        level_of("compass: 1\nsteps: 11\n\n?...?\n##.##\n##.##\n##.##\n##.?#\n##S##"), "N"
    )
    assert [hint.text for hint in game.referee.hints()] == [
        "You can still win, with 2 steps to spare. "
        "The tiles marked ◇ are worth a look as places to press.",
        "Step on a door first, so that there are fewer doors to tell apart. "
        "Start with a door among the shaded tiles.",
        "Follow the thick line to door C.",
    ]
    follow(game, game.referee.hints()[-1].highlights["line"])
    game.act("W")
    assert game.referee.hints()[-1].text == (
        "Follow the thick line to the tile marked !, and press the compass there."
    )


def test_the_shaded_area_is_not_centred_on_the_tile_that_it_hints_at():
    game = replay(level_of("compass: 0\n?" + "." * 20 + "S........?........"), "")
    _, vague, exact = game.referee.hints()
    area, spot = sorted(vague.highlights["shaded"]), exact.highlights["line"][-1]
    assert spot in area and spot != area[len(area) // 2]


def test_a_hint_says_what_a_press_too_soon_would_leave():
    level = level_of(THREE_DOORS)
    game = replay(level, judge(level).proof.partition("C")[0][:-2])
    assert game.referee.hints()[1].text == (
        "A press here would leave B and C, which are too far apart. "
        "Among the shaded tiles, press where the compass must keep only A, or only C, or only B."
    )


def test_a_hint_warns_of_a_press_only_if_it_would_split_the_doors_and_lose():
    warned = set()
    for seed in range(40):
        level = with_slack(seed, seed % 5)
        for game in wandering(level, seed, blunders=0):
            if any("A press here" in hint.text for hint in game.referee.hints()):
                after = replay(level, "".join(game.actions) + "C")
                assert after.doors != game.doors and after.referee.slip(), seed
                warned.add(seed)
    assert warned


@pytest.mark.parametrize(
    ("text", "actions", "told"),
    [
        (
            "compass: 0\nsteps: 9\n\n?.S....?",
            "E",
            "Going east from the tile marked ! was a wrong turn. "
            "With no press left, walking to A and B takes 10 steps, and you have 8.",
        ),
        (
            "compass: 1\nsteps: 4\n\n?..?\n#.##\n#S##",
            "C",
            "Your press on the tile where you stand ruled out no door. "
            "With no press left, walking to A and B takes 6 steps, and you have 4.",
        ),
        (
            "compass: 1\nsteps: 3\n\n?..S..?",
            "E",
            "You walked past the tile marked ! without using the compass. "
            "Door A could be the last one left, but it is 4 steps away, and you have 2.",
        ),
        (
            "compass: 0\nsteps: 9\n\n?.S....?",
            "EEEEE",
            "Walking to door B used too many steps. Door A is 7 steps away, and you have 4.",
        ),
        (
            "compass: 0\nsteps: 11\n\n?.S....?",
            "EE",
            "You walked too far: the tile marked ! was the last place to turn back. "
            "With no press left, walking to A and B takes 10 steps, and you have 9.",
        ),
    ],
)
def test_a_loss_is_told_with_its_cause_and_a_count_that_the_player_can_check(text, actions, told):
    assert replay(level_of(text), actions).referee.hopeless().text == told


def test_the_last_door_is_said_to_open_only_if_it_can_be_reached():
    level = level_of("compass: 0\nsteps: 9\n\n?.S....?")
    assert [replay(level, walk).referee.news for walk in ("WW", "EEEEE")] == [
        "Door A is ruled out. Only B is left, so it opens!",
        "Door B is ruled out. Only A is left, but it is out of reach.",
    ]


MARKS = {
    "spot": "marked !",
    "line": "he thick line",
    "shaded": "shaded tiles",
    "striped": "striped tiles",
    "diamond": "◇",
}
JARGON = (
    r"(?i)\b(exit|real door|par|needle|slip\w*|split\w*|group|cost|extra steps?|way out|luck)\b"
)


def test_in_every_level_each_mark_that_is_named_is_drawn_and_no_other_is():
    seen = set()
    for seed, level in enumerate(level for level in map(load, CAMPAIGN) if level.doors):
        shown = []
        for blunders in (0, 0.2):
            for game in wandering(level, seed, blunders):
                assert not re.search(JARGON, game.referee.news)
                if game.referee.news or game.steps_taken % 8 == 0:
                    shown += [*game.referee.hints(), game.referee.hopeless(), game.referee.slip()]
            shown += game.referee.review()
        assert not re.search(JARGON, f"{level.note} {level.hint}"), level.title
        for remark in filter(None, shown):
            named = {kind for kind, words in MARKS.items() if words in remark.text}
            assert named == set(remark.highlights), (level.title, remark)
            assert all(remark.highlights.values()), (level.title, remark)
            assert fits_the_panel(remark) and not re.search(JARGON, remark.text), remark.text
            seen |= named
    assert seen == set(MARKS)


def test_a_diamond_is_where_a_press_first_tells_more_and_every_door_is_still_in_reach():
    rows = "#####?#####\n#####.#####\n###?#.#####\n###.#.#####\n#S.......?#"
    level = level_of(f"compass: 1\nsteps: 12\n\n{rows}")
    diamonds = replay(level, "").referee.hints()[0].highlights["diamond"]
    assert sorted(map(level.grid.position, diamonds)) == [(4, 3), (4, 5)]


def test_a_hint_singles_out_one_of_two_spare_presses():
    game = replay(level_of("rule: doors\ncompass: 0\n\n?........+S.+........?"), "")
    _, vague, exact = game.referee.hints()
    spare = exact.highlights["line"][-1]
    assert exact.text == "Follow the thick line to the spare press at its end."
    assert vague.highlights["shaded"] & game.referee.chart.spares == {spare}


def test_the_mistakes_of_a_loss_end_with_the_slip():
    game = replay(level_of("compass: 0\nsteps: 9\n\n?.S....?"), "EE")
    assert game.referee.history.costs() == {0: 2}


def test_an_unwinnable_level_has_no_slip_to_go_back_to():
    game = replay(level_of(THREE_DOORS, steps=20), "")
    assert [(hint.tone, hint.after) for hint in game.referee.hints()] == [("bad", None)]
    assert play_hastily(game.level, game.verdict).referee.review() == []


def test_the_mistakes_of_a_win_add_up_to_its_steps_over_par():
    over_par = 0
    for seed in range(200):
        game = finished(with_slack(seed, 6, most=8, most_doors=7), seed)
        review = game.referee.review()
        assert all(remark.title and fits_the_panel(remark) for remark in review)
        assert [remark.after for remark in review] == sorted(remark.after for remark in review)
        if game.won:
            costs = [re.search(r"wasted (\d+)", it.text)[1] for it in review if it.tone == "bad"]
            assert sum(map(int, costs)) == game.steps_taken - game.verdict.par
            over_par += bool(costs)
        else:
            assert (review[-1].title, review[-1].after) == (
                "What went wrong",
                game.referee.slip().after,
            )
    assert over_par > 30


def test_the_tree_of_answers_finds_every_door_in_time():
    """With the exit fixed and the compass honest, the branch that fits its answers gets there."""
    for seed in range(150):
        game = finished(with_slack(seed, 4, most=8, most_doors=7), seed)
        if not game.won:
            continue
        level, history = game.level, game.referee.history
        floor, played = reference.floor_of(level), history.played()
        assert played.route == game.tiles
        whole = [played]
        for count, press in enumerate(history.answers):
            walked = game.tiles[: history.situations[press + 1].taken]
            for branch in history.unplayed(press):
                presses = played.asked_at[: count + 1] + branch.asked_at
                whole.append(branch._replace(route=walked + branch.route, asked_at=presses))
        assert all(len(it.route) - 1 == it.steps <= game.steps_taken for it in whole)
        most = game.verdict.compass + len(history.solver.chart.spares)
        assert all(sum(way in [*"NESW"] for way in it.answers) <= most for it in whole)
        for door in level.doors:
            away = reference.distances(floor, [door])

            def finds(branch, door=door, away=away, floor=floor, grid=level.grid):
                if grid.tile(door) not in branch.route:
                    return False
                found = branch.route.index(grid.tile(door))
                return all(
                    way
                    in (
                        reference.needle(floor, away, grid.position(tile)),
                        away[grid.position(tile)],
                    )
                    for tile, way in zip(branch.asked_at, branch.answers, strict=True)
                    if tile not in branch.route[found:]
                )

            assert any(map(finds, whole)), seed


def test_another_best_line_than_the_proof_has_no_mistake():
    level = generate(Recipe(date(2027, 1, 1).isoformat(), "doors", 23, 17, doors=6, compass=2))
    game = Game(level, judge(level))
    solver = game.verdict.solver
    while not game.over:
        now = game.referee.history.now
        ways = reversed(level.grid.ways(game.tile).items())
        good = (w for w, to in ways if solver.fits(solver.walked(now, to), game.verdict.par))
        game.act(next(good, "C"))
    assert game.stars == 3
    assert "".join(game.actions) != game.verdict.proof
    assert "bad" not in [remark.tone for remark in game.referee.review()]


def plain_luck(level, verdict):
    solver, chart, offsets = verdict.solver, verdict.solver.chart, level.grid.offsets

    @cache
    def chance(now, behind):
        if now.taken > verdict.steps or len(members(now.doors)) == 1:
            return now.taken + chart.farthest(now.doors, now.tile) <= verdict.steps
        groups, chances = chart.by_needle(now.doors, now.tile), []
        if now.presses and len(groups) > 1:
            chances.append(chance(solver.pressed(now)[1], None))
        ways = [now.tile + offsets[way] for way in groups]
        for step in [step for step in ways if step != behind] or ways:
            there = solver.walked(now, step)
            chances.append(chance(there, now.tile if there.doors == now.doors else None))
        return sum(chances) / len(chances)

    return -log2(chance(solver.start(verdict.compass), None))


def test_luck_is_exact_or_else_says_that_it_is_a_bound(monkeypatch):
    bounds = 0
    for seed in range(0, 120, 2):
        level = with_slack(seed, 2, most=7)
        verdict = judge(level)
        luck = difficulty.luck(verdict)
        if luck.bits == float("inf"):
            continue
        assert luck == (pytest.approx(plain_luck(level, verdict)), True)
        with monkeypatch.context() as patch:
            patch.setattr(difficulty, "_MOST_SITUATIONS", 20)
            rough = difficulty.luck(verdict)
        assert rough.bits >= luck.bits - 1e-9
        assert rough.bits == pytest.approx(luck.bits) or not rough.exact
        bounds += not rough.exact
    assert bounds > 5


def test_first_presses_are_those_that_a_search_of_the_game_finds():
    for seed in range(60):
        level = with_slack(seed, seed % 3)
        verdict, cost = judge(level), reference.doors_cost(level)
        expected, seen, walks = set(), set(), [""]
        for actions in walks:
            game = Game(level, verdict, actions)
            if game.over or (before := (game.doors, game.tile, game.referee.now.spares)) in seen:
                continue
            seen.add(before)
            walks += [actions + way for way in level.grid.ways(game.tile)]
            game.act("C")
            left = cost_now(cost, game)
            if game.doors != before[0] and left <= game.steps_left:
                expected.add(game.tile)
        tiles, complete = difficulty.first_presses(verdict)
        assert (set(tiles), complete) == (expected, True), seed


def test_explain():
    level = level_of(THREE_DOORS)
    found = rule_of(level).explain(level, judge(level))
    assert dict(found.facts) == {
        "par by presses": "0:38  1:30",
        "detour": "0",
        "hasty player": "loses",
        "deep": "no",
        "to be deep": "a detour of 4: try a press fewer, or a door more",
        "luck needed": "4.2 bits",
    }
    assert found.places == {"first press": [(5, 3)]}


def test_a_cure_leaves_no_weakness_and_is_offered_whenever_a_budget_would():
    cured = 0
    for seed in range(150):
        level = with_slack(2 * seed, seed % 5 * 2, most=8, most_doors=6)
        for flaw in weaknesses(level, judge(level))[:1]:
            if keys := {k: int(v) for k, v in re.findall(r"(compass|steps): (\d+)", flaw.cure)}:
                mended, cured = replace(level, **keys), cured + 1
                assert judge(mended).winnable
                assert not weaknesses(mended, judge(mended))
                continue
            for presses in range(len(level.doors)):
                tightest = replace(level, compass=presses, steps=None)
                assert weaknesses(tightest, judge(tightest)), seed
    assert cured > 20
