"""Random choices that are the same on every platform and Python version."""

import hashlib
import random
from collections.abc import MutableSequence, Sequence
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """A random number generator that is seeded by any text.

    It calls only `Random.random`, the one method whose results Python promises never to change.
    """

    def __init__(self, seed: str) -> None:
        digest = hashlib.sha256(seed.encode(errors="backslashreplace")).digest()
        self.fraction = random.Random(int.from_bytes(digest)).random

    def below(self, limit: int) -> int:
        """Return a whole number from 0 up to, but not including, `limit`."""
        return int(self.fraction() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]


def fresh_seed() -> str:
    """Return a new random seed of five digits."""
    return str(random.SystemRandom().randrange(10_000, 100_000))
