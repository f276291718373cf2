import pytest
from support.board import marked, panel_text, positions_painted
from support.driving import playing

from mazegame.board.scene import SHADED, STRIPED
from mazegame.core.sight import UNSEEN
from mazegame.gameplay.chapters import built_in

POCKET = """\
rule: beacon
light: 2
steps: 14

#############
#S........#E#
#####.###.#.#
#.....#.#...#
#.#####.#####
#...........#
#############
"""
DEAD_END = (
    "rule: beacon\nlight: 2\nsteps: 10\n\n#########\n#S..#..E#\n#.#.#.###\n#.#.....#\n#########"
)


def board(player):
    return player.screen.view._rows


def region(player, flag):
    return player.screen.view.scene.regions.get(flag)


async def test_the_frame_and_the_beacon_show_and_the_dark_hides_the_rest():
    pictures = []
    for text in (POCKET, POCKET.replace("#...........#", "#.#.#.#.#...#")):
        async with playing(text) as player:
            assert all(glyph in player.text for glyph in "◆░")
            await player.play("EE")
            pictures.append(board(player))
            await player.press("m")
            pictures.append(board(player))
    assert pictures[:2] == pictures[2:]


async def test_a_guess_is_not_told_until_the_game_is_over():
    async with playing(DEAD_END, steps=12) as player:
        await player.play("SN")
        assert player.screen.game.referee.unsure_steps
        assert "guessed" not in player.text
        await player.play("EESSEENNEE")
        assert "You made 1 guess." in panel_text(player)
        await player.press("e")
        await player.see("Review: ")
        assert panel_text(player).startswith("1 of 2: Guess")
        assert "You went south." in panel_text(player) and region(player, STRIPED)


async def test_hints_come_in_turn_draw_their_reason_and_cost_the_third_star():
    async with playing(DEAD_END) as player:
        await player.press("i")
        assert "Hint 1 of 2" in player.text and not region(player, STRIPED)
        await player.press("i")
        assert "the way is east" in panel_text(player) and region(player, STRIPED)
        await player.play("E")
        assert "Hint 2" not in player.text
        await player.play("ESSEENNEE")
        assert player.screen.game.stars == 2


async def test_a_wasted_press_is_told_at_once_and_its_reason_is_free():
    async with playing(DEAD_END, compass=1) as player:
        await player.press("space")
        assert "You did not need that press" in player.text
        await player.see("Why?")
        await player.press("i")
        assert "Wasted press" in panel_text(player) and region(player, STRIPED)
        await player.play("EESSEENNEE")
        assert player.screen.game.stars == 3


async def test_a_guess_where_a_way_rejoins_keeps_the_earlier_arrow_ringed():
    (path,) = built_in().rglob("*asked-and-answered.maze")
    async with playing(path.read_text()) as player:
        await player.play("CWWSNWWCWWSSEESS")
        await player.press("e")
        await player.see("You went south.")
        assert len(marked(player, "pointer")) == 1 and "earlier arrow" in panel_text(player)


async def test_the_fewest_steps_show_only_when_the_game_is_over():
    async with playing(DEAD_END, steps=14) as player:
        for move in "EESSEENNEE":
            assert "in 10 steps" not in panel_text(player)
            await player.play(move)
        assert "Do it in 10 steps" in panel_text(player)


async def test_the_review_draws_where_a_way_rejoins_and_the_earlier_arrow():
    (path,) = built_in().rglob("*by-moonlight.maze")
    async with playing(path.read_text()) as player:
        await player.play(player.screen.game.verdict.proof)
        await player.press("e")
        await player.see("Review: ")
        await player.press(*["right"] * 4)
        assert region(player, SHADED) and marked(player, "pointer")


async def test_a_hopeless_walk_can_be_ended_and_reviewed_and_reveals_nothing():
    async with playing(DEAD_END) as player:
        await player.press("e")
        assert not player.screen.game.over
        await player.play("SSNS")
        await player.see("End and review")
        assert "This game is lost" in player.text
        game = player.screen.game
        await player.press("e")
        await player.see("Review: ")
        await player.press("escape")
        scene = player.screen.view.scene
        unseen = [tile for tile, state in enumerate(game.sight.state) if state == UNSEEN]
        assert "Game over" in player.text
        assert unseen and positions_painted(scene, "fog") == set(map(scene.grid.position, unseen))


async def test_show_me_stops_with_the_reason_at_each_fork():
    async with playing(DEAD_END) as player:
        await player.press("v", "down", "enter")
        await player.until(lambda: "the way is east" in panel_text(player))
        await player.press("up", "up", "up", "space")
        await player.until(lambda: "the way is north" in panel_text(player))
        assert (player.screen.game.position, player.screen.paused) == ((3, 5), True)


@pytest.mark.parametrize(
    ("row", "pointer"), [("S" + "." * 99 + "E", "◆→"), ("E" + "." * 99 + "S", "◆←")]
)
async def test_the_edge_points_to_a_beacon_beyond_it(row, pointer):
    async with playing(f"rule: beacon\n{row}") as player:
        assert pointer in player.text
        await player.see("m Map")
