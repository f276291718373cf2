"""The screen of all levels: a list of chapters beside a sheet of small pictures of their levels."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from pathlib import Path

from textual.geometry import Offset, Region

from mazegame.core.text import counted
from mazegame.gameplay.campaign import Campaign
from mazegame.gameplay.chapters import Chapter
from mazegame.gameplay.narration import star_row
from mazegame.gameplay.session import changed_since_won
from mazegame.ui.screens.menu.items import picture_of, play
from mazegame.ui.screens.menu.surface import (
    Choice,
    PaintedScreen,
    Surface,
    after_jump,
    first_in_view,
    footer_for,
    middle_of,
)
from mazegame.ui.text import Line, Span, clipped, spread, stars

_SMALLEST_FRAME = 19, 9
"""The screen of all levels scrolls rather than give a level fewer columns or rows than this."""
_TINIEST_FRAME = 9, 4
"""A sheet that cannot scroll leaves levels out rather than make their frames smaller than this."""
_WIDTH_FOR_TITLE = 14
"""A frame with fewer columns inside it shows only its level's number."""
_FRAME_SHAPE = 2.4
"""Most levels fit best in a frame that has about this many times more columns than rows."""
_WIDTH_FOR_LIST = 60
"""A window with fewer columns than this shows either the list of chapters or the sheet."""


def star_total(campaign: Campaign, paths: Sequence[Path]) -> Line:
    return [(f"★ {campaign.stars(*paths)}", "accent"), (f" of {3 * len(paths)} stars", "faint")]


def record_of(campaign: Campaign, path: Path) -> Span:
    """Return a sentence on how the player has done in a level, or on what is wrong with it."""
    summary, best = campaign.summary(path), campaign.best(path)
    if summary.fault:
        return summary.problem, "bad"
    if best:
        steps, presses = counted(best.steps, "step"), counted(best.presses, "press")
        return f"{star_row(best.stars)} Won with {steps} and {presses}.", "accent"
    news = summary.key and changed_since_won(campaign.progress, str(path.absolute()), summary.key)
    return (news, "info") if news else ("You have not won this level yet.", "text")


def progress_bar(campaign: Campaign, paths: Sequence[Path], width: int) -> Line:
    """Return a bar that is filled by the share of these levels that have been won."""
    won = ceil(width * campaign.won(paths) / len(paths))
    return [
        ("━" * won, "good" if all(map(campaign.best, paths)) else "accent"),
        ("─" * (width - won), "rule"),
    ]


def _grid_for(region: Region, count: int) -> tuple[int, int]:
    """Return the columns and rows that give `count` frames the largest pictures in a region."""
    grids = ((columns, ceil(count / columns)) for columns in range(1, min(count, 20) + 1))
    return max(
        grids, key=lambda it: min(region.width // it[0], region.height // it[1] * _FRAME_SHAPE)
    )


def _frames(region: Region, columns: int, rows: int) -> list[Region]:
    """Return a grid of equal frames in the middle of a region, in reading order."""
    width = region.width // columns
    height = min(region.height // rows, width // 2 + 2)
    x, y = middle_of(region, width * columns, height * rows).offset
    return [
        Region(x + column * width, y + row * height, width, height)
        for row in range(rows)
        for column in range(columns)
    ]


def draw_sheet(surface: Surface, region: Region, campaign: Campaign, paths: Sequence[Path]) -> None:
    """Draw as many of these levels as a region can show at once."""
    width, height = _TINIEST_FRAME
    if count := min(len(paths), (region.width // width) * (region.height // height)):
        for path, frame in zip(paths, _frames(region, *_grid_for(region, count)), strict=False):
            _draw_level(surface, frame, campaign, path)


def _draw_level(
    surface: Surface, frame: Region, campaign: Campaign, path: Path, *, is_chosen: bool = False
) -> None:
    """Draw a level in a frame that has its number and title at the top, and its stars below."""
    summary, earned = campaign.summary(path), campaign.stars(path)
    border, ink = ("path", "text") if earned else ("rule", "faint")
    if is_chosen:
        border, ink = "accent", "title"
        surface.cursor = frame.offset + Offset(1, 0)
    inside = surface.box(frame, ink=border, thick=is_chosen)
    if picture := picture_of(campaign, path):
        picture(surface, inside)
    label = f"{'›' * is_chosen}{campaign.trail_of(path).paths.index(path) + 1}"
    if inside.width >= _WIDTH_FOR_TITLE:
        label = clipped(f"{label} {summary.title}", inside.width)
    surface.write(inside.x, frame.y, [(label, ink)])
    result = [(summary.fault, "bad")] if summary.fault else stars(earned)
    bottom_edge = Region(inside.x, inside.bottom, inside.width, 1)
    surface.centre(bottom_edge, [(" ", "text"), *result, (" ", "text")])


class ChaptersScreen(PaintedScreen):
    """Lets the player pick any level.

    The campaign's `bookmark` is the chosen level, and the sheet shows that level's chapter. The
    keys move either in the list of chapters or among the pictures.
    """

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        if campaign.knows_next_level:
            campaign.bookmark = campaign.next_level() or campaign.bookmark
        self._has_list, self._in_list = len(campaign.chapters) > 1, False
        self._columns = self._rows = 1
        self._first_row = 0

    @property
    def _chapter(self) -> Chapter:
        return self._campaign.chapter_of(self._campaign.bookmark)

    @property
    def _index(self) -> int:
        """The index of the chosen level in its chapter."""
        return self._chapter.paths.index(self._campaign.bookmark)

    # Input

    def action_move(self, direction: str) -> None:
        paths, chapters = self._chapter.paths, self._campaign.chapters
        by = -1 if direction in "NW" else 1
        if self._in_list and direction in "NS":
            self._choose_chapter(chapters[(chapters.index(self._chapter) + by) % len(chapters)])
        elif self._in_list or (direction == "W" and self._index % self._columns == 0):
            self._in_list = self._has_list and direction == "W"
        else:
            index = self._index + (by * self._columns if direction in "NS" else by)
            if 0 <= index // self._columns <= (len(paths) - 1) // self._columns:
                self._choose_level(paths[min(index, len(paths) - 1)])

    def action_jump(self, where: str) -> None:
        paths, page = self._chapter.paths, self._columns * self._rows
        if self._in_list:
            self._choose_chapter(
                self._campaign.chapters[0 if where in ("first", "page_up") else -1]
            )
        else:
            self._choose_level(paths[after_jump(where, self._index, len(paths), page)])

    def _choose_chapter(self, chapter: Chapter) -> None:
        """Move the choice to a chapter in the list, and to its first level still to win."""
        still_to_win = (path for path in chapter.paths if not self._campaign.best(path))
        self._campaign.bookmark = next(still_to_win, chapter.paths[0])
        self._in_list, self._first_row = True, 0

    def _choose_level(self, path: Path) -> None:
        self._campaign.bookmark, self._in_list = path, False

    async def action_confirm(self) -> None:
        campaign, path = self._campaign, self._campaign.bookmark
        if self._in_list:
            self._in_list = False
        else:
            await play(self.app, campaign.summary(path).title, partial(campaign.session, path))

    # Drawing

    def draw(self, surface: Surface) -> None:
        campaign, region = self._campaign, surface.region
        path, (name, paths) = campaign.bookmark, self._chapter
        list_width = min(max(region.width // 5, 22), 40) * self._has_list
        if region.width < _WIDTH_FOR_LIST:
            list_width = region.width * self._in_list
        left, right = region.split_vertical(list_width)
        if left.width:
            self._draw_list(surface, left.shrink((1, 1, 0, 0)))
        if right.width:
            self._draw_levels(surface, right.shrink((region.height > 20, 1, 0, 0)))

        record, ink = record_of(campaign, path)
        text = f"{campaign.summary(path).title}, {campaign.place(path)}. {record}"
        if self._in_list:
            won = f"{campaign.won(paths)} of the {counted(len(paths), 'level')}"
            text, ink = f"You have won {won} in this chapter.", "text"
        title = " › ".join(dict.fromkeys([campaign.trail_of(path).name, name]))
        footer = footer_for("Choose" if self._in_list else "Play")
        self.frame(title, star_total(campaign, paths), (text, ink), footer)

    def _draw_list(self, surface: Surface, region: Region) -> None:
        """Draw each trail's chapters, with a bar of progress under each if there is room."""
        campaign, current, width = self._campaign, self._chapter, region.width - 1
        has_bars = region.height >= 2 * (len(campaign.chapters) + len(campaign.trails))
        rows: list[Choice] = []
        for trail in campaign.trails:
            total = [(f"★ {campaign.stars(*trail.paths)} ", "accent")]
            rows += [([], None)] * bool(rows) + [
                (spread((trail.name, "title"), total, width), None)
            ]
            for chapter in trail.chapters:
                if chapter is current:
                    chosen = len(rows)
                won, count = campaign.won(chapter.paths), len(chapter.paths)
                name = chapter.name, "accent" if chapter is current else "text"
                line = spread(
                    name, [(f"{won}/{count} ", "good" if won == count else "faint")], width
                )
                rows.append((line, partial(self._choose_chapter, chapter)))
                if has_bars:
                    rows.append((progress_bar(campaign, chapter.paths, width - 1), None))
        first = first_in_view(chosen, len(rows), region.height)
        surface.choices(region, rows, chosen if self._in_list else None, first)

    def _draw_levels(self, surface: Surface, region: Region) -> None:
        paths, (width, height) = self._chapter.paths, _SMALLEST_FRAME
        most = max(region.width // width, 1), max(region.height // height, 1)
        columns, rows = _grid_for(region, len(paths))
        if columns > most[0] or rows > most[1]:
            columns, rows = most
        all_rows = ceil(len(paths) / columns)
        first = first_in_view(self._index // columns, all_rows, rows, self._first_row)
        self._columns, self._rows, self._first_row = columns, rows, first
        frames = _frames(region, columns, min(rows, all_rows))
        for path, frame in zip(paths[first * columns :], frames, strict=False):
            is_chosen = path == self._campaign.bookmark and not self._in_list
            _draw_level(surface, frame, self._campaign, path, is_chosen=is_chosen)
            surface.buttons.append((frame, partial(self._choose_level, path)))
        surface.scroll_arrows(region, above=first > 0, below=first + rows < all_rows)
