"""The Chapters screen: a list of chapters beside a sheet of small pictures of their levels."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from pathlib import Path

from textual.geometry import Offset, Region

from mazegame.core.text import counted
from mazegame.gameplay.campaign import Campaign
from mazegame.gameplay.narration import star_row
from mazegame.gameplay.session import changed_since_won
from mazegame.ui.screens.menu.items import play
from mazegame.ui.screens.menu.pictures import level_scene_in
from mazegame.ui.screens.menu.surface import (
    PaintedScreen,
    Surface,
    after_jump,
    first_in_view,
    middle_of,
)
from mazegame.ui.text import Line, Span, clipped, spread, stars

_SMALLEST_FRAME = 19, 9
"""A sheet scrolls rather than give each level fewer columns or rows than this."""
_FRAME_SHAPE = 2.4
"""The columns for each row of a frame that suits most levels."""
_WIDTH_FOR_LIST = 60
"""A narrower window shows either the list of chapters or the sheet, and not both."""


def star_total(campaign: Campaign, paths: Sequence[Path]) -> Line:
    return [(f"★ {campaign.stars(*paths)}", "accent"), (f" of {3 * len(paths)}", "faint")]


def record_of(campaign: Campaign, path: Path) -> Span:
    """Return a sentence on how the player has done in a level, or on what is wrong with it."""
    summary, best = campaign.summary(path), campaign.best(path)
    if summary.fault:
        return summary.problem, "bad"
    if best:
        steps, presses = counted(best.steps, "step"), counted(best.presses, "press")
        return f"{star_row(best.stars)} Won with {steps} and {presses}.", "accent"
    news = summary.key and changed_since_won(campaign.progress, str(path.absolute()), summary.key)
    return (news, "info") if news else ("Not won yet.", "text")


def progress_bar(campaign: Campaign, paths: Sequence[Path], width: int) -> Line:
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
    paths = paths[: (region.width // 9) * (region.height // 4)]
    if paths:
        for path, frame in zip(
            paths, _frames(region, *_grid_for(region, len(paths))), strict=False
        ):
            _draw_level(surface, frame, campaign, path)


def _draw_level(
    surface: Surface, frame: Region, campaign: Campaign, path: Path, *, is_chosen: bool = False
) -> None:
    """Draw a level in a frame that has its number and title at the top, and its stars below."""
    summary, earned = campaign.summary(path), campaign.stars(path)
    ink = "accent" if is_chosen else "path" if earned else "rule"
    inside = surface.box(frame, ink=ink, thick=is_chosen)
    if scene := level_scene_in(campaign, path):
        surface.scene(inside, scene)
    number = campaign.trail_of(path).paths.index(path) + 1
    label = f"{'›' * is_chosen}{number} {summary.title}" if inside.width >= 14 else str(number)
    surface.write(
        inside.x,
        frame.y,
        [(clipped(label, inside.width), "title" if is_chosen else "text" if earned else "faint")],
    )
    result = [(clipped(summary.fault, inside.width), "bad")] if summary.fault else stars(earned)
    if earned or summary.fault:
        surface.centre(
            Region(inside.x, inside.bottom, inside.width, 1),
            [(" ", "text"), *result, (" ", "text")],
        )


class ChaptersScreen(PaintedScreen):
    """The choice is either in the list of chapters or among the pictures of one chapter."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        campaign.last_played = None
        upcoming = campaign.next_level() if campaign.knows_next_level else None
        self._path = upcoming or campaign.paths[0]
        """The chosen level. While the choice is in the list, this tells its chapter."""
        self._in_list = len(campaign.chapters) > 1
        self._columns = self._rows = 1
        self._first_row = 0

    @property
    def _paths(self) -> list[Path]:
        return self._campaign.chapter_of(self._path).paths

    def after_action(self) -> None:
        """On coming back from play, choose the level played last, or the next one if it is won."""
        campaign, paths = self._campaign, self._campaign.paths
        if self.is_active and (path := campaign.last_played):
            following = paths[min(paths.index(path) + 1, len(paths) - 1)]
            self._path, campaign.last_played = following if campaign.best(path) else path, None
        self.redraw()

    # Input

    def action_move(self, direction: str) -> None:
        paths, chapters = self._paths, self._campaign.chapters
        index, by = paths.index(self._path), -1 if direction in "NW" else 1
        if self._in_list and direction in "NS":
            number = chapters.index(self._campaign.chapter_of(self._path))
            self._choose_chapter((number + by) % len(chapters))
        elif self._in_list:
            self._in_list = direction == "W"
        elif direction == "W" and index % self._columns == 0 and len(chapters) > 1:
            self._in_list = True
        else:
            step = by * self._columns if direction in "NS" else by
            if 0 <= (index + step) // self._columns <= (len(paths) - 1) // self._columns:
                self._path = paths[min(index + step, len(paths) - 1)]

    def action_jump(self, where: str) -> None:
        paths, count = self._paths, len(self._campaign.chapters)
        if self._in_list:
            self._choose_chapter(after_jump(where, 0 if where == "page_up" else count, count, 0))
        else:
            page = self._columns * self._rows
            self._path = paths[after_jump(where, paths.index(self._path), len(paths), page)]

    def _choose_chapter(self, number: int) -> None:
        """Move the choice to a chapter in the list, and to its first level still to win."""
        paths = self._campaign.chapters[number].paths
        self._path = next((it for it in paths if not self._campaign.best(it)), paths[0])
        self._in_list, self._first_row = True, 0

    def _choose_level(self, path: Path) -> None:
        self._path, self._in_list = path, False

    async def action_confirm(self) -> None:
        campaign, path = self._campaign, self._path
        if self._in_list:
            self._in_list = False
        else:
            await play(self.app, campaign.summary(path).title, partial(campaign.session, path))

    def action_back(self) -> None:
        if self._in_list or len(self._campaign.chapters) == 1 or self.too_small:
            self.leave()
        else:
            self._in_list = True

    # Drawing

    def draw(self, surface: Surface) -> None:
        campaign, region = self._campaign, surface.region
        chapter, trail = campaign.chapter_of(self._path), campaign.trail_of(self._path)
        list_width = min(max(region.width // 5, 22), 40) if len(campaign.chapters) > 1 else 0
        if region.width < _WIDTH_FOR_LIST:
            list_width = region.width * self._in_list
        left, right = region.split_vertical(list_width)
        if left.width:
            self._draw_list(surface, left.shrink((1, 1, 0, 0)))
        if right.width:
            self._draw_levels(surface, right.shrink((region.height > 20, 1, 0, 0)))

        summary, (record, ink) = campaign.summary(self._path), record_of(campaign, self._path)
        message = f"{summary.title}, {campaign.place(self._path)}. {record}", ink
        if self._in_list:
            won, count = campaign.won(chapter.paths), len(chapter.paths)
            message = (
                f"You have won {won} of the {counted(count, 'level')} in this chapter.",
                "text",
            )
        title = " › ".join(dict.fromkeys([trail.name, chapter.name]))
        footer = [
            ("move", "Move"),
            ("confirm", "Choose" if self._in_list else "Play"),
            ("back", "Back"),
        ]
        self.frame(title, star_total(campaign, chapter.paths), message, footer)

    def _draw_list(self, surface: Surface, region: Region) -> None:
        campaign = self._campaign
        current = campaign.chapter_of(self._path)
        count = len(campaign.chapters) + 2 * len(campaign.trails)
        has_bars = region.height >= count + len(campaign.chapters) - 1
        rows: list[tuple[Line, int | None]] = []
        for trail in campaign.trails:
            total = [(f"★ {campaign.stars(*trail.paths)} ", "accent")]
            rows += [([], None), (spread((trail.name, "title"), total, region.width - 1), None)]
            for chapter in trail.chapters:
                won, length = campaign.won(chapter.paths), len(chapter.paths)
                detail = [(f"{won}/{length} ", "good" if won == length else "faint")]
                name = chapter.name, "accent" if chapter is current else "text"
                rows.append(
                    (spread(name, detail, region.width - 1), campaign.chapters.index(chapter))
                )
                if has_bars:
                    rows.append((progress_bar(campaign, chapter.paths, region.width - 2), None))
        del rows[0]
        chosen = [number for _, number in rows].index(campaign.chapters.index(current))
        first = first_in_view(chosen, len(rows), region.height)
        for y, (line, number) in zip(region.line_range, rows[first:], strict=False):
            row = Region(region.x, y, region.width, 1)
            if self._in_list and y - region.y + first == chosen:
                surface.highlight(row, line)
            else:
                surface.write(row.x + 1, y, line)
            if number is not None:
                surface.buttons.append((row, partial(self._choose_chapter, number)))

    def _draw_levels(self, surface: Surface, region: Region) -> None:
        paths, (width, height) = self._paths, _SMALLEST_FRAME
        most = max(region.width // width, 1), max(region.height // height, 1)
        columns, rows = _grid_for(region, len(paths))
        if columns > most[0] or rows > most[1]:
            columns, rows = most
        self._columns, self._rows, all_rows = columns, rows, ceil(len(paths) / columns)
        row = paths.index(self._path) // columns
        first = self._first_row = first_in_view(row, all_rows, rows, self._first_row)
        frames = _frames(region, columns, min(rows, all_rows))
        for path, frame in zip(paths[first * columns :], frames, strict=False):
            is_chosen = path == self._path and not self._in_list
            _draw_level(surface, frame, self._campaign, path, is_chosen=is_chosen)
            surface.buttons.append((frame, partial(self._choose_level, path)))
            if is_chosen:
                surface.cursor = frame.offset + Offset(1, 0)
        surface.scroll_arrows(region, above=first > 0, below=first + rows < all_rows)
