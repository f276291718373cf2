import re
import threading

import pytest
from support.board import NO_COLOUR, marked, panel_text, positions_painted, text_of
from support.driving import playing
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, THREE_DOORS, level_of
from textual import events

from mazegame import judge, load
from mazegame.core.kinds import TERRAIN
from mazegame.formats.levelfile.writing import to_text
from mazegame.gameplay.session import Session
from mazegame.rules import RULES, generate
from mazegame.rules.generation.recipe import Recipe
from mazegame.ui.screens.play.cards import card_lines
from mazegame.ui.screens.play.screen import PlayScreen


async def test_the_compass_answers_in_words_and_leaves_an_arrow():
    async with playing(FIRST_LIGHT) as player:
        await player.press("space")
        assert "The compass points east" in player.text
        await player.press("right")
        assert marked(player, "arrow") == {(1, 1)}
        assert "east" not in player.text


async def test_the_verdict_and_what_each_star_asks_show_before_the_first_step():
    for text in FIRST_LIGHT, FIRST_LIGHT.replace("fork", "beacon"), THREE_DOORS:
        async with playing(text) as player:
            assert "You can win this" in player.text.splitlines()[0]
            assert panel_text(player).count("☆") == 3


async def test_the_card_of_a_win_says_which_star_was_missed_and_why():
    async with playing(FIRST_LIGHT) as player:
        await player.play("EW" + FIRST_LIGHT_PROOF)
        assert "Do it in 10 steps" in panel_text(player)
        assert "You took 12 steps, 2 too many." in panel_text(player)


async def test_nothing_on_the_panel_moves_when_a_hint_comes_or_goes():
    def places():
        rows = player.text.splitlines()
        return [(y, row.find("Presses")) for y, row in enumerate(rows) if "Presses" in row]

    async with playing(THREE_DOORS) as player:
        before = places()
        for key in "i", "i", "down", "space":
            await player.press(key)
            assert places() == before


async def test_the_dial_gives_up_its_room_with_no_press_or_in_a_small_window():
    for compass, size, has_dial in (2, (80, 24), True), (0, (80, 24), False), (2, (80, 16), False):
        async with playing(FIRST_LIGHT, size, compass=compass) as player:
            assert ("N" in panel_text(player).split()) == has_dial


async def test_help_has_the_cards_of_this_level_and_a_key_to_its_marks():
    async with playing("rule: doors\n\n?..S~~...?", size=(100, 60)) as player:
        await player.press("question_mark")
        await player.see("A door. Its arrow")
        assert ("Lodestone" in player.text, "Milestone" in player.text) == (True, False)
        assert "Not seen yet" not in player.text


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
        assert "no way to that tile" in player.text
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
        assert all(part in player.text for part in ("Out of steps", "◆", "═"))
        await player.press("r")
        assert "◆" not in player.text and positions_painted(player.screen.view.scene, "fog")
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
        await player.see("Compass")
        assert player.screen.game.steps_taken == 0


async def test_titles_stay_text():
    title = "a[/]b \x1b[2J 字字 [b]" + "x" * 3000
    text = f"title: {title}\nauthor: {title}\nnote: {title}\nS.E"
    async with playing(text, size=(80, 50)) as player:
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


async def test_a_bump_is_a_flash_after_which_the_screen_is_idle():
    async with playing(FIRST_LIGHT, animated=True) as player:
        before = player.screen.view._rows
        player.screen.controller.move("N")
        player.screen.after_action()
        assert player.screen.view._rows != before
        await player.until(lambda: not player.screen._timer._active.is_set())
        assert player.screen.view._rows == before


async def test_the_board_grows_with_the_window_and_clicks_still_land():
    async with playing("light: all\n" + THREE_DOORS, size=(160, 45)) as player:
        (left, top), (right, bottom) = player.offset_of((1, 1)), player.offset_of((7, 11))
        assert (right - left, bottom - top) == (10 * 10, 6 * 5)
        x, y = player.offset_of((7, 9))
        await player.pilot.click(offset=(x + 5, y + 2))
        await player.until(lambda: player.screen.game.position == (7, 9))


async def test_the_answer_does_not_wait_for_the_needle_nor_the_result_for_its_stars():
    async with playing(FIRST_LIGHT, animated=True) as player:
        player.app.choose("look", "no-colour")
        await player.play("C")
        assert "points east" in player.text
        await player.see("W    →    E")
        await player.play(FIRST_LIGHT_PROOF[1:])
        assert "Escaped" in player.text
        await player.until(lambda: panel_text(player).count("★") == 2)


async def test_a_long_title_shows_whole():
    title = "lantern-normal-48213-and-more"
    async with playing(FIRST_LIGHT.replace("First Light", title), steps=10) as player:
        assert title in player.text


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


async def test_each_idea_is_introduced_once_by_its_card():
    async with playing("rule: doors\n\n?..S~~...?", cards=True) as player:
        assert "You can win this" in player.text and "Rule out doors until" in player.text
        await player.press("space")
        assert "does not work on lodestone" in player.text
        await player.press("left")
        assert ("Something new" in player.text, player.screen.game.actions) == (False, ["W"])
    async with playing("rule: doors\n\n?..S~+...?", cards=True) as player:
        assert "Spare press" in player.text
        await player.press("escape")
        assert "Something new" not in player.text and player.app.is_running
    async with playing(FIRST_LIGHT, cards=True) as player:
        await player.pilot.click(offset=player.offset_of((1, 2)))
        await player.until(lambda: "Something new" not in player.text)
        assert not player.screen.game.actions


@pytest.mark.parametrize("idea", [*RULES, *(kind.word for kind in TERRAIN)])
def test_every_idea_has_a_card_of_at_most_three_sentences(idea):
    lines = text_of(card_lines(idea, NO_COLOUR, 72))
    assert 1 <= len(re.findall(r"[a-z]\.( |$)", " ".join(line[31:] for line in lines))) <= 3
    assert "@" in "".join(lines) and max(map(len, lines)) <= 72


async def test_a_star_that_can_no_longer_be_earned_is_crossed_out():
    async with playing(THREE_DOORS) as player:
        await player.press("i", "escape")
        assert "☆ Do it in" in panel_text(player) and "× Use no hint" in panel_text(player)


async def test_the_shortest_route_shows_over_the_line_of_a_longer_win():
    async with playing(FIRST_LIGHT) as player:
        await player.play("EW" + FIRST_LIGHT_PROOF)
        assert "The double line" in player.text and "═" in player.text
