"""The page that closes a chapter, with a picture of each of its levels and the stars won there."""

from mazegame.core.text import counted
from mazegame.gameplay.session import Epilogue
from mazegame.ui.keys import bind
from mazegame.ui.screens.base import Action, perform
from mazegame.ui.screens.menu.backdrop import draw_heading
from mazegame.ui.screens.menu.sheet import draw_sheet
from mazegame.ui.screens.menu.surface import PaintedScreen, Surface
from mazegame.ui.screens.menu.trails import TrailsScreen


class EpilogueScreen(PaintedScreen):
    BINDINGS = bind("next")

    def __init__(self, epilogue: Epilogue, go_on: Action) -> None:
        """`go_on` opens the next level on the play screen, which lies under this one."""
        super().__init__(has_bars=False)
        self._campaign, self._chapter = campaign, chapter = epilogue
        self._go_on = go_on
        self._trail = campaign.trail_of(chapter.paths[0])
        self._ends_trail = chapter == self._trail.chapters[-1]
        is_time_to_choose = self._ends_trail or chapter.paths == campaign.opening
        self._offers_trails = is_time_to_choose and not campaign.folder

    async def action_confirm(self) -> None:
        self.leave()
        if self._offers_trails:
            self.app.switch_screen(TrailsScreen(self._campaign))
        else:
            await perform(self._go_on)

    action_next = action_confirm

    def _words(self) -> tuple[str, str, str]:
        """Return the page's heading, a sentence on the stars, and one on what comes next."""
        campaign, trail = self._campaign, self._trail
        name, paths = self._chapter
        name = f"the chapter: {name}"
        if self._ends_trail:
            name, paths = trail.name if campaign.folder else f"the {trail.name} trail", trail.paths
        text = f"You have {campaign.stars(*paths):,} of the {3 * len(paths):,} stars here"
        left = len(paths) - campaign.won(paths)
        text += f", and {counted(left, 'level')} still to win." if left else "."
        following = ""
        if campaign.won(campaign.paths) == len(campaign.paths):
            following = "You have won every level. Well done!"
        elif self._offers_trails:
            following = "Next, choose a trail: the kind of maze to play."
        elif not self._ends_trail:
            following = (
                f"Next chapter: {trail.chapters[trail.chapters.index(self._chapter) + 1].name}."
            )
        return f"End of {name}", text, following

    def draw(self, surface: Surface) -> None:
        page = draw_heading(surface, *self._words())
        draw_sheet(surface, page, self._campaign, self._chapter.paths)
        self.frame("", [], ("", "text"), [("confirm", "Go on"), ("back", "Back")])
