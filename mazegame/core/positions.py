"""A compact list of positions, for a maze that has millions of exits."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import eq
from typing import Any

from mazegame.core.grid import Position


class Positions(Sequence[Position]):
    """Acts as a tuple of positions, but stores each in 4 bytes where a tuple takes over 100.

    `tiles` must be sorted.
    """

    def __init__(self, tiles: "array[int]", stride: int) -> None:
        self.tiles, self.stride = tiles, stride

    def __len__(self) -> int:
        return len(self.tiles)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(map(self._position, self.tiles[index]))
        return self._position(self.tiles[index])

    def __iter__(self) -> Iterator[Position]:
        return map(self._position, self.tiles)

    def __contains__(self, position: Any) -> bool:
        index = bisect_left(self.tiles, position, key=self._position)
        return index < len(self) and self[index] == position

    def __eq__(self, other: object) -> bool:
        is_alike = isinstance(other, tuple | Positions) and len(other) == len(self)
        return is_alike and all(map(eq, self, other))  # type: ignore[call-overload]

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<{len(self):,} positions from {self[0]}>"

    def _position(self, tile: int) -> Position:
        return tile // self.stride - 1, tile % self.stride - 1
