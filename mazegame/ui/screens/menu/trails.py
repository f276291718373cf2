"""The screen on which the player chooses one of the campaign's three trails."""

from functools import partial

from textual.geometry import Offset, Region

from mazegame.gameplay.campaign import Campaign, CampaignSession, Trail
from mazegame.ui.screens.menu.backdrop import draw_heading
from mazegame.ui.screens.menu.items import sample
from mazegame.ui.screens.menu.sheet import progress_bar
from mazegame.ui.screens.menu.surface import (
    PaintedScreen,
    Surface,
    after_jump,
    footer_for,
    middle_of,
    wrap_paragraphs,
)
from mazegame.ui.screens.play.screen import PlayScreen
from mazegame.ui.text import Line, spread

_ABOUT = {
    "Lantern": "Explore by lantern light. At each fork, the compass shows the way.",
    "Beacon": "The exit shines in the dark. Presses are few, so work out most forks yourself.",
    "Doors": "The whole maze is in view. Rule out doors until one is left, and it opens.",
}
_NARROWEST_FRAME = 22
"""A window too narrow for three frames of this many columns shows only the chosen trail."""


def _progress_lines(campaign: Campaign, trail: Trail, label: str, width: int) -> list[Line]:
    count = [(f"{campaign.won(trail.paths)} of {len(trail.paths)} won", "faint")]
    return [spread((label, "accent"), count, width), progress_bar(campaign, trail.paths, width)]


def draw_progress(campaign: Campaign, surface: Surface, region: Region) -> None:
    """Draw how far the player has come on each trail: as three frames if they fit, or as bars."""
    if region.width >= len(campaign.trails) * _NARROWEST_FRAME:
        frames = _side_by_side(region, len(campaign.trails))
        for trail, frame in zip(campaign.trails, frames, strict=True):
            _draw_trail(surface, frame, campaign, trail)
        return
    blocks = (_progress_lines(campaign, it, it.name, region.width) for it in campaign.trails)
    lines = [line for block in blocks for line in [[], *block]][1:]
    surface.write_lines(middle_of(region, region.width, len(lines)), lines)


def _side_by_side(region: Region, count: int) -> list[Region]:
    gap = region.width // 50
    width = (region.width + gap) // count
    return [
        Region(region.x + n * width, region.y, width - gap, region.height) for n in range(count)
    ]


def _draw_trail(
    surface: Surface,
    frame: Region,
    campaign: Campaign,
    trail: Trail,
    about: str = "",
    *,
    is_chosen: bool = False,
) -> None:
    """Draw one trail (a series of levels) as a card with a sample maze, words and progress."""
    label = "›" * is_chosen + trail.name
    inside = surface.box(frame, label, "accent" if is_chosen else "rule", thick=is_chosen)
    text = inside.shrink((0, 1 + inside.width // 30, 0, 1 + inside.width // 30))
    lines = _progress_lines(campaign, trail, f"★ {campaign.stars(*trail.paths)}", text.width)
    if about:  # Each frame keeps room for the longest text, so that their pictures match.
        words = wrap_paragraphs([(about, "text" if is_chosen else "faint")], *text.size)
        rows = max(len(wrap_paragraphs([(it, "text")], *text.size)) for it in _ABOUT.values())
        lines = [*words, *[[]] * (rows + 1 - len(words)), *lines]
    picture, below = inside.split_horizontal(max(inside.height - len(lines), 0))
    surface.scene(picture.shrink((0, 0, 1, 0)), sample(trail.name.lower()))
    surface.write_lines(below.intersection(text), lines)


class TrailsScreen(PaintedScreen):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__(has_bars=False)
        self._campaign = campaign
        self._chosen = campaign.trails.index(campaign.chosen_trail or campaign.trails[0])

    def action_move(self, direction: str) -> None:
        self._choose((self._chosen + (-1 if direction in "NW" else 1)) % len(self._campaign.trails))

    def action_jump(self, where: str) -> None:
        self._choose(after_jump(where, self._chosen, len(self._campaign.trails), 1))

    def _choose(self, number: int) -> None:
        self._chosen = number

    async def action_confirm(self) -> None:
        campaign = self._campaign
        trail = campaign.trails[self._chosen]

        def begin(session: CampaignSession) -> None:
            campaign.note_played(session.path)
            self.app.switch_screen(PlayScreen(session))

        await self.app.when_ready(
            trail.name, lambda: campaign.session(campaign.next_in(trail)), begin
        )

    def draw(self, surface: Surface) -> None:
        campaign, advice = self._campaign, "You can change trails at any time."
        page = draw_heading(surface, "Choose a trail", advice)
        numbers = range(len(campaign.trails))
        frames = middle_of(page, page.width, page.width // 9 + 10)
        if page.width < len(numbers) * _NARROWEST_FRAME:
            numbers, frames = range(self._chosen, self._chosen + 1), page
        for number, frame in zip(numbers, _side_by_side(frames, len(numbers)), strict=True):
            trail, is_chosen = campaign.trails[number], number == self._chosen
            _draw_trail(surface, frame, campaign, trail, _ABOUT[trail.name], is_chosen=is_chosen)
            surface.buttons.append((frame, partial(self._choose, number)))
            if is_chosen:
                surface.cursor = frame.offset + Offset(3, 0)
        self.frame("", [], ("", "text"), footer_for("Play"))
