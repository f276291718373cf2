import re
from dataclasses import replace
from itertools import combinations

import pytest
from support import reference
from support.driving import playing
from support.mazes import THREE_DOORS, level_of, random_doors_level

from mazegame import generate, judge, replay
from mazegame.board.looks import looks_for
from mazegame.formats.levelfile.writing import to_text
from mazegame.gameplay.attempt import Attempt
from mazegame.rules.doors.splits import new_splits
from mazegame.ui.panels import panel_for
from mazegame.ui.screens.play import hud
from mazegame.ui.screens.play.effects import Effects
from mazegame.ui.text import PANEL_WIDTH, width_of

COMB = "compass: 1\nsteps: 11\n\n?...?\n##.##\n##.##\n##.##\n##.?#\n##S##"


def drawn(board):
    """The glyphs of a scene, a row to a line."""
    grid = board.grid

    def glyph(tile):
        mark = board.mark_at(tile)
        return mark.glyph if mark else "##" if grid.walls[tile] else "  "

    return [
        "".join(glyph(grid.tile((row, col))) for col in range(grid.cols))
        for row in range(grid.rows)
    ]


def words(lines):
    return [" ".join("".join(text for text, _ in line).split()) for line in lines]


def panel_after(text, actions):
    return panel_for(Attempt(replay(level_of(text), actions)))


def test_the_board_shows_the_split_without_colour():
    assert drawn(panel_after(COMB, "N").scene()) == [
        "A↑• ◇ • B↑",
        "####• ####",
        "####• ####",
        "####↑ ####",
        "####@ C→##",
        "####· ####",
    ]


def test_each_route_has_the_ink_of_its_door_and_of_its_row_in_the_table():
    for seed in range(60):
        level = random_doors_level(seed, most=8, most_doors=8)
        if not level.compass:
            continue
        panel, floor = panel_for(Attempt(replay(level, ""))), reference.floor_of(level)
        board, lines = panel.scene(), panel.lines(30)
        assert all(width_of(line) <= PANEL_WIDTH for line in lines)
        for letter, door in zip("ABCDEFGH", level.doors, strict=False):
            away, at = reference.distances(floor, [door]), level.start
            way = reference.needle(floor, away, at)
            assert board.marks[level.grid.tile(door)].ink == f"door-{way}"
            assert any((letter, f"answer-{way}") in line for line in lines)
            while at != door:
                at = reference.neighbours(floor, at)[reference.needle(floor, away, at)]
                path = next(path for path in board.paths if level.grid.tile(at) in path.tiles)
                assert path.mark.ink == f"route-{way}"


def test_a_tile_is_marked_where_a_press_first_parts_two_doors():
    for seed in range(60):
        level = random_doors_level(seed, most=8)
        floor, solver = reference.floor_of(level), judge(level).solver
        home = reference.distances(floor, [level.start])
        aways = [reference.distances(floor, [door]) for door in level.doors]
        needles = {at: [reference.needle(floor, away, at) for away in aways] for at in home}
        expected = {
            level.grid.tile(at): steps
            for at, steps in home.items()
            if steps
            and all(
                any(
                    old and old == other_old and new and other_new and new != other_new
                    for (old, new), (other_old, other_new) in combinations(
                        zip(needles[before], needles[at], strict=True), 2
                    )
                )
                for before in reference.neighbours(floor, at).values()
                if home[before] < steps
            )
        }
        assert new_splits(solver.chart, solver.chart.all, level.start_tile) == expected


def test_a_tie_is_spelt_out():
    assert "A is as near by ←, but the needle prefers ↑." in " ".join(
        words(panel_after("?.#\n.S?", "").lines(10))
    )
    assert "as near" not in " ".join(words(panel_after(COMB, "N").lines(10)))


@pytest.mark.parametrize("look", ["dark", "light", "colour-blind", "16-colour"])
def test_the_four_answers_have_four_colours(look):
    for system in ("truecolor", "256"):
        inks = looks_for(system, no_color=False)[look]
        assert len({inks.colour(f"door-{way}") for way in "NESW"}) == 4
        assert len({inks.text(f"route-{way}").color for way in "NESW"}) == 4


def test_a_perfect_win_shows_the_tree_of_answers_and_no_mistake():
    panel = panel_after(COMB, "NEWNNNNCEE")
    assert words(panel.ending_lines()) == ["Whichever door it was:", "→ B you 9", "← A 9"]
    assert "×" not in "".join(drawn(panel.ending_scene()))


def test_only_the_step_that_cost_something_is_marked():
    panel = panel_after(COMB, "NEWNNNSNNCEE")
    assert [row.count("×") for row in drawn(panel.ending_scene())] == [0, 0, 1, 0, 0, 0]
    assert words(panel.ending_lines())[0] == "× this cost steps"


@pytest.mark.parametrize(("actions", "at"), [("CNNNNNEEWW", (5, 2)), ("NECWNNNNEEWW", (4, 3))])
def test_the_slip_shows_even_on_the_start_or_on_a_door(actions, at):
    panel = panel_after(COMB, actions + "EW")
    board = panel.ending_scene()
    board.highlight(panel.game.referee.slip().highlights)
    assert drawn(board)[at[0]][2 * at[1]] == "!"


async def test_hints_lead_to_the_tile_and_a_door_out_of_reach_offers_the_way_back():
    async with playing(COMB) as player:
        await player.press("i", "i", "i")
        assert "Try door C" in player.text
        await player.play("NSNSNSN")
        assert "Door A is 6 steps" in player.text
        await player.press("b")
        assert player.screen.game.referee.hints()[0].tone == "good"


async def test_doors_preview_here_and_at_a_tile_pointed_at():
    async with playing("compass: 1\n?.?..S...?") as player:
        assert "→  C 4" in player.text
        assert "←  A 5   B 3" in player.text
        await player.press("tab", "A")
        assert "4 steps from you" in player.text
        assert "You try B first" in player.text
        assert "→  C 8!" in player.text
        await player.press("tab")
        await player.pilot.hover(offset=player.offset_of((0, 7)))
        assert "2 steps from you" in player.text


async def test_doors_are_struck_out_and_undo_brings_them_back():
    async with playing("compass: 1\n?.?..S...?") as player:
        await player.press("space")
        assert "That rules out C" in player.text
        assert re.search("@← +c", player.text)
        await player.press("u")
        assert (player.screen.game.doors, player.screen.game.presses_left) == (
            ((0, 0), (0, 2), (0, 9)),
            1,
        )


async def test_doors_are_lit_whatever_the_light():
    async with playing("light: 0\n" + THREE_DOORS) as player:
        scene = player.screen.view.scene
        assert {scene.ground(tile) for tile in scene.grid.open_tiles()} == {"floor"}


async def test_once_a_hint_says_that_the_game_is_lost_the_header_does_too():
    deep = generate(rule="doors", deep=True, seed="1")
    async with playing(to_text(replace(deep, hint="Spoiler"))) as player:
        there = player.screen.game.verdict.route[0]
        back = "SWNE"["NESW".index(there)]
        await player.play((there + back) * 2)
        assert "innable" not in player.text
        await player.press("i")
        assert ("No longer winnable" in player.text, "Spoiler" in player.text) == (True, False)
        await player.play(there)
        assert "No longer winnable" in player.text
        await player.press("b")
        assert ("No longer" in player.text, "You can still win" in player.text) == (False, True)


TERRAIN = "rule: doors\ncompass: 0\nsteps: 30\n\n?.~~S+..=...?\n########.####\n########...?#"


def test_terrain_shows_without_colour_and_no_route_hides_it():
    assert drawn(panel_after(TERRAIN, "").scene())[0] == "A←• •~←~@ +1• • ==• • • B→"
    assert drawn(panel_after(TERRAIN, "EWW").scene())[0] == "A   ~~@~· ·     ==      B "


async def test_pointing_at_a_milestone_shows_its_split_and_gives_no_answer_away():
    async with playing(TERRAIN.replace("...?#", "..?.#")) as player:
        await player.press("tab", "D")
        assert "4 steps: B C" in player.text and "8 steps: A" in player.text
        await player.press("d")
        assert "You pass == first" in player.text
        assert "←  A 9" in player.text and "→  B 3" in player.text


async def test_the_needle_spins_on_lodestone_and_a_spare_reaches_the_compass():
    async with playing(TERRAIN) as player:
        assert "If you had a press" in player.text
        await player.play("EWWC")
        assert re.search("Spinning +●", player.text)
        assert "only spins on lodestone" in player.text


def test_a_spare_flies_off_the_board_toward_the_compass(monkeypatch):
    attempt, effects, columns = Attempt(replay(level_of(TERRAIN), "")), Effects(enabled=True), []
    for now, action in ((0, "N"), (0, "E"), (0.1, "N"), (0.3, "N"), (1, "N")):
        monkeypatch.setattr("mazegame.ui.screens.play.effects.monotonic", lambda now=now: now)
        attempt.act(action)
        effects.watch(attempt.game)
        columns.append(drawn(hud.playing(attempt, None, effects, 20).board)[0].find("+1") // 2)
    assert columns == [5, -1, 7, 10, -1]


def test_a_deep_level_keeps_its_split_marks_for_the_first_hint():
    attempt = Attempt(replay(generate("doors-expert-1"), ""))
    assert "◇" not in "".join(drawn(panel_for(attempt).scene()))
    attempt.next_hint()
    assert "◇" in "".join(drawn(hud.playing(attempt, None, Effects(enabled=False), 20).board))


def test_text_that_teaches_goes_once_the_player_is_seasoned():
    game = replay(level_of(COMB), "N")
    new, old = (
        " ".join(words(panel_for(Attempt(game, is_seasoned=it)).lines(20))) for it in (False, True)
    )
    assert "Luck never helps" in new and "Numbers are steps" in new
    assert old == "If you press here ↑ A 6 B 6 → C 1"


def test_the_tree_of_answers_has_a_branch_for_each_reading_of_a_milestone():
    panel = panel_after("rule: doors\ncompass: 0\n\n?..=S....?", "WEEEEEE")
    assert words(panel.ending_lines())[1:] == ["(3) A 4", "(6) B you 7", "(3): milestone said 3"]
