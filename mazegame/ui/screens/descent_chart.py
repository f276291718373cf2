"""A descent's map as lines of text: dark stairs on the left, and vaults on the right."""

from collections.abc import Mapping
from typing import NamedTuple

from mazegame.gameplay.descent import DARK, VAULT, Floor, on_landing, stairs_of
from mazegame.gameplay.descent_map import DEPTH, Vault, vaults_of
from mazegame.gameplay.storage.records import Descent
from mazegame.ui.text import Line, Span, stars, width_of

WIDTH, NARROW_WIDTH = 55, 30
_PATHS = {
    (DARK, DARK): "│",
    (DARK, VAULT): "╰───╮",
    (VAULT, DARK): "╭───╯",
    (VAULT, VAULT): "    │",
}


class Shaft(NamedTuple):
    run: Descent
    stairs: Mapping[int, str]
    """By floor: those taken, and those planned."""
    notes: Mapping[int, Span]
    """The last column, by floor. Its heading is floor 0."""
    cursor: int | None
    wide: bool
    """Whether there is room to draw how large each dark floor is, and each vault's gems."""

    def lines(self, height: int) -> list[Line]:
        gap = min(max((height - 1 - DEPTH) // (DEPTH - 1), 0), 2)
        rows = [self._row(1)]
        for floor in range(2, DEPTH + 1):
            rows += [*self._path_to(floor, gap), self._row(floor)]
        left, right = ("Dark stair ", "Vault: price, gems") if self.wide else ("Dark ", "Vault")
        heading = [(f"{left:>{self._shaft}}      {right}", "faint")]
        hidden_above = max((self.cursor or self.run.floor) - (height - 1), 0)
        return [self._with_note(heading, 0), *rows[hidden_above:]]

    @property
    def _shaft(self) -> int:
        """The column of the dark stairs."""
        return 20 if self.wide else 9

    def _row(self, floor: int) -> Line:
        number = (f"›{floor:>2}", "accent") if floor == self.cursor else (f"{floor:>3}", "faint")
        size = "░" * (floor + 1) if self.wide else ""
        reward = self._result(floor, DARK) or [(" +●", self._ink(floor, DARK, "info"))]
        dark = [(f"{size} ", self._ink(floor, DARK, "faint")), *reward, (" ", "text")]
        indent = " " * (self._shaft - width_of([number, *dark]))
        line = [number, (indent, "text"), *dark, self._stair(floor, DARK)]
        if vault := vaults_of(self.run.seed).get(floor):
            line += [*self._landing(floor), self._stair(floor, VAULT), *self._vault(floor, vault)]
        return self._with_note(line, floor)

    def _with_note(self, line: Line, floor: int) -> Line:
        note, ink = self.notes.get(floor, ("", "text"))
        room = (WIDTH if self.wide else NARROW_WIDTH) - width_of(line)
        return [*line, (note.rjust(room), ink)]

    def _landing(self, floor: int) -> Line:
        choosing = floor == self.cursor and floor > len(stairs_of(self.run))
        left, right = ("←", "→") if choosing else (" ", " ")
        is_here = floor == self.run.floor and on_landing(self.run)
        return [(left, "accent"), ("@", "player") if is_here else (" ", "text"), (right, "accent")]

    def _vault(self, floor: int, vault: Vault) -> Line:
        price = [(f"-{'●' * vault.price:<3}", self._ink(floor, VAULT, "info"))]
        if result := self._result(floor, VAULT):
            price = [*result, (" ", "text")]
        heap = " " + "♦" * vault.gems if self.wide else "♦"
        ink = "faint" if self.run.over and floor >= self.run.floor else "gem"
        return [(" ", "text"), *price, (f" {vault.gems:>2}{heap}", self._ink(floor, VAULT, ink))]

    def _ink(self, floor: int, stair: str, usual: str) -> str:
        """A stair that was passed over fades."""
        passed = floor <= len(stairs_of(self.run)) and self.stairs[floor] != stair
        return "rule" if passed else usual

    def _result(self, floor: int, stair: str) -> Line:
        if floor > len(self.run.log) or self.stairs[floor] != stair:
            return []
        return stars(Floor(*self.run.log[floor - 1]).stars)

    def _stair(self, floor: int, stair: str) -> Span:
        if self.stairs.get(floor) != stair:
            return "○", self._ink(floor, stair, "faint")
        if floor == self.run.floor and not on_landing(self.run):
            return ("×", "bad") if self.run.over else ("@", "player")
        return "▼", self._path_ink(floor)

    def _path_to(self, floor: int, rows: int) -> list[Line]:
        above, below = self.stairs.get(floor - 1), self.stairs.get(floor)
        parts = (_PATHS[above, below], _PATHS[below, below]) if above and below else ("", "")
        return [[(" " * self._shaft + part, self._path_ink(floor))] for part in parts[:rows]]

    def _path_ink(self, floor: int) -> str:
        return "trail" if floor <= len(stairs_of(self.run)) else "plan"
