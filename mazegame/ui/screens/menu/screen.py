"""The menu screen: the title over a list of items and a blurb that describes the chosen one."""

import time
from datetime import date
from functools import partial
from pathlib import Path

from textual import events
from textual.geometry import Region

from mazegame.formats.levelfile.header import Options
from mazegame.gameplay.campaign import Campaign, recent_packs
from mazegame.gameplay.chapters import pretty_name
from mazegame.ui.background import off_thread
from mazegame.ui.screens.base import perform
from mazegame.ui.screens.menu.backdrop import TITLE_ROWS, TITLE_WIDTH, draw_sign, title_page
from mazegame.ui.screens.menu.daily import daily_item
from mazegame.ui.screens.menu.files import OpenFile, files_item, settings_item
from mazegame.ui.screens.menu.items import Blurb, Item, Menu, blurb, submenu
from mazegame.ui.screens.menu.modes import campaign_items, descent_item, endless_item
from mazegame.ui.screens.menu.sheet import star_total
from mazegame.ui.screens.menu.surface import (
    Choice,
    PaintedScreen,
    Surface,
    after_jump,
    first_in_view,
    footer_for,
    middle_of,
    wrap_paragraphs,
)
from mazegame.ui.text import clipped, spread, width_of

_TAGLINE = "Your compass knows the way, but you can ask it only a few times."
_TITLE_SCALES = ((2, 150, 42), (1.5, 106, 29), (1, 69, 21))
"""Each enlargement of the title, with the fewest columns and rows that the window needs for it."""
_LEAST_LIST_WIDTH, _LEAST_PICTURE_WIDTH, _LEAST_TEXT_WIDTH = 21, 23, 18
_WIDTH_FOR_BLURB = 54
"""A menu with fewer columns than this shows its list alone."""
_WIDEST_TEXT = 64
_ROWS_FOR_PICTURE_ABOVE = 18
"""With this many rows, an item's picture goes above its description, and otherwise beside it."""
_LEAP = 10
"""How many items Shift with an arrow, Page Up or Page Down moves by."""
_SECONDS_BETWEEN_DATE_CHECKS = 30
_SECONDS_BETWEEN_REDRAWS = 0.2
"""While the levels are being read, the screen is brought up to date this often."""


class MenuScreen(PaintedScreen):
    def __init__(self, folder: Path | None = None, options: Options | None = None) -> None:
        """Make the game's main menu, or the menu of the pack of levels in `folder`."""
        super().__init__(has_bars=False)
        self._campaign = campaign = Campaign(self.app.progress, folder, options)
        if campaign.opening:
            campaign.read(campaign.opening[0])
        self._menus = [Menu(campaign.trails[0].name if folder else "", self._main_items)]
        """The main menu, followed by each submenu that is open."""
        self._items = self._menu.items()
        self._first_shown = 0
        self._day = date.today()

    @property
    def _menu(self) -> Menu:
        return self._menus[-1]

    def _main_items(self) -> list[Item]:
        app, items = self.app, campaign_items(self.app, self._campaign)
        if self._campaign.folder:
            return [*items, settings_item(app)]
        items += [daily_item(app), descent_item(app), endless_item(app)]
        if packs := [self._pack_item(folder) for folder in recent_packs(app.progress)]:
            text = "A pack is a folder of levels. These are the ones that you played lately."
            names = ", ".join(pack.label for pack in packs), "accent"
            items.append(submenu("Packs", lambda: packs, blurb("Packs", text, None, names)))
        return [*items, files_item(app)]

    def _pack_item(self, folder: Path) -> Item:
        app, name = self.app, pretty_name(folder.name)

        def show(_: Campaign) -> None:
            app.push_screen(MenuScreen(folder))

        # Making the campaign first turns a folder that has no levels left into a message.
        open_pack = partial(app.when_ready, name, partial(Campaign, app.progress, folder), show)
        return Item(name, open_pack, blurb(name, f"This pack is in {folder}"))

    # Keeping up to date

    def on_mount(self) -> None:
        self.call_after_refresh(self.start_work, self._read_levels)
        self.set_interval(_SECONDS_BETWEEN_DATE_CHECKS, self._check_date)

    def _check_date(self) -> None:
        """Show the new day's puzzles if the menu has been left open past midnight."""
        if self._day != date.today():
            self._day = date.today()
            self.after_action()

    async def _read_levels(self) -> None:
        """Read the level files in the background, however many or large they are."""
        unread = self._campaign.paths[::-1]

        def read_for_a_moment() -> None:
            deadline = time.monotonic() + _SECONDS_BETWEEN_REDRAWS
            while unread and time.monotonic() < deadline:
                self._campaign.read(unread.pop())

        while unread:
            await off_thread(read_for_a_moment)
            for screen in self.app.screen_stack:
                if isinstance(screen, PaintedScreen) and screen.is_mounted:
                    screen.after_action()

    def after_action(self) -> None:
        """List the items afresh. The choice stays on its item, even if others come or go."""
        label = self._items[self._menu.chosen].label if self._items else self._menu.left_on
        self._items = self._menu.items()
        if not self._items:  # The last unfinished game has ended in another window.
            self._menus.pop()
            self._items = self._menu.items()
        menu, labels = self._menu, [item.label for item in self._items]
        if label in labels and label not in labels[menu.chosen : menu.chosen + 1]:
            menu.chosen = labels.index(label)
        menu.chosen = min(menu.chosen, len(labels) - 1)
        self.redraw()

    # Input

    def action_move(self, direction: str) -> None:
        menu = self._menu
        if direction in "NS":
            menu.chosen = (menu.chosen + (1 if direction == "S" else -1)) % len(self._items)
        elif direction == "W":
            self._open(self._menus[:-1] or self._menus)
        elif submenu := self._items[menu.chosen].menu:
            menu.left_on = self._items[menu.chosen].label
            self._open([*self._menus, submenu])

    def _open(self, menus: list[Menu]) -> None:
        self._menus, self._items, self._first_shown = menus, [], 0

    def action_run(self, direction: str) -> None:
        if direction in "NS":
            self.action_jump("page_up" if direction == "N" else "page_down")
        else:
            self.action_move(direction)

    def action_jump(self, where: str) -> None:
        self._choose(after_jump(where, self._menu.chosen, len(self._items), _LEAP))

    def _choose(self, index: int) -> None:
        self._menu.chosen = index

    async def action_confirm(self) -> None:
        if action := self._items[self._menu.chosen].action:
            await perform(action)
        else:
            self.action_move("E")

    def action_back(self) -> None:
        if len(self._menus) > 1 and not self.too_small:
            self.action_move("W")
        else:
            self.leave()

    def on_paste(self, event: events.Paste) -> None:
        """Open a level's code, a seed or a dropped file, wherever in the menu it is pasted."""
        if self.is_active:
            self.app.call_later(OpenFile(self.app).open_pasted, event.text.strip())

    # Drawing

    def draw(self, surface: Surface) -> None:
        panel = self._draw_title(surface)
        names = [menu.name for menu in self._menus if menu.name]
        if panel == surface.region:
            names.insert(0, "mazegame")
        label = " › ".join(names)
        inside = surface.box(panel, label, "path")
        total = [(" ", "text"), *star_total(self._campaign, self._campaign.paths), (" ", "text")]
        if len(label) + width_of(total) + 8 < panel.width:
            surface.write(panel.right - 2 - width_of(total), panel.y, total)

        margin = min(inside.height // 16, 2)
        inside = inside.shrink((margin, 1 + 3 * margin, margin, 1 + 3 * margin))
        widest = max(width_of([(it.label, ""), *it.detail]) for it in self._items) + 4
        list_width = min(max(widest, _LEAST_LIST_WIDTH, inside.width // 4), inside.width * 5 // 12)
        if inside.width < _WIDTH_FOR_BLURB:
            list_width = inside.width
        left, right = inside.split_vertical(list_width)
        self._draw_list(surface, left)
        if right.width:
            surface.write_lines(right.translate((1, 0)), [[("│", "rule")]] * right.height)
            about = self._items[self._menu.chosen].blurb
            _draw_blurb(surface, right.shrink((0, 0, 0, 3 + 2 * margin)), about)
        is_last_screen = len(self._menus) == len(self.app.screen_stack) == 1
        self.frame("", [], ("", "text"), footer_for("Choose", "Quit" if is_last_screen else "Back"))

    def _draw_title(self, surface: Surface) -> Region:
        """Draw the maze and the title if there is room, and return the region left for the menu."""
        width, height = surface.region.size
        fitting = (it for it, across, down in _TITLE_SCALES if width >= across and height >= down)
        scale = next(fitting, 0)
        if not scale:
            return surface.region
        title_rows, gap = round(TITLE_ROWS * scale), (height - 13) // 10 or 1
        band = Region(0, gap + 1, width, title_rows)
        title = middle_of(band, int(TITLE_WIDTH * scale), title_rows)
        surface.copy(title_page(surface.look, width, height, title))
        pack = self._campaign.folder and clipped(self._campaign.trails[0].name, title.width)
        words = (pack, "title") if pack else (_TAGLINE, "text")
        tagline = draw_sign(surface, [[words]], title.bottom + 1)
        below = Region.from_corners(0, tagline.bottom + gap, width, height - gap + 1)
        return middle_of(below, max(title.width + 7, width * 3 // 4), below.height)

    def _draw_list(self, surface: Surface, region: Region) -> None:
        """Draw the items, with an empty row after each if there is room."""
        rows: list[Choice] = []
        pitch = 2 if 2 * len(self._items) <= region.height else 1
        ink = "title" if len(self._menus) == 1 else "text"
        for index, item in enumerate(self._items):
            line = spread((item.label, ink), [*item.detail, (" ", "text")], region.width - 1)
            rows += [(line, partial(self._choose, index)), ([], None)][:pitch]
        chosen = pitch * self._menu.chosen
        self._first_shown = first_in_view(chosen, len(rows), region.height, self._first_shown)
        surface.choices(middle_of(region, region.width, len(rows)), rows, chosen, self._first_shown)


def _draw_blurb(surface: Surface, region: Region, blurb: Blurb) -> None:
    if blurb.picture and region.height >= _ROWS_FOR_PICTURE_ABOVE:
        lines = wrap_paragraphs(blurb.paragraphs, min(region.width, _WIDEST_TEXT))
        picture, text = region.split_horizontal(-len(lines))
        blurb.picture(surface, picture.shrink((0, 0, 1, 0)))
        surface.write_lines(text, lines, centred=True)
        return
    if blurb.picture and region.width >= _LEAST_PICTURE_WIDTH + _LEAST_TEXT_WIDTH:
        picture, region = region.split_vertical(max(region.width // 2, _LEAST_PICTURE_WIDTH))
        blurb.picture(surface, picture.shrink((0, 2, 0, 0)))
    width = min(region.width, _WIDEST_TEXT)
    lines = wrap_paragraphs(blurb.paragraphs, width, region.height)
    surface.write_lines(middle_of(region, width, len(lines)), lines)
