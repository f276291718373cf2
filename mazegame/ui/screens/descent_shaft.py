"""Draws a descent as a shaft cut through rock.

Each floor has a landing in the middle of the shaft. From it, one stair goes down to the left, into
a dark maze, and another goes down to the right, into a vault.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from textual.geometry import Region

from mazegame.gameplay.descent import DARK, FLOORS, VAULT, FloorResult, stairs_of, was_lost
from mazegame.gameplay.descent_map import DEPTH, vaults_of
from mazegame.gameplay.storage.records import Descent
from mazegame.ui.screens.menu.backdrop import draw_rock
from mazegame.ui.screens.menu.surface import Surface, first_in_view, in_pixels, middle_of
from mazegame.ui.text import Line, stars, width_of

_LANDING_HALF_WIDTH = 5
WIDEST_ROOM = 40
_HEADINGS = (
    [[("Dark mazes", "info"), (": ★★★ earns a press", "text")], [("Dark mazes", "info")]],
    [[("Vaults", "gem"), (": ● presses buy ♦ gems", "text")], [("Vaults", "gem")]],
)
"""The headings of the left and the right rooms, each in a long and a short wording."""
_ROWS_PER_FLOOR = range(2, 6)
_GEM = (
    "...aaaaaaaaa...",
    "..abbaacaaadd..",
    ".abbbacccadddd.",
    "aaaaaaaaaaaaaaa",
    ".bbbbcccccdddd.",
    "..bbbcccccddd..",
    "...bbbcccddd...",
    "....bbcccdd....",
    ".....bbcdd.....",
    "......bcd......",
    ".......c.......",
)
_GEM_OPACITY = {"a": 1, "b": 0.85, "c": 0.68, "d": 0.5}


def draw_emblem(surface: Surface, region: Region) -> None:
    """Draw a cut gem, as large as it fits."""
    size = max(min(region.width // 24, region.height // 8), 1)
    left, top = middle_of(in_pixels(region), len(_GEM[0]) * size, len(_GEM) * size).offset
    for y, row in enumerate(_GEM):
        for x, facet in enumerate(row):
            if facet in _GEM_OPACITY:
                pixel = Region(left + x * size, top + y * size, size, size)
                surface.fill(pixel, surface.colour("gem", _GEM_OPACITY[facet]), "gem")


@dataclass
class Shaft:
    descent: Descent
    stairs: Mapping[int, str]
    """The stair of each floor that has one taken or planned."""
    presses: Mapping[int, int]
    """The presses that the player will have on reaching each floor that is still ahead."""
    best_vaults: tuple[int, ...]
    """The floors whose vaults are labelled as part of the best plan."""
    cursor: int
    """The floor that the player is looking at."""
    choose: Callable[[int, str], None]
    """Called with a floor and a stair when its room is clicked."""

    def draw(self, surface: Surface) -> Region:
        """Draw the shaft with its rooms, and return the region of the shaft itself."""
        width, height = surface.region.size
        rows = min(max(height // DEPTH, _ROWS_PER_FLOOR[0]), _ROWS_PER_FLOOR[-1])
        shown = min(height // rows, DEPTH)
        first = 1 + first_in_view(min(self.cursor, DEPTH) - 1, DEPTH, shown)
        top = (height - shown * rows) // 2
        tread = min(width // 40, 3)
        reach = _LANDING_HALF_WIDTH + tread * (2 * rows - 2)
        shaft = Region(width // 2 - reach, 0, 2 * reach + 1, top + shown * rows)
        rooms = shaft.grow((0, WIDEST_ROOM + 2, 1, WIDEST_ROOM + 2))
        draw_rock(
            surface, Region(rooms.x, top + (self.descent.floor - first) * rows, rooms.width, 1)
        )
        surface.fill(in_pixels(rooms), surface.colour("void"))
        if first == 1:
            left, right = (_first_to_fit(it, shaft.x - 1) for it in _HEADINGS)
            surface.write(shaft.x - 1 - width_of(left), top, left)
            surface.write(shaft.right + 1, top, right)
        for floor in range(first, first + shown):
            section = Region(shaft.x, top + (floor - first) * rows, shaft.width, rows)
            for stair in (DARK, VAULT) if floor > 1 else (DARK,):
                self._draw_steps(surface, section, floor, stair, tread)
                if not self.descent.over or stair in (VAULT, self.stairs.get(floor)):
                    self._draw_room(surface, section, floor, stair)
            self._draw_landing(surface, section, floor)
        return shaft

    def _is_passed_over(self, floor: int, stair: str) -> bool:
        return floor <= len(stairs_of(self.descent)) and self.stairs[floor] != stair

    def _draw_landing(self, surface: Surface, section: Region, floor: int) -> None:
        """Draw a floor's landing. `section` is the part of the shaft that the floor takes up."""
        descent, is_reached = self.descent, floor <= self.descent.floor
        landing = middle_of(section, 2 * _LANDING_HALF_WIDTH + 1, section.height)
        landing = Region(landing.x, section.y + 1, landing.width, 1)
        if floor > 1 and section.y + 2 >= section.height:
            ladder = [[("│", "accent" if is_reached else "rule")]]
            surface.write_lines(
                section.translate((0, 2 - section.height)),
                ladder * (section.height - 1),
                centred=True,
            )
        stone = surface.colour("accent" if is_reached else "wall", 0.45 * _light_on(floor))
        surface.fill(in_pixels(landing), stone)
        label: Line = [
            ("›" if floor == self.cursor else " ", "accent"),
            (f"Floor {floor:<2} ", "text"),
        ]
        if floor == descent.floor:
            label.append(("×", "problem") if was_lost(descent) else ("@", "player"))
        surface.write(*landing.offset, label)
        if floor == self.cursor:
            surface.cursor = landing.offset

    def _draw_steps(
        self, surface: Surface, section: Region, floor: int, stair: str, tread: int
    ) -> None:
        """Draw a stair whose steps are each `tread` columns long. A chosen stair is lit."""
        stone, ink = surface.colour("wall", 0.7 * _light_on(floor)), "faint"
        if self.stairs.get(floor) == stair:
            stone, ink = surface.colour("accent"), "accent"
        elif self._is_passed_over(floor, stair):
            stone, ink = surface.colour("wall", 0.3), ""
        for step in range(2 * section.height - 2):  # From the bottom up.
            x = section.x + step * tread if stair == DARK else section.right - (step + 1) * tread
            surface.fill(Region(x, 2 * section.bottom - 1 - step, tread, 1), stone, ink)

    def _draw_room(self, surface: Surface, section: Region, floor: int, stair: str) -> None:
        """Draw the room at the foot of a stair, with its label."""
        is_chosen, is_passed = self.stairs.get(floor) == stair, self._is_passed_over(floor, stair)
        width = min(surface.region.width - section.right, WIDEST_ROOM)
        x = section.right if stair == VAULT else section.x - width
        room = Region(x, section.y + 1, width, section.height - 1)
        tint = surface.colour(
            "gem" if stair == VAULT else "info", 0.04 if is_passed else 0.2 * _light_on(floor)
        )
        surface.fill(in_pixels(room), surface.colour("highlight") if is_chosen else tint)

        label = (self._vault_label if stair == VAULT else self._dark_label)(floor)
        lines = [_first_to_fit(wordings, width - 2) for wordings in label[: room.height]]
        if is_passed:
            faded = "rule" if surface.look.solid else "dim"
            lines = [[(text, ink if ink == "good" else faded) for text, ink in it] for it in lines]
        elif is_chosen and not surface.look.has_pixels:
            lines[0] = (
                [("→", "accent"), *lines[0]] if stair == VAULT else [*lines[0], ("←", "accent")]
            )
        for y, line in enumerate(lines, middle_of(room, width, len(lines)).y):
            surface.write(x + 1 if stair == VAULT else room.right - 1 - width_of(line), y, line)
        if floor >= self.descent.floor and not self.descent.over:
            surface.buttons.append((room, partial(self.choose, floor, stair)))

    def _result(self, floor: int, stair: str) -> Line:
        """Return the stars of a floor that was played by this stair, or nothing."""
        log = self.descent.log
        if floor > len(log) or self.stairs[floor] != stair:
            return []
        return [(" ", "text"), *stars(FloorResult(*log[floor - 1]).stars)]

    def _dark_label(self, floor: int) -> list[list[Line]]:
        """Return the lines of a dark room's label, each in several wordings from long to short."""
        maze, result = FLOORS[floor - 1], self._result(floor, DARK)
        result = result or [(" earn ", "text"), ("●", "accent")]
        name = f"Dark maze {maze.cols}×{maze.rows}", "info"
        return [[[name, (" ", "text"), *result], result]]

    def _vault_label(self, floor: int) -> list[list[Line]]:
        """Return the lines of a vault's label, each in several wordings from long to short."""
        vault = vaults_of(self.descent.seed)[floor]
        ink = "bad" if vault.price > self.presses.get(floor, vault.price) else "accent"
        result = self._result(floor, VAULT)[1:]
        price = (
            [*result, ("     ", "text")]
            if result
            else [("pay ", "text"), (f"{'●' * vault.price:<4}", ink)]
        )
        best = " best" * (floor in self.best_vaults), "good"
        heap, count = "♦" * vault.gems, f" {vault.gems}"
        wordings = [
            [*price, (it, "gem"), best]
            for it in (f"{heap}{count} gems", heap + count, heap[:12] + count, "♦" + count)
        ]
        return [
            [*wordings, [price[1], (f"{vault.gems}♦", "gem")]],
            [[(f"{vault.recipe.doors} doors", "faint")]],
        ]


def _light_on(floor: int) -> float:
    """Return how brightly a floor is drawn, from 1 at the top of the shaft to less lower down."""
    return 1 - 0.65 * (floor - 1) / DEPTH


def _first_to_fit(wordings: list[Line], width: int) -> Line:
    return next((line for line in wordings if width_of(line) <= width), [])
