"""Choosing a trail, and the pages that close chapters."""

import re

from support.driving import in_a_game, running
from support.mazes import write
from support.menu import choose

from mazegame.gameplay.campaign import Campaign
from mazegame.ui.screens.menu.screen import MenuScreen
from mazegame.ui.screens.play.screen import PlayScreen


async def win(player):
    game = await in_a_game(player)
    await player.play(game.verdict.proof)
    assert game.won
    await player.press("enter")


async def test_after_the_opening_the_player_chooses_a_trail_and_play_keeps_to_it():
    async with running(MenuScreen) as player:
        place = f"Beacon level 1 of {len(Campaign(player.app.progress).trails[1].paths)}"
        await player.press("enter")
        for _ in range(3):
            await win(player)
        await player.see("Next, choose a trail:")
        await player.press("enter")
        assert all(name in player.text for name in ("›Lantern", "Beacon", "Doors"))
        await player.press("escape", "enter", "right", "enter")
        await in_a_game(player)
        assert player.screen.session.place == place and place in player.text
        await player.press("escape")
        assert "›Play" in player.text
    async with running(MenuScreen) as player:
        await player.see(place)


async def test_the_last_level_of_a_chapter_or_a_trail_closes_it():
    async with running(MenuScreen) as player:
        campaign = Campaign(player.app.progress)
        chapters = [campaign.chapters[1], *(trail.chapters[-1] for trail in campaign.trails)]
        for chapter in chapters:
            player.app.push_screen(PlayScreen(campaign.session(chapter.paths[-1])))
            await win(player)
            trail = campaign.trail_of(chapter.paths[0])
            is_last = chapter == trail.chapters[-1]
            await player.see(
                f"End of the {f'{trail.name} trail' if is_last else f'chapter: {chapter.name}'}"
            )
            following = "choose a trail" if is_last else f"Next chapter {campaign.chapters[2].name}"
            words = " ".join(re.findall(r"[\w.]+", player.text))
            assert "still to win." in words and following in words
            await player.press("escape", "escape")
        assert len(player.app.progress.results) == len(chapters)


async def test_the_last_page_counts_two_chapters_of_the_same_name():
    write("S.E", "pack/a/easy/1.maze")
    folder = write("S..E", "pack/b/easy/1.maze").parents[2]
    async with running(lambda: MenuScreen(folder)) as player:
        await choose(player, "All levels")
        await player.press("left", "down", "enter", "enter")
        await win(player)
        await player.see("of the 6 stars here, and 1 level still")
