"""A descent's map as lines of text: dark stairs on the left, and vaults on the right."""

from collections.abc import Mapping
from typing import NamedTuple

from mazegame.gameplay.descent import DARK, VAULT, Floor, stairs_of
from mazegame.gameplay.descent_map import DEPTH, Vault, vaults_of
from mazegame.storage.records import Descent
from mazegame.ui.text import Line, Span, stars, width_of

WIDTH, NARROW_WIDTH = 55, 30
_PATHS = {
    (DARK, DARK): "│    ",
    (DARK, VAULT): "╰───╮",
    (VAULT, DARK): "╭───╯",
    (VAULT, VAULT): "    │",
}
_NUMBER_COLUMNS, _STAIR_COLUMNS = 4, 5


class Chart(NamedTuple):
    run: Descent
    stairs: Mapping[int, str]
    """By floor: those taken, and those planned."""
    held: Mapping[int, int]
    """The presses that the plan leaves after each floor to come."""
    cursor: int | None
    wide: bool
    """Whether there is room to draw how large each dark floor is, and each vault's gems."""

    def lines(self, height: int) -> list[Line]:
        gap = min(max((height - 1 - DEPTH) // (DEPTH - 1), 0), 2)
        rows = [self._row(1)]
        for floor in range(2, DEPTH + 1):
            rows += [*self._path_to(floor, gap), self._row(floor)]
        hidden_above = max((self.cursor or self.run.floor) - (height - 1), 0)
        return [self._heading(), *rows[hidden_above:]]

    @property
    def _dark_columns(self) -> int:
        return 16 if self.wide else 5

    def _heading(self) -> Line:
        dark, vault = (
            ("Dark stair ", " Vault: price and gems") if self.wide else ("Dark ", " Vault")
        )
        left = dark.rjust(_NUMBER_COLUMNS + self._dark_columns) + " " * _STAIR_COLUMNS
        return self._ended([(left + vault, "faint")], ("Presses" if self.held else "", "faint"))

    def _row(self, floor: int) -> Line:
        dark, vault = self._dark(floor), vaults_of(self.run.seed).get(floor)
        line = [
            ("›" if floor == self.cursor else " ", "accent"),
            (f"{floor:>2} ", "accent" if floor == self.cursor else "faint"),
            (" " * (self._dark_columns - width_of(dark)), "text"),
            *dark,
            self._stair(floor, DARK),
        ]
        if vault:
            choosing = floor == self.cursor and floor > len(stairs_of(self.run))
            line += [
                ("← →" if choosing else "   ", "accent"),
                self._stair(floor, VAULT),
                *self._vault(floor, vault),
            ]
        held = self.held.get(floor)
        if held is None:
            return self._ended(line, ("", "text"))
        return self._ended(line, (f"{held}●", "faint") if held >= 0 else ("short", "bad"))

    def _ended(self, line: Line, last: Span) -> Line:
        room = (WIDTH if self.wide else NARROW_WIDTH) - width_of(line)
        return [*line, (last[0].rjust(room), last[1])]

    def _dark(self, floor: int) -> Line:
        lit = self._lit(floor, DARK)
        size = [("░" * (floor + 1), "faint" if lit else "rule")] if self.wide else []
        reward = self._result(floor, DARK) or [(" +●", "info" if lit else "rule")]
        return [*size, (" ", "text"), *reward, (" ", "text")]

    def _vault(self, floor: int, vault: Vault) -> Line:
        lit = self._lit(floor, VAULT)
        price = [(f"-{'●' * vault.price:<3}", "info" if lit else "rule")]
        if result := self._result(floor, VAULT):
            price = [*result, (" ", "text")]
        heap = " " + "♦" * vault.gems if self.wide else "♦"
        gems = f" {vault.gems:>2}{heap}", "gem" if lit else "rule"
        return [(" ", "text"), *price, gems]

    def _lit(self, floor: int, stair: str) -> bool:
        """Whether the stair was taken, or still can be."""
        taken = stairs_of(self.run)[floor - 1 : floor]
        return taken == stair if taken else not self.run.over

    def _result(self, floor: int, stair: str) -> Line:
        if floor > len(self.run.log) or self.stairs[floor] != stair:
            return []
        return stars(Floor(*self.run.log[floor - 1]).stars)

    def _stair(self, floor: int, stair: str) -> Span:
        if self.stairs.get(floor) != stair:
            return "○", "faint" if self._lit(floor, stair) else "rule"
        if floor == self.run.floor:
            return ("×", "bad") if self.run.over else ("@", "player")
        return "▼", self._path_ink(floor)

    def _path_to(self, floor: int, rows: int) -> list[Line]:
        above, below = self.stairs.get(floor - 1), self.stairs.get(floor)
        if not (above and below):
            return [[] for _ in range(rows)]
        indent = " " * (_NUMBER_COLUMNS + self._dark_columns)
        parts = _PATHS[above, below], _PATHS[below, below]
        return [[(indent + part, self._path_ink(floor))] for part in parts[:rows]]

    def _path_ink(self, floor: int) -> str:
        return "trail" if floor <= len(stairs_of(self.run)) else "plan"
