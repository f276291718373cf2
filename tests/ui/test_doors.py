from dataclasses import replace
from itertools import pairwise

import pytest
from support import reference
from support.board import NO_COLOUR, drawn, marked, panel_text, positions_painted, text_of
from support.driving import playing
from support.mazes import CAMPAIGN, THREE_DOORS, level_of, random_doors_level

from mazegame import generate, judge, load, replay
from mazegame.formats.levelfile.writing import to_text
from mazegame.gameplay.attempt import Attempt
from mazegame.ui.panels import panel_for
from mazegame.ui.panels.gauges import Room
from mazegame.ui.screens.play import hud
from mazegame.ui.screens.play.effects import Effects
from mazegame.ui.text import PANEL_WIDTH, width_of

COMB = "compass: 1\nsteps: 11\n\n?...?\n##.##\n##.##\n##.##\n##.?#\n##S##"
TERRAIN = "rule: doors\ncompass: 0\nsteps: 30\n\n?.~~S+..=...?\n########.####\n########...?#"
ROOM = Room(NO_COLOUR, PANEL_WIDTH, 20)


def words(lines):
    return " ".join(" ".join(text_of(lines)).split())


def panel_after(text, actions):
    return panel_for(Attempt(replay(level_of(text), actions)))


def test_the_board_shows_each_doors_answer_and_route_without_colour():
    assert drawn(panel_after(COMB, "N").scene()) == [
        "A↑━━┳━━━B↑",
        "####┃ ####",
        "####┃ ####",
        "####┃ ####",
        "####@ C→##",
        "####╵ ####",
    ]


def test_each_door_has_its_route_its_arrow_and_the_steps_that_would_be_left():
    for seed in range(60):
        level = random_doors_level(seed, most=8, most_doors=8)
        if not level.compass:
            continue
        game, floor = replay(level, ""), reference.floor_of(level)
        board, lines = panel_for(Attempt(game)).scene(), panel_for(Attempt(game)).lines(ROOM)
        assert all(width_of(line) <= PANEL_WIDTH for line in lines)
        for letter, door in zip("ABCDEFGH", level.doors, strict=False):
            away, at = reference.distances(floor, [door]), level.start
            way, left = reference.needle(floor, away, at), game.steps_left - away[at]
            sign = "!" if left < 0 else "↑→↓←"["NESW".index(way)]
            assert board.marks[level.grid.tile(door)][:2] == (letter + sign, "door")
            assert any((letter, way) in line for line in lines)
            assert f" {letter} {left:+} " in words(lines)
            (route,) = (line.joined(level.grid) for line in board.lines if line.ink == way)
            while at != door:
                at = reference.neighbours(floor, at)[reference.needle(floor, away, at)]
                assert level.grid.tile(at) in route


def test_a_tie_is_spelt_out():
    (tie, _), (none, _) = (
        panel_after("?.#\n.S?", "").notes(ROOM),
        panel_after(COMB, "N").notes(ROOM),
    )
    assert words(tie) == "Two routes to A are equally short. The compass prefers ↑ to ←."
    assert not none


def test_after_a_win_each_other_answer_has_a_plan_on_the_board():
    (_, _), (board, caption) = panel_after(COMB, "NEWNNNNCEE").ending_pages()
    assert caption.endswith("told west. Then the thick line would win at door A in 9 steps.")
    assert drawn(board)[0] == "A◆━━← · × "
    (_, _), (_, caption) = panel_after(
        "rule: doors\ncompass: 0\n\n?..=S....?", "WEEEEEE"
    ).ending_pages()
    assert caption.endswith("3 steps away. Then the thick line would win at door A in 4 steps.")


def test_every_other_plan_is_one_unbroken_walk_from_the_start_to_its_door():
    for level in [level for level in map(load, CAMPAIGN[::5]) if level.doors]:
        pages = panel_for(Attempt(replay(level, judge(level).proof))).ending_pages()
        for board, caption in pages[1:]:
            ((walk,),) = (line.walks for line in board.lines)
            assert (walk[0], [walk[-1]]) == (level.start_tile, board.exits)
            assert all(b in level.grid.ways(a).values() for a, b in pairwise(walk))
            assert caption.endswith(f" in {len(walk) - 1} steps.")


async def test_tab_goes_through_the_other_answers():
    async with playing(COMB) as player:
        await player.play("NEWNNNNCEE")
        await player.press("tab")
        assert "Suppose you had been told west" in player.text
        await player.press("tab")
        assert "Escaped in 9 steps" in player.text


@pytest.mark.parametrize(("actions", "at"), [("CNNNNNEEWW", (5, 2)), ("NECWNNNNEEWW", (4, 3))])
def test_the_mistake_shows_even_on_the_start_or_on_a_door(actions, at):
    board = hud.Ending(Attempt(replay(level_of(COMB), actions + "EW"))).board
    assert "!" in drawn(board)[at[0]][2 * at[1] : 2 * at[1] + 2]


def test_a_last_door_that_is_out_of_reach_never_turns_green():
    within, beyond = (
        panel_after("steps: 6\ncompass: 0\n?.S..?", it).scene() for it in ("EEE", "WW")
    )
    assert (within.exits, len(beyond.exits)) == ((), 0)
    assert len(panel_after("steps: 7\ncompass: 0\n?.S..?", "WW").scene().exits) == 1


async def test_a_lost_game_says_why_and_offers_the_way_back():
    async with playing(COMB) as player:
        await player.play("NSNSNSN")
        assert "This game is lost" in player.text and "Press b to go back" in player.text
        await player.press("b")
        assert player.screen.game.referee.hints()[0].tone == "good"
        assert "lost" not in player.text


async def test_the_steps_left_at_each_door_follow_the_pointer():
    async with playing("compass: 1\nsteps: 9\n?.?..S...?") as player:
        assert "→ C +5 ← A +4 B +6" in panel_text(player)
        await player.press("tab", "A")
        assert "→ C -3 ← A +4 Walking there rules out B." in panel_text(player)
        await player.press("tab")
        await player.pilot.hover(offset=player.offset_of((0, 7)))
        await player.until(lambda: "→ C +5 ← A +0 B +2" in panel_text(player))


async def test_a_door_that_is_ruled_out_shuts_and_undo_brings_it_back():
    async with playing("compass: 1\n?.?..S...?") as player:
        await player.press("space")
        assert (marked(player, "shut-door"), len(marked(player, "door"))) == ({(0, 9)}, 2)
        await player.press("u")
        assert (marked(player, "shut-door"), player.screen.game.presses_left) == (set(), 1)


def test_a_door_shuts_and_the_last_one_opens_over_a_moment(monkeypatch):
    attempt, changing = Attempt(replay(level_of("compass: 1\n?..S...?"), "")), []
    effects = Effects(attempt, enabled=True)
    attempt.act("C")
    for now in 0, 0.3, 1:
        monkeypatch.setattr("mazegame.ui.screens.play.effects.monotonic", lambda now=now: now)
        effects.watch()
        marks = hud.playing(attempt, None, effects, ROOM).board.marks.values()
        changing.append(sorted(mark.picture for mark in marks if mark.replacing))
    assert changing == [["exit", "shut-door"], ["exit", "shut-door"], []]


async def test_doors_are_lit_whatever_the_light():
    async with playing("light: 0\n" + THREE_DOORS) as player:
        assert not positions_painted(player.screen.view.scene, "fog")


async def test_once_a_hint_says_that_the_game_is_lost_the_title_bar_does_too():
    deep = generate(rule="doors", deep=True, seed="1")
    async with playing(to_text(replace(deep, hint="Spoiler"))) as player:
        there = player.screen.game.verdict.route[0]
        await player.play((there + "SWNE"["NESW".index(there)]) * 2)
        await player.press("i")
        assert ("This game is lost" in player.text, "Spoiler" in player.text) == (True, False)
        await player.play(there)
        assert "This game is lost" in player.text
        await player.press("b")
        assert ("is lost" in player.text, "You can still win" in player.text) == (False, True)


def test_terrain_shows_without_colour_and_a_spare_press_goes_when_it_is_taken():
    assert drawn(panel_after(TERRAIN, "").scene())[0] == "A←━━━━━━@ +1━━━━= ━━━━━━B→"
    assert drawn(panel_after(TERRAIN, "EWW").scene())[0] == "A · ~~@ ──╴ · · = · · · B "


async def test_pointing_at_a_milestone_shows_its_rows_and_gives_no_answer_away():
    async with playing(TERRAIN.replace("...?#", "..?.#")) as player:
        await player.press("tab", "D")
        assert "= B +22 C +22 = A +18" in panel_text(player)
        await player.press("d")
        assert "→ B +22 ← A +16 C +20" in panel_text(player)


def test_the_needle_spins_on_lodestone(monkeypatch):
    attempt, angles = Attempt(replay(level_of(TERRAIN), "EW")), []
    effects = Effects(attempt, enabled=True)
    attempt.act("W")
    for now in 0, 0.1, 0.2, 0.3, 2:
        monkeypatch.setattr("mazegame.ui.screens.play.effects.monotonic", lambda now=now: now)
        effects.watch()
        angles.append(effects.needle)
    assert len(set(angles[:4])) == 4 and angles[4] is None
    assert "The compass fails here." in words(panel_for(attempt).lines(ROOM))


def test_diamonds_show_only_in_a_hint():
    attempt = Attempt(replay(generate("doors-expert-1"), ""))
    assert "◇" not in "".join(drawn(panel_for(attempt).scene()))
    attempt.next_hint()
    board = hud.playing(attempt, None, Effects(attempt, enabled=False), ROOM).board
    assert ("◇" in "".join(drawn(board))) == ("◇" in attempt.hint.text)


def test_the_sentence_that_teaches_goes_once_the_player_knows_the_rule():
    game = replay(level_of(COMB), "N")
    new, old = (words(panel_for(Attempt(game, knows_rule=it)).lines(ROOM)) for it in (False, True))
    assert old == "Steps you would have left at each door: ↑ A +4 B +4 → C +9"
    assert new == f"{old} A press here would rule out all but one of these groups."


def test_an_arrow_shows_where_a_spare_press_once_lay():
    panel = panel_after("rule: doors\ncompass: 0\nsteps: 30\n\n?..S+....?", "ECEE")
    assert drawn(panel.scene())[0][8] == "→"
