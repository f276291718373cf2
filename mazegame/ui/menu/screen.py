"""The menu screen."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import OptionList

from mazegame.campaign import built_in, chapters
from mazegame.formats.header import Options
from mazegame.ui.background import off_thread
from mazegame.ui.dialogs import perform
from mazegame.ui.keys import MOVES
from mazegame.ui.lines import Line, Lines, spread
from mazegame.ui.menu.files import Editor, OpenFile
from mazegame.ui.menu.items import Item, Section
from mazegame.ui.menu.levels import Continue, Daily, Endless, Levels, summarise
from mazegame.ui.menu.listing import Listing
from mazegame.ui.menu.settings import Settings
from mazegame.ui.page import Page

_LOGO = (
    ("  ┏┳┓┏━┓╺━┓┏━╸┏━╸┏━┓┏┳┓┏━╸", ""),
    ("  ┃┃┃┣━┫┏━┛┣╸ ┃╺┓┣━┫┃┃┃┣╸ ", "   A maze, a compass, a few presses,"),
    ("  ╹ ╹╹ ╹┗━╸┗━╸┗━┛╹ ╹╹ ╹┗━╸", "   and the verdict before you start."),
)
_SECTIONS_WIDTH = 21
_ROOM_FOR_BOTH = 60
_WIDEST_ITEM = 64


class MenuScreen(Page):
    KEYS = (*MOVES, "confirm", "back")

    def __init__(self, folder: Path | None = None, options: Options | None = None) -> None:
        super().__init__()
        self._folder = folder
        found = chapters(folder or built_in())
        self._chapters = [
            Levels(
                self, chapter, [p for later in found[n + 1 :] for p in later.paths], options or {}
            )
            for n, chapter in enumerate(found)
        ]
        extras = [] if folder else [Daily, Endless, OpenFile, Editor]
        self._fixed = [*self._chapters, *(kind(self) for kind in (*extras, Settings))]
        self._sections: list[Section] = []
        self._items: list[Item] = []
        self._logo = Lines("logo")
        self._left = Listing("sections")
        self._right = Listing("items")
        self._section: Section | None = None
        self._stale = False

    def body(self) -> Iterator[Widget]:
        yield self._logo
        yield Horizontal(self._left, self._right, id="body")

    def on_mount(self) -> None:
        self._list_sections()
        self.set_focus(self._left)
        self.call_after_refresh(self.start_work, self._survey)

    def on_screen_suspend(self) -> None:
        self._stale = True

    def on_screen_resume(self) -> None:
        if self._stale:
            self._list_sections()

    def _list_sections(self) -> None:
        games = self.shell.progress.unfinished()
        self._sections = [*[Continue(self, self._folder, games)] * bool(games), *self._fixed]
        if self._section not in self._sections:
            self._section = self._sections[0]
            self.set_focus(self._left)
        self._items = self._section.items()

    async def _survey(self) -> None:
        """Judge the levels after the first frame, however many or large they are."""
        shown = time.monotonic()
        for chapter in self._chapters:
            for path in chapter.paths:
                chapter.summaries[path] = await off_thread(
                    partial(summarise, path, chapter.options)
                )
                if path == chapter.paths[-1] or time.monotonic() > shown + 0.2:
                    if chapter is self._section:
                        self._items = chapter.items()
                    self.redraw()
                    shown = time.monotonic()

    # Input

    @property
    def _in_items(self) -> bool:
        return self.focused is self._right

    @property
    def _cursor(self) -> int:
        section = self._section
        assert section
        cursor = section.first_choice() if section.cursor is None else section.cursor
        return min(cursor, len(self._items) - 1)

    def _open_section(self, index: int) -> None:
        self._section = self._sections[index % len(self._sections)]
        self._items = self._section.items()

    def do_move(self, direction: str) -> None:
        assert self._section
        by = {"N": -1, "S": 1}.get(direction)
        if not by:
            self.set_focus(self._right if direction == "E" else self._left)
        elif self._in_items:
            self._section.cursor = (self._cursor + by) % len(self._items)
        else:
            self._open_section(self._sections.index(self._section) + by)

    async def do_confirm(self) -> None:
        section = self._section
        if not self.is_active or not section:
            return
        if self._in_items or isinstance(section, Continue | Daily):
            await perform(self._items[self._cursor].action)
            self._items = section.items()
            self.redraw()
        else:
            self.set_focus(self._right)

    def do_back(self) -> None:
        if self._in_items and not self.too_small:
            self.set_focus(self._left)
        else:
            self.leave()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        """The mouse and the paging keys move a highlight by themselves."""
        index = event.option_list.highlighted
        if index is None or not self._section:
            return
        if event.option_list is self._right:
            self._section.cursor = index
        elif index < len(self._sections):
            self._open_section(index)
        self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.set_focus(event.option_list)
        self.app.call_later(self.do_confirm)

    def on_descendant_focus(self) -> None:
        self.redraw()

    # Drawing

    def redraw(self) -> None:
        section, (width, height) = self._section, self.app.size
        if not section:
            return
        both = width >= _ROOM_FOR_BOTH
        self._left.display, self._right.display = both or not self._in_items, both or self._in_items
        self._logo.display = height >= 20 and width >= 66 and not self.shell.ascii_only
        self._logo.show([[(art, "accent"), (text, "faint")] for art, text in _LOGO])
        rows = [_row(each.name, each.detail, _SECTIONS_WIDTH) for each in self._sections]
        self._left.show(rows, self._sections.index(section), self.shell.look)
        room = min(width - 3 - both * (_SECTIONS_WIDTH + 1), _WIDEST_ITEM)
        rows = [_row(item.label, item.detail, room) for item in self._items]
        self._right.show(rows, self._cursor, self.shell.look)

        about = self._items[self._cursor].about if self._in_items else ("", "")
        earned = [chapter.stars_of(path) for chapter in self._chapters for path in chapter.paths]
        status = [(f"★ {sum(earned)}", "accent"), (f" of {3 * len(earned)}", "faint")]
        hints = [
            ("move", "Move"),
            ("confirm", "Choose"),
            ("back", "Back" if self._in_items else "Quit"),
        ]
        title = "" if self._logo.display else "mazegame"
        self.frame(title, status, about if about[0] else (section.about, "text"), hints)


def _row(label: str, detail: Line, width: int) -> Line:
    return spread((label, ""), [*detail, (" ", "")], width - 1)
