"""The menu screen."""

import time
from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

from textual import events
from textual.containers import Horizontal
from textual.widgets import OptionList

from mazegame.formats.levelfile.header import Options
from mazegame.gameplay.chapters import built_in, chapters
from mazegame.gameplay.resuming import place_in
from mazegame.ui.background import off_thread
from mazegame.ui.keys import LIST_KEYS, MOVES, bind
from mazegame.ui.screens.base import perform
from mazegame.ui.screens.framed import FramedScreen
from mazegame.ui.screens.menu.daily import DailySection
from mazegame.ui.screens.menu.files import Editor, OpenFile
from mazegame.ui.screens.menu.items import CardView, Group, Section, open_named
from mazegame.ui.screens.menu.levels import Chapters, Continue, Levels, NextLevel, Shelf
from mazegame.ui.screens.menu.modes import DescentSection, endless_group
from mazegame.ui.screens.menu.settings import Settings
from mazegame.ui.widgets.canvas import Lines
from mazegame.ui.widgets.listing import Listing

_LOGO = (
    ("  ┏┳┓┏━┓╺━┓┏━╸┏━╸┏━┓┏┳┓┏━╸", ""),
    ("  ┃┃┃┣━┫┏━┛┣╸ ┃╺┓┣━┫┃┃┃┣╸ ", "   A maze, a compass, a few presses,"),
    ("  ╹ ╹╹ ╹┗━╸┗━╸┗━┛╹ ╹╹ ╹┗━╸", "   and the verdict before you start."),
)
_LOGO_ROWS, _WIDTH_FOR_LOGO, _HEIGHT_FOR_LOGO = 4, 66, 20
_ROOM_FOR_BOTH_LISTS = 60
_ITEMS_WIDTH, _LISTS_WIDTH, _LEAST_CARD_WIDTH = 30, 53, 27
_LEAP = 10
_SURVEY_FRAME = 0.2
"""Seconds between redraws while the levels are being read."""


class MenuScreen(FramedScreen):
    BINDINGS = [*bind(*MOVES, "confirm"), *LIST_KEYS]

    def __init__(self, folder: Path | None = None, options: Options | None = None) -> None:
        self._logo, self._card = Lines("logo"), CardView()
        self._left, self._right = Listing("sections"), Listing("items")
        super().__init__(self._logo, Horizontal(self._left, self._right, self._card, id="body"))
        found = chapters(folder or built_in())
        shelf = self._shelf = Shelf(found, options or {}, self.app.progress, built_in=not folder)
        self._chapters = [Levels(self.app, chapter, shelf) for chapter in found]
        self._continue = Continue(self.app, shelf)
        self._fixed = [*self._chapters, Settings(self.app)] if folder else self._front_door()
        self._group: Group | None = None
        """The group whose sections are listed in place of the menu's own."""
        self._sections = self._listed()
        self._section = self._sections[0]
        self._items = self._section.items()
        self._day = date.today()
        self._in_items = self._away = self._touched = False

    def _front_door(self) -> list[Section]:
        app, about = self.app, "Your own mazes, the editor, the look and the keys."
        return [
            NextLevel(app, self._shelf),
            Chapters(app, self._chapters),
            DailySection(app),
            DescentSection(app),
            endless_group(app),
            Group(app, "Files & settings", about, [OpenFile(app), Editor(app), Settings(app)]),
        ]

    def on_mount(self) -> None:
        self.call_after_refresh(self.start_work, self._survey)
        self.set_interval(1, self._watch_the_date)

    def _watch_the_date(self) -> None:
        if self._day != date.today():
            self._day = date.today()
            self._show_news()

    def on_screen_suspend(self) -> None:
        self._away = True

    def on_screen_resume(self) -> None:
        """Also called when the store has news."""
        if self._away and self.is_active:  # Not between a wait and the game that it was for.
            self._away = False
            self._follow_the_player()
        self._open_section(self._section)

    def _listed(self) -> Sequence[Section]:
        if self._group:
            return self._group.parts
        return [self._continue, *self._fixed] if self._continue.items() else self._fixed

    def _follow_the_player(self) -> None:
        """Among chapters, move to the level that was last played, or past it if it was won."""
        played, self._section.played = self._section.played, None
        paths = self._shelf.paths
        number = place_in(paths, played.session.origin) if played else None
        if played and number is not None and self._chapters[0] in self._sections:
            if not played.judging and played.game.won:
                number = min(number + 1, len(paths) - 1)
            chapter = next(chapter for chapter in self._chapters if paths[number] in chapter.paths)
            chapter.cursor = chapter.paths.index(paths[number])
            self._section, self._in_items = chapter, True

    def _open_section(self, section: Section) -> None:
        """Everything is read afresh, since another window may have played on."""
        self._sections = self._listed()
        if section not in self._sections:
            section, self._in_items = self._sections[0], False
        self._section, self._items = section, section.items()

    def _show_group(self, group: Group | None, section: Section) -> None:
        self._group, self._in_items = group, False
        self._open_section(section)

    async def _survey(self) -> None:
        """Read the levels after the first frame, however many or large they are."""
        shown = 0.0
        for chapter in self._chapters:
            for path in chapter.paths:
                await off_thread(partial(self._shelf.read, path))
                if time.monotonic() > shown + _SURVEY_FRAME:
                    self._show_news()
                    shown = time.monotonic()
            # Open on the first chapter with a level to win, unless the player has already chosen.
            if chapter is self._section and chapter.is_won and not self._touched:
                self.action_move("S")
        self._show_news()

    def _show_news(self) -> None:
        self._open_section(self._section)
        self.redraw()

    # Input

    def before_action(self) -> None:
        self._touched = True

    @property
    def _cursor(self) -> int:
        section = self._section
        cursor = section.first_choice() if section.cursor is None else section.cursor
        return min(cursor, len(self._items) - 1)

    def action_move(self, direction: str) -> None:
        by = {"N": -1, "S": 1}.get(direction, 0)
        if direction == "E":
            self._step_in()
        elif direction == "W":
            self._step_out()
        elif self._in_items:
            self._section.cursor = (self._cursor + by) % len(self._items)
        else:
            index = self._sections.index(self._section) + by
            self._open_section(self._sections[index % len(self._sections)])

    def action_run(self, direction: str) -> None:
        for _ in range(_LEAP if self._in_items else 1):
            self.action_move(direction)

    def _step_in(self) -> None:
        if isinstance(self._section, Group):
            self._show_group(self._section, self._section.parts[self._cursor])
        else:
            self._in_items = True

    def _step_out(self) -> None:
        if self._in_items:
            self._in_items = False
        elif group := self._group:
            group.cursor = group.parts.index(self._section)
            self._show_group(None, group)

    async def action_confirm(self) -> None:
        chooses = self._in_items or self._section.opens_at_once
        if chooses and not isinstance(self._section, Group):
            await perform(self._items[self._cursor].action)
            self._open_section(self._section)
        else:
            self._step_in()

    def action_back(self) -> None:
        if (self._in_items or self._group) and not self.too_small:
            self._step_out()
        else:
            self.leave()

    def action_jump(self, where: str) -> None:
        self._point((self._right if self._in_items else self._left).jump(where))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._in_items = event.option_list is self._right
        self._point(event.option_index)
        self.confirm_by_click()

    def on_paste(self, event: events.Paste) -> None:
        """A level's code, a seed or a dropped file opens wherever in the menu it is pasted."""

        async def open_pasted() -> None:
            if self.is_active and not await open_named(self.app, event.text):
                await OpenFile(self.app).open_typed(event.text.strip())

        self.app.call_later(open_pasted)

    def _point(self, row: int) -> None:
        if self._in_items:
            self._section.cursor = row
        else:
            self._open_section(self._sections[min(row, len(self._sections) - 1)])

    # Drawing

    def redraw(self) -> None:
        section, inside, (width, height) = self._section, self._in_items, self.app.size
        both = width >= _ROOM_FOR_BOTH_LISTS
        self._left.display, self._right.display = both or not inside, both or inside
        has_room = width >= _WIDTH_FOR_LOGO and height >= _HEIGHT_FOR_LOGO
        self._logo.display = has_room and not self.app.ascii_only
        self._logo.show([[(art, "accent"), (text, "faint")] for art, text in _LOGO])
        sections = [(each.name, each.detail) for each in self._sections]
        self._left.show(sections, self._sections.index(section), active=not inside)
        self._right.show([(it.label, it.detail) for it in self._items], self._cursor, active=inside)

        item, card_width = self._items[self._cursor], width - _LISTS_WIDTH
        card = item.card if card_width >= _LEAST_CARD_WIDTH else None
        self._right.styles.width = _ITEMS_WIDTH if card else "1fr"
        self._card.show(
            card, card_width, self.body_rows - (_LOGO_ROWS if self._logo.display else 0)
        )
        about = item.about
        if item.card and not (card or about):  # Without room for the card, its words go below.
            _title, *paragraphs = item.card.paragraphs
            about = " ".join(text for text, _ in paragraphs), "text"
        earned = list(map(self._shelf.stars, self._shelf.paths))
        status = [(f"★ {sum(earned)}", "accent"), (f" of {3 * len(earned)}", "faint")]
        back = "Back" if inside or self._group else "Quit"
        footer = [("move", "Move"), ("confirm", "Choose"), ("back", back)]
        title = "" if self._logo.display else "mazegame"
        if self._group:
            title = self._group.name
        self.frame(title, status, about if about and inside else (section.about, "text"), footer)
