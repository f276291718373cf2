"""The menu screen."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from textual import events
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import OptionList

from mazegame.gameplay.chapters import built_in, chapters
from mazegame.gameplay.resuming import place_in
from mazegame.levelfile.header import Options
from mazegame.ui.background import off_thread
from mazegame.ui.keys import LIST_KEYS, MOVES, bind
from mazegame.ui.screens.dialogs import perform
from mazegame.ui.screens.framed import FramedScreen
from mazegame.ui.screens.menu.card import CardView
from mazegame.ui.screens.menu.files import Editor, OpenFile
from mazegame.ui.screens.menu.items import Section
from mazegame.ui.screens.menu.levels import Continue, Levels, summarise
from mazegame.ui.screens.menu.modes import Daily, Descent, Endless, opener_of_seed
from mazegame.ui.screens.menu.settings import Settings
from mazegame.ui.widgets.canvas import Lines
from mazegame.ui.widgets.listing import Listing

_LOGO = (
    ("  ┏┳┓┏━┓╺━┓┏━╸┏━╸┏━┓┏┳┓┏━╸", ""),
    ("  ┃┃┃┣━┫┏━┛┣╸ ┃╺┓┣━┫┃┃┃┣╸ ", "   A maze, a compass, a few presses,"),
    ("  ╹ ╹╹ ╹┗━╸┗━╸┗━┛╹ ╹╹ ╹┗━╸", "   and the verdict before you start."),
)
_ROOM_FOR_BOTH_LISTS = 60
_ITEMS_WIDTH, _LISTS_WIDTH, _LEAST_CARD_WIDTH = 30, 53, 27
_LEAP = 10


class MenuScreen(FramedScreen):
    BINDINGS = [*bind(*MOVES, "confirm"), *LIST_KEYS]

    def __init__(self, folder: Path | None = None, options: Options | None = None) -> None:
        super().__init__()
        found = chapters(folder or built_in())
        self._campaign = campaign = [path for chapter in found for path in chapter.paths]
        self._chapters = [Levels(self, chapter, campaign, options or {}) for chapter in found]
        self._continue = Continue(self, campaign, options or {}, campaign_only=bool(folder))
        extras = [] if folder else [Daily, Descent, Endless, OpenFile, Editor]
        self._fixed = [*self._chapters, *(kind(self) for kind in (*extras, Settings))]
        self._sections = self._with_continue()
        self._section = self._sections[0]
        self._items = self._section.items()
        self._in_items = self._away = self._touched = False
        self._logo = Lines("logo")
        self._left = Listing("sections")
        self._right = Listing("items", active=False)
        self._card = CardView()

    def body(self) -> Iterator[Widget]:
        yield self._logo
        yield Horizontal(self._left, self._right, self._card, id="body")

    def on_mount(self) -> None:
        self.call_after_refresh(self.start_work, self._survey)

    def on_screen_suspend(self) -> None:
        self._away = True

    def on_screen_resume(self) -> None:
        """Also called when the store has news."""
        if self._away and self.is_active:  # Not between a wait and the game that it was for.
            self._away = False
            self._catch_up()
            self.app.progress.refresh()
        self._sections = self._with_continue()
        if self._section not in self._sections:
            self._section, self._in_items = self._sections[0], False
        self._open_section(self._section)

    def _with_continue(self) -> list[Section]:
        return [self._continue, *self._fixed] if self._continue.items() else self._fixed

    def _catch_up(self) -> None:
        """Move to the level that the player went on to, or past it if they won it."""
        played, self._section.played = self._section.played, None
        number = place_in(self._campaign, played.session.origin) if played else None
        if played and number is not None:
            won = not played.judging and played.game.won
            path = self._campaign[min(number + won, len(self._campaign) - 1)]
            chapter = next(chapter for chapter in self._chapters if path in chapter.paths)
            self._section, self._in_items, chapter.cursor = chapter, True, chapter.paths.index(path)

    def _open_section(self, section: Section) -> None:
        self._section = section
        self._items = section.items()

    async def _survey(self) -> None:
        """Judge the levels after the first frame, however many or large they are."""
        shown = time.monotonic()
        for chapter in self._chapters:
            for path in chapter.paths:
                summary = await off_thread(partial(summarise, path, chapter.options))
                chapter.summaries[path] = summary
                if path == chapter.paths[-1] or time.monotonic() > shown + 0.2:
                    if chapter is self._section:
                        self._open_section(chapter)
                    self.redraw()
                    shown = time.monotonic()
            self._pass_by(chapter)

    def _pass_by(self, chapter: Levels) -> None:
        """Open on the first chapter with a level to win, unless the player has already chosen."""
        won = all(map(chapter.stars_of, chapter.paths))
        if won and chapter is self._section and not self._touched:
            self.action_move("S")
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
        by = {"N": -1, "S": 1}.get(direction)
        if not by:
            self._in_items = direction == "E"
        elif self._in_items:
            self._section.cursor = (self._cursor + by) % len(self._items)
        else:
            index = self._sections.index(self._section) + by
            self._open_section(self._sections[index % len(self._sections)])

    def action_run(self, direction: str) -> None:
        for _ in range(_LEAP if self._in_items else 1):
            self.action_move(direction)

    async def action_confirm(self) -> None:
        if self._in_items or self._section.opens_at_once:
            await perform(self._items[self._cursor].action)
            self._open_section(self._section)
        else:
            self._in_items = True

    def action_back(self) -> None:
        if self._in_items and not self.too_small:
            self._in_items = False
        else:
            self.leave()

    def action_jump(self, where: str) -> None:
        self._point((self._right if self._in_items else self._left).jump(where))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._in_items = event.option_list is self._right
        self._point(event.option_index)
        self.app.call_later(lambda: self.is_active and self.app.run_action("confirm", self))

    def on_paste(self, event: events.Paste) -> None:
        """A level's code, a seed or a dropped file opens wherever in the menu it is pasted."""
        files = OpenFile(self)
        opener = opener_of_seed(files, event.text) or partial(files.open_typed, event.text.strip())
        self.app.call_later(lambda: self.is_active and perform(opener))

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
        self._logo.display = height >= 20 and width >= 66 and not self.app.ascii_only
        self._logo.show([[(art, "accent"), (text, "faint")] for art, text in _LOGO])
        sections = [(each.name, each.detail) for each in self._sections]
        self._left.show(sections, self._sections.index(section), active=not inside)
        self._right.show([(it.label, it.detail) for it in self._items], self._cursor, active=inside)

        item, card_width = self._items[self._cursor], width - _LISTS_WIDTH
        card = item.card if card_width >= _LEAST_CARD_WIDTH else None
        self._right.styles.width = _ITEMS_WIDTH if card else "1fr"
        self._card.show(card, card_width, height - 4 - 4 * self._logo.display)
        about = item.about if inside else ("", "")
        if inside and item.card and not card and not about[0]:
            about = " ".join(text for text, _ in item.card.paragraphs[1:]), "text"
        earned = [chapter.stars_of(path) for chapter in self._chapters for path in chapter.paths]
        status = [(f"★ {sum(earned)}", "accent"), (f" of {3 * len(earned)}", "faint")]
        hints = [("move", "Move"), ("confirm", "Choose"), ("back", "Back" if inside else "Quit")]
        title = "" if self._logo.display else "mazegame"
        self.frame(title, status, about if about[0] else (section.about, "text"), hints)
