import random

import pyte
import pytest
from rich.console import Console
from support.driving import playing
from support.mazes import CAMPAIGN, THREE_DOORS
from textual.strip import Strip

from mazegame import judge, load


def shown(text, width):
    """Return each cell of a row as a terminal shows it. A plain space has no colour of its own."""
    screen = pyte.Screen(width, 1)
    pyte.Stream(screen).feed(text)
    cells = (screen.buffer[0][x] for x in range(width))
    return [it._replace(fg="") if it.data == " " and not it.reverse else it for it in cells]


@pytest.mark.parametrize("look", ["dark", "16-colour", "no-colour"])
async def test_a_compact_row_looks_the_same_as_one_with_every_colour_spelt_out(look):
    console = Console(color_system="truecolor")
    async with playing(THREE_DOORS) as player:
        player.app.choose("look", look)
        await player.play("SC")
        for widget in player.screen.view, player.screen.query_one("#panel"):
            for strip in widget.render_lines(widget.size.region):
                compact, plain = strip.render(console), Strip(strip).render(console)
                assert shown(compact, strip.cell_length) == shown(plain, strip.cell_length)


async def test_even_repainting_the_whole_board_sends_under_20_kilobytes():
    console = Console(color_system="truecolor")
    for path in random.Random(0).sample(CAMPAIGN, 4):
        async with playing(path.read_text(encoding="utf-8")) as player:
            await player.play(judge(load(path)).proof[:5])
            strips = player.screen.view.render_lines(player.screen.view.size.region)
            assert sum(len(strip.render(console).encode()) for strip in strips) < 20_000


async def test_the_notice_of_a_small_window_can_be_clicked_before_it_is_painted():
    async with playing(THREE_DOORS) as player:
        notice = player.screen.query_one("#too-small")
        assert [strip.text for strip in notice.render_lines(notice.size.region.grow((0, 0, 1, 0)))]
        await player.pilot.resize_terminal(20, 5)
        await player.pilot.click(offset=(1, 1))
        assert player.app.is_running
