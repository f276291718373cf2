import re
import threading

import pytest
from support.driving import playing
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, THREE_DOORS, level_of
from textual import events

from mazegame import judge, load
from mazegame.formats.levelfile.writing import to_text
from mazegame.gameplay.session import Session
from mazegame.rules import generate
from mazegame.rules.generation.recipe import Recipe
from mazegame.ui.panels import gauges
from mazegame.ui.screens.play.screen import PlayScreen


async def test_the_compass_answers_with_a_needle_and_a_word_and_leaves_an_arrow():
    async with playing(FIRST_LIGHT) as player:
        await player.press("space")
        assert "●━━▶ E" in player.text
        assert "East" in player.text
        await player.press("right")
        assert re.search("→ +@", player.text)
        assert "East" not in player.text


@pytest.mark.parametrize("keys", ["d s a w", "l j h k", "right down left up"])
async def test_each_set_of_movement_keys(keys):
    async with playing("S..\n..E") as player:
        await player.press(*keys.split())
        assert player.screen.game.actions == list("ESWN")


@pytest.mark.parametrize("key", ["D", "L", "shift+d", "shift+right"])
async def test_running(key):
    async with playing(FIRST_LIGHT, animated=True) as player:
        await player.press(key)
        await player.until(lambda: not player.screen.attempt.travelling)
        assert player.screen.game.position == (3, 5)


async def test_a_key_during_a_run_acts_at_its_end():
    async with playing(FIRST_LIGHT, animated=True) as player:
        await player.press("D", "space")
        assert "".join(player.screen.game.actions) == "EESSEEC"


async def test_a_click_walks_only_to_seen_tiles():
    async with playing(FIRST_LIGHT) as player:
        await player.pilot.click(offset=player.offset_of((3, 5)))
        assert "no way there" in player.text
        await player.pilot.click(offset=player.offset_of((3, 1)))
        await player.until(lambda: player.screen.game.position == (3, 1))


@pytest.mark.parametrize("keys", [[], ["m"], ["tab", "D", "d", "d"]])
async def test_nothing_unseen_shows(keys):
    """Two mazes that differ only out of sight must look the same."""
    other = FIRST_LIGHT.replace(
        "#S..#..E#\n#.#.#.###\n#.#.....#", "#S..#...#\n#.#.#.#E#\n#.#.....#"
    )
    pictures = []
    for text in (FIRST_LIGHT, other):
        async with playing(text) as player:
            await player.press(*keys)
            pictures.append(player.screen.view._rows)
    assert pictures[0] == pictures[1]


async def test_a_loss_reveals_the_map_and_a_retry_is_dark_again():
    async with playing(FIRST_LIGHT, steps=10) as player:
        await player.play("SN" * 5)
        assert all(part in player.text for part in ("Out of steps", "[]", "◦", "×"))
        await player.press("r")
        assert "[]" not in player.text
        assert player.screen.game.steps_left == 10


async def test_show_me_plays_pauses_and_steps():
    async with playing(FIRST_LIGHT) as player:
        await player.play(FIRST_LIGHT_PROOF)
        await player.press("v", "r", "space", "right", "right", "right", "left")
        assert ("".join(player.screen.game.actions), "Paused" in player.text) == ("CE", True)
        await player.press("up", "up", "up", "space")
        await player.see("Escaped in 10 steps")


async def test_show_me_in_mid_game_asks_and_ends_the_attempt():
    async with playing(FIRST_LIGHT, compass=1) as player:
        await player.press("right", "v", "enter")
        assert player.screen.game.steps_taken == 1
        await player.press("v", "down", "enter", *["right"] * 12)
        assert "Escaped" in player.text
        await player.press("escape")
        assert (player.screen.game.steps_taken, player.app.progress.results) == (0, {})


async def test_the_camera_keeps_the_player_in_view_at_any_size():
    level = generate(Recipe("1", cols=101, rows=101))
    proof = judge(level).proof
    async with playing(to_text(level)) as player:
        for part, size in enumerate([(80, 24), (30, 10), (150, 50), (61, 12)]):
            await player.pilot.resize_terminal(*size)
            await player.play(proof[part * 60 : part * 60 + 60])
            assert "@" in player.text


@pytest.mark.parametrize(("size", "words"), [((29, 9), "30x10."), ((6, 2), "small"), ((1, 1), "+")])
async def test_a_tiny_window_gets_a_whole_message_and_no_blind_moves(size, words):
    async with playing(FIRST_LIGHT) as player:
        await player.pilot.resize_terminal(*size)
        await player.press("right")
        assert words in player.text
        await player.pilot.resize_terminal(80, 24)
        await player.see("@")
        assert player.screen.game.steps_taken == 0


async def test_titles_stay_text():
    title = "a[/]b \x1b[2J 字字 [b]" + "x" * 3000
    async with playing(f"title: {title}\nauthor: {title}\nnote: {title}\nS.E") as player:
        for keys in ([], ["question_mark"]):
            await player.press(*keys)
            assert "a[/]b \ufffd[2J 字字" in player.text
            assert "\x1b" not in player.text


async def test_each_key_reaches_the_controller_and_leaving_saves():
    async with playing(THREE_DOORS) as player:
        for keys, actions in ("down space u", "S"), ("y", "SC"), ("r", ""), ("enter", "SC"):
            await player.press(*keys.split())
            assert "".join(player.screen.game.actions) == actions
        await player.press("u", "escape")
    async with playing(THREE_DOORS) as player:
        await player.see("Press Enter to resume it")
        await player.press("enter")
        assert player.screen.game.actions == ["S"]


async def test_drawing_neither_advances_a_run_nor_saves():
    async with playing(FIRST_LIGHT) as player:
        controller = player.screen.controller
        controller.move("E", shifted=True)
        player.screen.redraw()
        assert (controller.game.actions, controller.unsaved) == (["E"], True)


async def test_a_large_level_shows_before_its_verdict_and_early_keys_count(monkeypatch):
    gate, start = threading.Event(), Session.start
    async with playing("S.E") as player:
        monkeypatch.setattr(Session, "start", lambda self: gate.wait(30) and start(self))
        screen = PlayScreen(Session(level_of("S" + "." * 400 + "E\n" + "." * 402)))
        await player.app.push_screen(screen)
        for key in ("right", "down", "space", "tab", "right"):
            player.app.post_message(events.Key(key, None))
        await player.see("Working out")
        assert "@" in player.text
        gate.set()
        await player.press("enter")
        await player.until(lambda: "".join(screen.game.actions) == "ESCE")


async def test_a_bump_shows_until_the_next_key():
    async with playing(FIRST_LIGHT) as player:
        await player.play("N")
        assert "><" in player.text
        await player.play("E")
        assert "><" not in player.text


async def test_the_board_grows_with_the_window_and_clicks_still_land():
    async with playing("light: all\n" + THREE_DOORS, size=(160, 45)) as player:
        (left, top), (right, bottom) = player.offset_of((0, 0)), player.offset_of((9, 13))
        assert (right - left, bottom - top) == (13 * 8, 9 * 4)
        assert 0 <= player.screen.query_one("#panel").region.x - right <= 8
        x, y = player.offset_of((7, 9))
        await player.pilot.click(offset=(x + 7, y + 3))
        await player.until(lambda: player.screen.game.position == (7, 9))


async def test_the_answer_does_not_wait_for_the_needle_nor_the_result_for_its_stars():
    async with playing(FIRST_LIGHT, animated=True) as player:
        await player.play("C")
        assert "East" in player.text
        await player.see("●━━▶ E")
        await player.play(FIRST_LIGHT_PROOF[1:])
        assert "Escaped" in player.text
        await player.see("★ ★ ☆")


async def test_perfect_play_never_turns_the_steps_red_and_a_long_title_shows_whole():
    title = "lantern-normal-48213-and-more"
    async with playing(FIRST_LIGHT.replace("First Light", title), steps=10) as player:
        await player.play(FIRST_LIGHT_PROOF[:-1])
        assert title in player.text
        assert "bad" not in {ink for _, ink in gauges.steps(player.screen.game)}


async def test_one_key_copies_a_code_that_opens_the_level():
    async with playing(FIRST_LIGHT) as player:
        await player.press("ctrl+l")
        await player.until(lambda: player.app.clipboard)
        await player.see(player.app.clipboard[:80])
        await player.press("escape")
        assert load(player.app.clipboard) == player.screen.game.level


async def test_the_copied_result_of_a_level_without_a_way_out_names_no_par():
    async with playing("title: Shut\nsteps: 1\nS.#E") as player:
        await player.press("right", "c")
        assert player.app.clipboard == "mazegame Shut ☆☆☆ Out of steps"
