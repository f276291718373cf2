"""Draws a descent as a shaft cut through rock.

Each floor has a landing in the middle of the shaft. From it, one stair goes down to the left, into
a dark maze, and another goes down to the right, into a vault.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from textual.geometry import Offset, Region

from mazegame.board.looks import FULL_LIGHT
from mazegame.core.text import counted
from mazegame.gameplay.descent import DARK, FLOORS, VAULT, FloorResult, stairs_of, was_lost
from mazegame.gameplay.descent_map import DEPTH, vaults_of
from mazegame.gameplay.storage.records import Descent
from mazegame.ui.screens.menu.backdrop import draw_rock
from mazegame.ui.screens.menu.surface import Surface, first_in_view, in_pixels, middle_of
from mazegame.ui.text import Line, stars, width_of

_LANDING_HALF_WIDTH = 2
_WIDEST_ROOM = 56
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


class Shaft(NamedTuple):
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

    def draw(self, surface: Surface) -> None:
        width, height = surface.region.size
        rows = min(max(height // DEPTH, 2), 5)
        shown = min(height // rows, DEPTH)
        first = 1 + first_in_view(min(self.cursor, DEPTH) - 1, DEPTH, shown)
        top = (height - shown * rows) // 2
        lantern = Region(width // 2, top + (min(self.descent.floor, DEPTH) - first) * rows, 1, 1)
        draw_rock(surface, lantern)
        reach = self._reach(width, rows)
        shaft = Region(width // 2 - reach, 0, 2 * reach + 1, top + shown * rows)
        surface.fill(in_pixels(shaft), surface.colour("void"))
        for floor in range(first, first + shown):
            self._draw_floor(surface, Region(0, top + (floor - first) * rows, width, rows), floor)

    @staticmethod
    def _tread(width: int) -> int:
        """Return the width of one step of a stair, in columns."""
        return 2 if width >= 100 else 1

    def _reach(self, width: int, rows: int) -> int:
        """Return the distance in columns from the middle of the shaft to the foot of a stair."""
        return _LANDING_HALF_WIDTH + self._tread(width) * (2 * rows - 1)

    def _draw_floor(self, surface: Surface, region: Region, floor: int) -> None:
        middle, reach = region.width // 2, self._reach(region.width, region.height)
        width = min(middle - reach - 1, _WIDEST_ROOM)
        left = Region(middle - reach - width, region.y + 1, width, region.height - 1)
        self._draw_stair(surface, region, floor, DARK, left)
        if floor > 1:
            self._draw_stair(
                surface, region, floor, VAULT, left.translate((width + 2 * reach + 1, 0))
            )

        descent, is_reached = self.descent, floor <= self.descent.floor
        landing = Region(
            middle - _LANDING_HALF_WIDTH, 2 * region.y + 1, 2 * _LANDING_HALF_WIDTH + 1, 1
        )
        surface.fill(
            landing,
            surface.colour("ledge", 1, FULL_LIGHT * is_reached),
            "accent" if is_reached else "faint",
        )
        name = (
            (f"›Floor {floor}", "accent") if floor == self.cursor else (f"Floor {floor}", "faint")
        )
        surface.write(left.right - len(name[0]) - 1, region.y, [name])
        if floor == descent.floor:
            surface.write(
                middle - 1,
                region.y,
                [(" × ", "problem") if was_lost(descent) else (" @ ", "player")],
            )
        if floor == self.cursor:
            surface.cursor = Offset(left.right - len(name[0]) - 1, region.y)
        if self.presses.get(floor, -1) >= 0:
            have = "You have" if floor == descent.floor else "You will have"
            words = [
                [(it, "faint")]
                for it in (
                    f"{have} {counted(self.presses[floor], 'press')}",
                    f"{self.presses[floor]} ●",
                )
            ]
            surface.write(middle + reach + 2, region.y, _first_to_fit(words, width - 1))

    def _draw_stair(
        self, surface: Surface, region: Region, floor: int, stair: str, room: Region
    ) -> None:
        """Draw a flight of steps and the room at its foot."""
        is_chosen = self.stairs.get(floor) == stair
        is_passed = not is_chosen and floor <= len(stairs_of(self.descent))
        tread, side = self._tread(region.width), 1 if stair == VAULT else -1
        stone = surface.colour(
            "ledge", 1 if is_chosen else 0.3 if is_passed else 0.6, FULL_LIGHT * is_chosen
        )
        for step in range(1, 2 * region.height - 1):
            near = region.width // 2 + side * (_LANDING_HALF_WIDTH + 1 + tread * (step - 1))
            far = near + side * (2 * tread - 1)
            pixels = Region(min(near, far), 2 * region.y + 1 + step, 2 * tread, 1)
            surface.fill(pixels, stone, "accent" if is_chosen else "" if is_passed else "faint")

        tint = surface.colour("gem" if stair == VAULT else "info", 0.04 if is_passed else 0.13)
        surface.fill(in_pixels(room), surface.colour("highlight") if is_chosen else tint)
        lines = self._vault_lines(floor) if stair == VAULT else self._dark_lines(floor)
        lines = lines[: room.height]
        for y, choices in zip(middle_of(room, 1, len(lines)).line_range, lines, strict=True):
            line = _first_to_fit(choices, room.width - 2)
            line = [(text, "rule") for text, _ in line] if is_passed else line
            surface.write(room.x + 1 if side > 0 else room.right - 1 - width_of(line), y, line)
        if is_chosen:
            surface.write(
                room.x if side > 0 else room.right - 1,
                room.y + (room.height - len(lines)) // 2,
                [("→" if side > 0 else "←", "accent")],
            )
        if floor >= self.descent.floor and not self.descent.over:
            surface.buttons.append((room, partial(self.choose, floor, stair)))

    def _result(self, floor: int, stair: str) -> Line:
        """Return the stars of a floor that was played by this stair, or nothing."""
        log = self.descent.log
        if floor > len(log) or self.stairs[floor] != stair:
            return []
        return [(" ", "text"), *stars(FloorResult(*log[floor - 1]).stars)]

    def _dark_lines(self, floor: int) -> list[list[Line]]:
        """Return the lines of a dark room's label, each in several wordings from long to short."""
        name, maze = ("Dark maze", "info"), FLOORS[floor - 1]
        rest = self._result(floor, DARK) or [(": ★★★ earns 1 press", "text")]
        size = f"{maze.cols}×{maze.rows} tiles, and you see {maze.light} ahead"
        return [
            [[name, *rest], [("Dark", "info"), *self._result(floor, DARK)]],
            [[(size, "faint")]],
        ]

    def _vault_lines(self, floor: int) -> list[list[Line]]:
        """Return the lines of a vault's label, each in several wordings from long to short."""
        vault, name = vaults_of(self.descent.seed)[floor], ("Vault", "gem")
        gems, price = (f"{vault.gems} gems", "gem"), counted(vault.price, "press")
        ink = "bad" if vault.price > self.presses.get(floor, vault.price) else "text"
        wordings = [
            [name, (f": pay {price}, win ", ink), gems],
            [name, (f": {price} for ", ink), gems],
            [(f"{vault.price}● ", ink), (f"{vault.gems}♦", "gem")],
        ]
        result = self._result(floor, VAULT)
        if result or floor in self.best_vaults:
            note = [*result, (" best plan" * (floor in self.best_vaults), "good")]
            wordings = [[name, (": ", "text"), gems, *note], [(f"{vault.gems}♦", "gem"), *result]]
        inside = [("♦" * vault.gems, "gem"), (f"  {vault.recipe.doors} doors", "faint")]
        return [wordings, [inside, inside[:1]]]


def _first_to_fit(wordings: list[Line], width: int) -> Line:
    return next((line for line in wordings if width_of(line) <= width), [])
